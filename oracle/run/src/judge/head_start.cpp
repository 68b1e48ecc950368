#include "judge/head_start.h"

#include <algorithm>

#include "judge/job_sources.h"

namespace rigproof::run {
namespace {

/// Node takes about ten times as long to warm up as to start. After a few warm-ups, more processes pay.
constexpr int max_duration_in_starts = 50;

}  // namespace

HeadStart::HeadStart(std::span<const PlannedJob> jobs, const Settings& settings)
    : jobs_(jobs), settings_(settings), is_due_(jobs.size()) {
  // Which jobs a profile skips is known only once our runtime has played them.
  if (!settings.cache || settings.jobs < 2 || !settings.profile.without().empty()) return;
  for (std::size_t i = 0; i < jobs.size(); ++i) {
    const auto [plan, job] = jobs[i];
    is_due_[i] = plan->is_new && !plan->format->info().is_outside && job->playable() &&
                 std::holds_alternative<LiveReference>(job->reference);
  }
  feeders_ = std::min<std::size_t>(settings.jobs / 2, std::count(is_due_.begin(), is_due_.end(), true));
}

void HeadStart::feed(Worker& worker) {
  std::unique_lock lock(mutex_);
  while (const std::string* command = next_command()) {
    lock.unlock();
    const bool is_done = worker.reference(*command).store_ahead([&] { return take_order(*command, worker); });
    lock.lock();
    if (!is_done) end();
  }
}

void HeadStart::await(std::size_t job) {
  std::unique_lock lock(mutex_);
  stored_.wait(lock, [&] { return has_ended_ || !is_due_[job]; });
}

const std::string* HeadStart::next_command() {
  while (next_ < jobs_.size() && !is_due_[next_]) ++next_;
  if (has_ended_ || next_ == jobs_.size()) return nullptr;
  return &std::get<LiveReference>(jobs_[next_].second->reference).command;
}

std::optional<TraceOrder> HeadStart::take_order(const std::string& command, Worker& worker) {
  std::unique_lock lock(mutex_);
  if (os::Clock::now() - start_ > max_duration_in_starts * worker.reference(command).time_to_start()) end();
  const std::string* wanted = next_command();
  if (wanted == nullptr || *wanted != command) return std::nullopt;
  const std::size_t index = next_++;
  lock.unlock();
  const auto [plan, job] = jobs_[index];
  return TraceOrder{JobSources{*plan, *job, settings_, worker}.reference_request(), job->files(),
                    job->scenario.frames(), [this, index] {
                      const std::lock_guard guard(mutex_);
                      is_due_[index] = false;
                      stored_.notify_all();
                    }};
}

void HeadStart::end() {
  has_ended_ = true;
  stored_.notify_all();
}

}  // namespace rigproof::run
