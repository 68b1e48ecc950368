#pragma once

#include <map>
#include <mutex>

#include "diff/switches.h"
#include "rigproof/asset.h"

namespace rigproof::run {

/// An asset is made with its switches set, so each set of them that is played needs one. Any thread may call
/// it.
class SwitchedAssets {
 public:
  template <class Make>
  Asset get(const diff::Switches& flipped, Make make) const {
    const std::lock_guard lock(mutex_);
    if (const auto known = assets_.find(flipped); known != assets_.end()) return known->second;
    if (assets_.size() == max_kept) assets_.clear();
    return assets_.emplace(flipped, make()).first->second;
  }

 private:
  static constexpr std::size_t max_kept = 32;

  mutable std::mutex mutex_;
  mutable std::map<diff::Switches, Asset> assets_;
};

}  // namespace rigproof::run
