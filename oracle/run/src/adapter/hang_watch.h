#pragma once

#include <fmt/core.h>

#include <atomic>

#include "adapter/fault.h"

namespace rigproof::run {

/// Notices a driver that hangs on every request of one kind, so that each does not cost a time-out. Any
/// thread may call it.
class HangWatch {
 public:
  /// Throws Fault once it is no use asking.
  void require_hope() const {
    if (timeouts_ < max_timeouts || has_answered_) return;
    throw Fault(
        diff::Trouble::timeout,
        fmt::format("was not asked: it has timed out on {} such requests and answered none", max_timeouts));
  }

  /// Returns what `read` does, and counts it if it times out.
  template <class Read>
  auto timing(Read read) -> decltype(read()) {
    try {
      return read();
    } catch (const Fault& fault) {
      if (fault.trouble() == diff::Trouble::timeout) ++timeouts_;
      throw;
    }
  }

  void note_answer() { has_answered_ = true; }

 private:
  static constexpr std::size_t max_timeouts = 2;

  std::atomic<std::size_t> timeouts_ = 0;
  std::atomic<bool> has_answered_ = false;
};

}  // namespace rigproof::run
