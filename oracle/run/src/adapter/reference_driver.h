#pragma once

#include "adapter/adapter.h"
#include "adapter/hang_watch.h"
#include "adapter/reference_scope.h"
#include "store/reference_cache.h"

namespace rigproof::run {

/// What all copies of a user's driver share.
struct UserDriver {
  HangWatch descriptions{HangWatch::max_driver_timeouts};
  HangWatch traces{HangWatch::max_driver_timeouts};
};

/// A scenario whose trace will be wanted: what `ReferenceDriver::play` will be given.
struct TraceOrder {
  json::Value request;
  AssetFiles files;
  std::size_t frames = 0;
  /// Called once its trace is in the cache.
  std::function<void()> on_stored;
};

/// A live reference. It answers from the cache where it can, and stores each whole answer that it gets.
/// Its calls throw as an Adapter's do.
class ReferenceDriver {
 public:
  /// `cache` may be null, and `user` is null for our own drivers. They outlive this.
  ReferenceDriver(const std::string& command, double timeout_seconds, ReferenceCache* cache, UserDriver* user)
      : command_(command), adapter_(command, timeout_seconds), cache_(cache), user_(user) {}

  /// `request` names `files`, and its steps yield `frames` frames. The cache's figures count only the traces
  /// that a verdict rests on.
  std::unique_ptr<trace::FrameSource> play(const json::Value& request, const AssetFiles& files,
                                           std::size_t frames, bool is_counted = true);
  scenarios::Catalog describe(const AssetFiles& files, const Format& format, ReferenceScope* scope);

  /// Puts the traces of all orders into the cache. It gives up at the first that it cannot store, whatever
  /// the cause, and returns false. `play` then meets that cause again, and reports it.
  bool store_ahead(const std::function<std::optional<TraceOrder>()>& next_order);

  /// Whether the latest answer was not in the cache.
  [[nodiscard]] bool answered_live() const { return answered_live_; }
  /// How long its process took to start, which tells how quick the machine is.
  [[nodiscard]] os::Clock::duration time_to_start() const { return time_to_start_; }
  /// What it wrote to standard error during the latest answer, once that is destroyed.
  [[nodiscard]] std::string standard_error() const { return answered_live_ ? adapter_.standard_error() : ""; }

 private:
  class Question;
  class LiveTrace;

  const std::string& process_identity();
  std::unique_ptr<trace::FrameSource> open_trace(const json::Value& request, const AssetFiles& files,
                                                 std::size_t frames, bool is_counted);
  scenarios::Catalog ask_for_catalog(const AssetFiles& files, const Format& format, ReferenceScope* scope);

  std::string command_;
  Adapter adapter_;
  ReferenceCache* cache_;
  UserDriver* user_;
  /// Of the process that runs now. It differs from the run's if a build was changed in between.
  std::string process_identity_;
  os::Clock::duration time_to_start_{};
  bool answered_live_ = false;
};

}  // namespace rigproof::run
