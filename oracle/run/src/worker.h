#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "adapter.h"
#include "run/settings.h"

namespace rigproof::run {

/// What one thread keeps from one scenario to the next.
class Worker {
 public:
  explicit Worker(const Settings& settings) : settings_(settings) {}

  Adapter& reference(const std::string& command);
  Adapter& port();
  /// Remembers the latest asset, since the scenarios of one asset come in a row.
  std::shared_ptr<const NativeAsset> load(const Format& format, const AssetFiles& files);

 private:
  const Settings& settings_;
  std::map<std::string, Adapter> references_;
  std::optional<Adapter> port_;
  AssetFiles loaded_files_;
  std::shared_ptr<const NativeAsset> loaded_;
};

/// `--jobs` workers.
class Crew {
 public:
  explicit Crew(const Settings& settings);

  /// Calls `task` for 0 to `count` - 1, started in order. Rethrows the first exception, which stops the rest.
  void for_each(std::size_t count, const std::function<void(Worker&, std::size_t)>& task);

 private:
  std::deque<Worker> workers_;
};

}  // namespace rigproof::run
