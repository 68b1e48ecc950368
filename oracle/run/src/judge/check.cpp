#include <mutex>
#include <set>

#include "diff/causes.h"
#include "judge/defect_poll.h"
#include "judge/head_start.h"
#include "judge/judge.h"
#include "judge/lockstep.h"
#include "rigproof/error.h"
#include "run/commands.h"
#include "run/diagnostics.h"
#include "run/home.h"
#include "trace/trace_file.h"

namespace rigproof::run {
namespace {

/// Bounds the memory of replays and pictures. A failure of a kind not seen before always keeps its own.
class ReplayBudget {
 public:
  void admit(std::size_t asset, diff::ScenarioVerdict& scenario) {
    if (asset != std::exchange(asset_, asset)) {
      asset_bytes_ = 0;
      animations_.clear();
    }
    // `walk@twice` is a copy of `walk`, and must not crowd out other animations.
    const bool is_copy = !animations_.insert(scenario.name.substr(0, scenario.name.find('@'))).second;
    bool is_new = false;
    for (const diff::Finding& finding : scenario.findings) {
      const std::string suspect = finding.suspects.empty() ? "" : finding.suspects.front().feature;
      is_new = kinds_.insert(finding.origin.group + std::string(name_of(finding.pattern)) + suspect).second ||
               is_new;
    }
    if (!is_new && ((is_copy && asset_bytes_ > max_asset_bytes) || run_bytes_ > max_run_bytes)) {
      std::string().swap(scenario.replay);
      scenario.pictures.clear();
    }
    std::size_t bytes = scenario.replay.size();
    for (const diff::WrongPicture& picture : scenario.pictures)
      bytes += picture.expected.size() + picture.actual.size() + picture.difference.size();
    asset_bytes_ += bytes;
    run_bytes_ += bytes;
  }

 private:
  static constexpr std::size_t max_asset_bytes = std::size_t{4} << 20;
  static constexpr std::size_t max_run_bytes = std::size_t{64} << 20;

  std::size_t asset_ = 0;
  std::size_t asset_bytes_ = 0;
  std::size_t run_bytes_ = 0;
  std::set<std::string> kinds_;
  std::set<std::string> animations_;
};

/// Takes verdicts in any order and files them in the plan's, so that results do not depend on the threads.
class Collector {
 public:
  Collector(const RunPlan& plan, std::size_t total, const Expectations& expectations,
            const Observer& observer)
      : plan_(plan), total_(total), expectations_(expectations), observer_(observer) {
    for (const AssetPlan& asset : plan.assets) assets_.push_back(asset.verdict);
    close_finished_assets();
  }

  void add(std::size_t position, diff::ScenarioVerdict verdict) {
    const std::lock_guard lock(mutex_);
    early_.emplace(position, std::move(verdict));
    for (auto next = early_.find(filed_); next != early_.end(); next = early_.find(++filed_)) {
      replays_.admit(open_asset_, next->second);
      is_answered_ = is_answered_ || next->second.was_answered();
      assets_[open_asset_].scenarios.push_back(std::move(next->second));
      early_.erase(next);
      close_finished_assets();
    }
    if (is_answered_) announce(open_asset_);
    if (observer_.progress) observer_.progress(filed_ + early_.size(), total_);
  }

  /// `last` holds what is no asset of the plan.
  std::vector<diff::AssetVerdict> finish(const std::vector<diff::AssetVerdict>& last) {
    assets_.insert(assets_.end(), last.begin(), last.end());
    expectations_.refuse_silent_port(assets_);
    announce(assets_.size());
    return std::move(assets_);
  }

 private:
  void close_finished_assets() {
    for (; open_asset_ < assets_.size(); ++open_asset_) {
      if (assets_[open_asset_].scenarios.size() < plan_.assets[open_asset_].jobs.size()) return;
    }
  }

  /// It waits for the port's first answer, since without one no failure is a known one.
  void announce(std::size_t end) {
    for (; announced_ < end; ++announced_) {
      expectations_.apply(assets_[announced_]);
      if (observer_.asset_done) observer_.asset_done(assets_[announced_]);
    }
  }

  const RunPlan& plan_;
  std::size_t total_;
  const Expectations& expectations_;
  const Observer& observer_;
  std::mutex mutex_;
  std::map<std::size_t, diff::ScenarioVerdict> early_;
  std::size_t filed_ = 0;
  std::size_t open_asset_ = 0;
  std::size_t announced_ = 0;
  bool is_answered_ = false;
  std::vector<diff::AssetVerdict> assets_;
  ReplayBudget replays_;
};

/// Hands out the jobs in order. While the port has done nothing but hang, it tries far parts of the run
/// first, as it may be one asset that the port hangs on.
class JobOrder {
 public:
  JobOrder(std::size_t total, const HangWatch& watch) : taken_(total), watch_(watch) {}

  std::size_t next() {
    const std::lock_guard lock(mutex_);
    while (watch_.is_doubtful() && probed_ < probes.size()) {
      const auto probe =
          static_cast<std::size_t>(probes.at(probed_++) * static_cast<double>(taken_.size() - 1));
      if (!taken_[probe]) return take(probe);
    }
    while (taken_[in_order_]) ++in_order_;
    return take(in_order_);
  }

 private:
  static constexpr std::array probes{1.0, 0.5, 0.75, 0.25};

  std::size_t take(std::size_t job) {
    taken_[job] = true;
    return job;
  }

  std::mutex mutex_;
  std::vector<bool> taken_;
  const HangWatch& watch_;
  std::size_t in_order_ = 0;
  std::size_t probed_ = 0;
};

void refuse_unplayable(RunPlan& plan) {
  for (AssetPlan& asset : plan.assets) {
    if (asset.jobs.empty()) continue;
    asset.verdict.error = why_unplayable(*asset.format, asset.verdict.path,
                                         "name the runtime under test with --port or --actual");
    if (!asset.verdict.error.empty()) asset.jobs.clear();
  }
}

}  // namespace

diff::RunVerdict Settings::empty_run() const {
  const std::string without_port =
      actual.empty() ? program_and_version() + " (native)" : std::string(traces_subject) + actual.string();
  return {.subject = port.empty() ? without_port : port,
          .name = name,
          .tolerance = tolerance.name,
          .required = required,
          .position_tolerance = position_tolerance,
          .without = profile.without(),
          .ignored = ignored,
          .judge = std::array{"", "intended", "either"}.at(static_cast<std::size_t>(judge)),
          .waived = waived,
          .shard = shard};
}

diff::RunVerdict check(Settings settings, Formats formats, const Expectations& expectations,
                       const Observer& observer) {
  WorkerPool pool(settings);
  RunPlan plan = plan_run(Purpose::check, settings, formats, pool);
  if (settings.tests_native()) refuse_unplayable(plan);
  std::vector<PlannedJob> jobs;
  for (const AssetPlan& asset : plan.assets) {
    for (const Job& job : asset.jobs) jobs.emplace_back(&asset, &job);
  }
  DefectPoll poll;
  if (settings.judge == Judge::either) {
    pool.for_each(jobs.size(), [&](Worker& worker, std::size_t i) {
      poll.ask({*jobs[i].first, *jobs[i].second, settings, worker});
    });
    poll.settle(settings.flipped);
  }
  Collector collector(plan, jobs.size(), expectations, observer);
  JobOrder order(jobs.size(), pool.port_watch());
  HeadStart head_start(jobs, settings);
  pool.for_each(head_start.feeders() + jobs.size(), [&](Worker& worker, std::size_t turn) {
    if (turn < head_start.feeders()) return head_start.feed(worker);
    const std::size_t i = order.next();
    head_start.await(i);
    collector.add(i, judge({*jobs[i].first, *jobs[i].second, settings, worker}));
  });
  if (const ReferenceCache* cache = pool.cache(); cache != nullptr && observer.cache_used)
    observer.cache_used({cache->traces_wanted, cache->traces_found, cache->store.trouble()});
  diff::RunVerdict run = settings.empty_run();
  run.plan = plan.digest;
  run.port_defects = poll.settled();
  run.unmatched_filters = plan.unmatched_filters;
  pool.close_ports(run);
  run.assets = collector.finish(run.assets);
  return run;
}

diff::RunVerdict compare_files(const std::filesystem::path& expected, const std::filesystem::path& actual,
                               const Settings& settings, Formats formats) {
  const auto expected_trace = trace::open_trace_file(expected);
  const auto actual_trace = trace::open_trace_file(actual);
  diff::AssetVerdict asset{.asset = actual.filename().string(), .path = actual.generic_string()};
  // A trace may be of a format that rigproof does not know, and use the keys of any.
  diff::Tolerance tolerance = settings.tolerance;
  for (const Format* format : formats) tolerance = format->info().key_kinds.applied_to(tolerance);
  Match match{*expected_trace,   *actual_trace,    tolerance,
              settings.required, settings.ignored, "the runtime under test"};
  for (const Format* format : formats) {
    if (format->info().name != expected_trace->header().format) continue;
    match.cumulative_groups = format->info().cumulative_groups;
    asset.y_up = format->info().y_up;
  }
  diff::ScenarioVerdict& verdict = asset.scenarios.emplace_back(diff::ScenarioVerdict{.name = "trace"});
  run_lockstep(match, verdict);
  const json::Value* maker = json::member(expected_trace->header().recording, "by");
  verdict.native_reference = maker != nullptr && *maker == "native";
  if (verdict.native_reference) verdict.reference += native_recording_label;
  diff::RunVerdict run = settings.empty_run();
  run.subject = actual.string();
  run.without.clear();
  run.judge.clear();
  run.waived.clear();
  if (!settings.flipped.empty() || settings.judge != Judge::reference) {
    run.remarks.emplace_back(
        "Two traces have no asset to play, so --judge and --waive did not apply. Use `check --actual`, or "
        "`dump` the expected trace with them.");
  }
  run.assets = {asset};
  return run;
}

void explain(diff::RunVerdict& run, Formats formats) {
  for (const diff::AssetVerdict& asset : run.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (run.name.empty()) run.name = scenario.producer;
    }
  }
  std::vector<diff::Glossary> glossaries;
  for (const Format* format : formats) {
    glossaries.push_back({format->info().name, format->info().features, format->info().defects});
    if (const Diagnostics* diagnostics = format->diagnostics()) {
      glossaries.back().hints = diagnostics->hints;
      glossaries.back().timelines = diagnostics->timelines;
      glossaries.back().circumstances = diagnostics->circumstances;
    }
    if (const auto& versions = format->info().reference_versions; versions.size() >= 2) {
      glossaries.back().version = versions.back().name;
      glossaries.back().earlier_version = versions[versions.size() - 2].name;
    }
  }
  diff::explain(run, glossaries);
}

}  // namespace rigproof::run
