#include "run/trials.h"

#include <fmt/core.h>

#include "judge/defect_poll.h"
#include "judge/expected_frames.h"
#include "judge/judge.h"
#include "rigproof/error.h"
#include "scenarios/reader.h"
#include "store/digest.h"

namespace rigproof::run {

struct TrialRunner::Setup {
  Settings settings;
  const Format& format;
  Reference reference;
  mutable DefectPoll poll;
};

namespace {

Reference live_reference_for(const Settings& settings, const Format& format) {
  const std::string_view name = format.info().name;
  const auto chosen = settings.references.find(name);
  const bool is_chosen = chosen != settings.references.end();
  if (is_chosen && chosen->second == "native") {
    if (!settings.port.empty()) return NativeReference{};
    throw Error(
        fmt::format("our runtime is the yardstick for {} here, and would be compared with itself; "
                    "give --port",
                    name));
  }
  const auto build = is_chosen ? std::optional<std::filesystem::path>(chosen->second) : std::nullopt;
  if (const auto command = format.reference_command(build)) return LiveReference{*command};
  throw Error(
      fmt::format("new cases have no recordings, so {0} needs a live reference (--reference {0}=PATH), "
                  "or --reference {0}=native to compare a port with our runtime",
                  name));
}

/// The plan of one scenario, which `JobSources` refers to.
struct LonePlan {
  LonePlan(const TrialRunner::Setup& setup, Worker& worker, const scenarios::Scenario& scenario)
      : job{.scenario = scenario, .reference = setup.reference},
        sources{plan, job, setup.settings, worker},
        asset(worker.load(setup.format, job.files())) {
    plan.format = &setup.format;
    plan.verdict.format = setup.format.info().name;
    plan.fields = asset->fields();
    job.id = safe_name(scenario.name, scenario.asset.string());
  }

  AssetPlan plan;
  Job job;
  JobSources sources;
  std::shared_ptr<const NativeAsset> asset;
};

/// Frames together with the plan that they refer to.
class PlannedFrames final : public trace::FrameSource {
 public:
  template <class Open>
  PlannedFrames(const TrialRunner::Setup& setup, Worker& worker, const scenarios::Scenario& scenario,
                Open open)
      : lone_(setup, worker, scenario), frames_(open(lone_.sources)) {}

  const trace::Header& header() override { return frames_->header(); }
  bool next(trace::Frame& frame) override { return frames_->next(frame); }

 private:
  LonePlan lone_;
  std::unique_ptr<trace::FrameSource> frames_;
};

}  // namespace

diff::ScenarioVerdict TrialRunner::judge(const scenarios::Scenario& scenario,
                                         const std::filesystem::path& home) {
  try {
    LonePlan lone(setup_, worker_, scenario);
    scenarios::require_playable(scenario, setup_.format.info().steps, lone.asset->catalog());
    lone.job.source = home;
    return run::judge(lone.sources);
  } catch (const Error& error) {
    return {.name = scenario.name, .status = diff::Status::error, .message = error.what()};
  }
}

void TrialRunner::poll_defects(const scenarios::Scenario& scenario) {
  try {
    setup_.poll.ask(LonePlan(setup_, worker_, scenario).sources);
  } catch (const Error&) {
    // An asset that cannot be loaded is reported when it is judged.
  }
}

std::unique_ptr<trace::FrameSource> TrialRunner::play_native(const scenarios::Scenario& scenario) {
  return std::make_unique<PlannedFrames>(setup_, worker_, scenario,
                                         [](const JobSources& sources) { return sources.native(); });
}

std::unique_ptr<trace::FrameSource> TrialRunner::play_reference(const scenarios::Scenario& scenario) {
  return std::make_unique<PlannedFrames>(
      setup_, worker_, scenario, [](const JobSources& sources) { return expected_frames(sources).frames; });
}

std::unique_ptr<trace::FrameSource> TrialRunner::play_under_test(const scenarios::Scenario& scenario) {
  return std::make_unique<PlannedFrames>(setup_, worker_, scenario,
                                         [](const JobSources& sources) { return sources.under_test(); });
}

std::vector<std::string> TrialRunner::features_of(const scenarios::Scenario& scenario) {
  try {
    const LonePlan lone(setup_, worker_, scenario);
    const auto native = lone.sources.native();
    const auto& features = native->final_coverage().features;
    return {features.begin(), features.end()};
  } catch (const Error&) {
    return {};
  }
}

std::vector<std::string> TrialRunner::warnings_of(const scenarios::Scenario& scenario) {
  return LonePlan(setup_, worker_, scenario).asset->catalog().warnings;
}

struct Trials::State {
  TrialRunner::Setup setup;
  WorkerPool pool{setup.settings};
};

Trials::Trials(const Settings& settings, const Format& format)
    : state_(new State{{settings, format, live_reference_for(settings, format)}}) {}

Trials::~Trials() = default;

void Trials::for_each(std::size_t count, const std::function<void(TrialRunner&, std::size_t)>& task) {
  state_->pool.for_each(count, [&](Worker& worker, std::size_t index) {
    TrialRunner runner(state_->setup, worker);
    task(runner, index);
  });
}

const std::vector<diff::PortDefect>& Trials::settle_defects() {
  state_->setup.poll.settle(state_->setup.settings.flipped);
  return state_->setup.poll.settled();
}

bool Trials::has_given_up() const {
  return state_->pool.port_watch().has_given_up();
}

void Trials::close_ports(diff::RunVerdict& run) {
  state_->pool.close_ports(run);
}

std::vector<PlannedScenario> plan_scenarios(const Settings& settings, Formats formats) {
  WorkerPool pool(settings);
  std::vector<PlannedScenario> planned;
  for (const AssetPlan& asset : plan_run(Purpose::check, settings, formats, pool).assets) {
    if (!asset.verdict.error.empty()) throw Error(asset.verdict.error);
    const std::string unplayable =
        why_unplayable(*asset.format, asset.verdict.path, "`shrink` cannot edit such a format");
    if (!unplayable.empty()) throw Error(unplayable);
    for (const Job& job : asset.jobs) {
      if (!job.error.empty()) throw Error(job.error);
      if (job.playable()) planned.push_back({asset.format, job.scenario});
    }
  }
  return planned;
}

}  // namespace rigproof::run
