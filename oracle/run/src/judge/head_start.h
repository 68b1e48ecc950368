#pragma once

#include <condition_variable>
#include <mutex>
#include <span>
#include <vector>

#include "plan/plan.h"

namespace rigproof::run {

using PlannedJob = std::pair<const AssetPlan*, const Job*>;

/// Has the references play the jobs of new assets into the cache, ahead of the workers that judge them.
///
/// A Node process spends its first seconds compiling on a second core, and each process compiles anew. So a
/// short run is quicker with half as many processes, if those never wait. In a long run that no longer
/// counts, so the head start ends, and each worker asks its own reference. It also ends at any fault.
class HeadStart {
 public:
  /// The arguments outlive it.
  HeadStart(std::span<const PlannedJob> jobs, const Settings& settings);

  /// So many workers must call `feed`, while the others judge.
  [[nodiscard]] std::size_t feeders() const { return feeders_; }
  void feed(Worker& worker);
  /// Returns once the job's trace is in the cache, or is no longer on its way there.
  void await(std::size_t job);

 private:
  std::optional<TraceOrder> take_order(const std::string& command, Worker& worker);

  // The callers of these two hold the mutex.
  /// Of the next job that no feeder has taken, or null.
  const std::string* next_command();
  void end();

  std::span<const PlannedJob> jobs_;
  const Settings& settings_;
  std::size_t feeders_ = 0;
  os::Clock::time_point start_ = os::Clock::now();
  std::mutex mutex_;
  std::condition_variable stored_;
  /// By job, whether its trace is still to come.
  std::vector<bool> is_due_;
  std::size_t next_ = 0;
  bool has_ended_ = false;
};

}  // namespace rigproof::run
