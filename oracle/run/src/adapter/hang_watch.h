#pragma once

#include <atomic>
#include <cstddef>

namespace rigproof::run {

/// Notices an adapter that hangs on everything, so that each request does not cost a time-out. Any thread may
/// call it.
class HangWatch {
 public:
  static constexpr std::size_t max_port_timeouts = 5;
  static constexpr std::size_t max_driver_timeouts = 2;

  explicit HangWatch(std::size_t max_timeouts = max_port_timeouts) : max_timeouts_(max_timeouts) {}

  void note_timeout() { ++timeouts_; }
  void note_answer() { has_answered_ = true; }

  /// Whether all that it was sent so far has timed out.
  [[nodiscard]] bool is_doubtful() const { return timeouts_ > 0 && !has_answered_; }
  [[nodiscard]] bool has_given_up() const { return timeouts_ >= max_timeouts_ && !has_answered_; }

 private:
  std::size_t max_timeouts_;
  std::atomic<std::size_t> timeouts_ = 0;
  std::atomic<bool> has_answered_ = false;
};

}  // namespace rigproof::run
