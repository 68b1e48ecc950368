#include "judge/worker.h"

#include <fmt/core.h>

#include <atomic>
#include <deque>
#include <mutex>

#include "os/thread.h"
#include "run/outside_format.h"

namespace rigproof::run {

ReferenceDriver& Worker::reference(const std::string& command) {
  UserDriver* user =
      settings_.outside && command == settings_.outside->command() ? user_driver_.get() : nullptr;
  // A short --timeout is aimed at the port, and must not make a slow start of Node look like a hang. A user's
  // driver gets less, since it may well hang.
  const double seconds = std::max(settings_.timeout_seconds, user != nullptr ? 5.0 : 20.0);
  return references_.try_emplace(command, command, seconds, cache_, user).first->second;
}

Adapter& Worker::port() {
  if (!port_) port_.emplace(settings_.port, settings_.timeout_seconds);
  return *port_;
}

std::shared_ptr<TextureShelf> Worker::textures(const pixels::DrawingRules& rules,
                                               const scenarios::Scenario& scenario) {
  const std::vector<std::filesystem::path> files = scenario.files();
  if (!textures_ || textures_->files() != files) textures_ = std::make_shared<TextureShelf>(rules, files);
  return textures_;
}

const std::filesystem::path& Worker::new_screenshot_folder(const std::string& id) {
  if (!scratch_) scratch_.emplace();
  if (std::error_code ignored; !screenshot_folder_.empty())
    std::filesystem::remove_all(screenshot_folder_, ignored);
  screenshot_folder_ = scratch_->path() / id;
  std::filesystem::create_directory(screenshot_folder_);
  return screenshot_folder_;
}

WorkerPool::WorkerPool(const Settings& settings) {
  if (settings.cache) cache_ = std::make_unique<ReferenceCache>(*settings.cache);
  for (std::size_t i = 0; i < settings.jobs; ++i) workers_.emplace_back(settings, cache_.get(), watch_);
  for (Worker& worker : workers_) worker.user_driver_ = workers_.front().user_driver_;
}

void WorkerPool::share_assets() {
  const auto assets = std::make_shared<AssetCache>();
  for (Worker& worker : workers_) worker.assets_ = assets;
}

void WorkerPool::for_each(std::size_t count, const std::function<void(Worker&, std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::once_flag failed;
  const auto work = [&](Worker& worker) {
    try {
      for (std::size_t index = next++; index < count; index = next++) task(worker, index);
    } catch (...) {
      std::call_once(failed, [&] { failure = std::current_exception(); });
      next = count;
    }
  };
  {
    std::deque<os::Thread> threads;
    for (std::size_t i = 1; i < std::min(workers_.size(), count); ++i)
      threads.emplace_back([&, i] { work(workers_[i]); });
    work(workers_.front());
  }
  if (failure) std::rethrow_exception(failure);
}

void WorkerPool::close_ports(diff::RunVerdict& run) {
  if (watch_->has_given_up()) {
    run.remarks.push_back(
        fmt::format("rigproof gave up early: the port timed out on {} scenarios and finished none.",
                    HangWatch::max_port_timeouts));
  }
  std::vector<os::Process::Ending> endings(workers_.size());
  for_each(workers_.size(), [&](Worker& /*any*/, std::size_t i) { endings[i] = workers_[i].port().close(); });
  if (std::any_of(endings.begin(), endings.end(), [](const auto& ending) { return ending.words.empty(); }))
    run.remarks.emplace_back(
        "The port did not exit at the end of its input, so how it ends was not checked.");
  for (std::size_t i = 0; i < endings.size(); ++i) {
    if (!endings[i].is_failure) continue;
    run.assets.push_back({.asset = "the port", .index = diff::AssetVerdict::port_index});
    run.assets.back().scenarios.push_back(
        {.name = "@exit",
         .status = diff::Status::fail,
         .trouble = diff::Trouble::crash,
         .message = "the port " + endings[i].words + " at the end of its input",
         .standard_error = workers_[i].port().standard_error()});
    return;
  }
}

}  // namespace rigproof::run
