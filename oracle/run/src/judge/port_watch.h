#pragma once

#include <atomic>

#include "diff/verdict.h"

namespace rigproof::run {

/// Notices a port that hangs on everything, so that it does not cost a time-out for each scenario. Any thread
/// may call it.
class PortWatch {
 public:
  void note(const diff::ScenarioVerdict& verdict) {
    if (verdict.trouble == diff::Trouble::timeout) {
      ++timeouts_;
    } else if (verdict.status != diff::Status::error) {
      has_finished_one_ = true;
    }
  }

  /// Whether all that it was sent so far has timed out.
  [[nodiscard]] bool is_doubtful() const { return timeouts_ > 0 && !has_finished_one_; }
  [[nodiscard]] bool has_given_up() const { return timeouts_ >= max_timeouts && !has_finished_one_; }

  static constexpr std::size_t max_timeouts = 5;

 private:
  std::atomic<std::size_t> timeouts_ = 0;
  std::atomic<bool> has_finished_one_ = false;
};

}  // namespace rigproof::run
