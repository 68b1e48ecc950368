#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "run/format.h"
#include "run/settings.h"
#include "trace/source.h"

// Judging one scenario at a time, for callers that make the next from the verdict on the last.
namespace rigproof::run {

class Worker;

/// One thread's adapters. Scenarios come with their rig and atlases, and a path never changes its content.
class TrialRunner {
 public:
  /// As `check` judges it. The command that reproduces it names the scenario file `home`.
  diff::ScenarioVerdict judge(const scenarios::Scenario& scenario, const std::filesystem::path& home = {});
  /// For `--judge either`, before it is judged: lets it have its say on the defects that are not yet settled.
  void poll_defects(const scenarios::Scenario& scenario);

  /// The trace of a scenario that has been judged. They throw as traces do, and only
  /// one of each adapter's may be open at a time.
  std::unique_ptr<trace::FrameSource> play_native(const scenarios::Scenario& scenario);
  std::unique_ptr<trace::FrameSource> play_reference(const scenarios::Scenario& scenario);
  std::unique_ptr<trace::FrameSource> play_under_test(const scenarios::Scenario& scenario);

  /// The features that act when our runtime plays it, as far as it can.
  std::vector<std::string> features_of(const scenarios::Scenario& scenario);
  /// What our loader warns of. Throws Error on an invalid asset.
  std::vector<std::string> warnings_of(const scenarios::Scenario& scenario);

  struct Setup;
  TrialRunner(const Setup& setup, Worker& worker) : setup_(setup), worker_(worker) {}

 private:
  const Setup& setup_;
  Worker& worker_;
};

/// `--jobs` runners for one format.
class Trials {
 public:
  /// Throws Error if there is no live reference, and our runtime is not the yardstick for a port either.
  Trials(const Settings& settings, const Format& format);
  ~Trials();

  /// Calls `task` for 0 to `count` - 1. Rethrows the first exception, which stops the rest.
  void for_each(std::size_t count, const std::function<void(TrialRunner&, std::size_t)>& task);
  /// Ends a poll. Returns all defects that are settled so far.
  const std::vector<diff::PortDefect>& settle_defects();
  /// Whether the port has done nothing but hang, so that no more scenarios are played.
  [[nodiscard]] bool has_given_up() const;
  /// Ends the port's input, and adds to `run` what comes of that.
  void close_ports(diff::RunVerdict& run);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A scenario that `check` would play.
struct PlannedScenario {
  const Format* format = nullptr;
  scenarios::Scenario scenario;
};

/// Throws Error as `check` does, and on the first asset or scenario that could not be judged.
std::vector<PlannedScenario> plan_scenarios(const Settings& settings, Formats formats);

}  // namespace rigproof::run
