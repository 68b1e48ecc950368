#pragma once

#include <memory>

#include "judge/lockstep.h"
#include "judge/native_run.h"
#include "plan/plan.h"

namespace rigproof::run {

class PictureJudge;

/// Opens the sources of one job's frames. The plan, the job and the worker outlive them.
struct JobSources {
  const AssetPlan& plan;
  const Job& job;
  const Settings& settings;
  Worker& worker;
  /// Made by `pictures`.
  mutable std::shared_ptr<PictureJudge> picture_judge;

  /// Null unless `--fields` names `pixels`. The first call plays the reference, which must not be open then.
  PictureJudge* pictures() const;
  /// The line that a reference is sent, and the one for a port that leaves its screenshots in `folder`.
  [[nodiscard]] json::Value reference_request() const;
  [[nodiscard]] json::Value port_request(const std::filesystem::path& folder) const;

  [[nodiscard]] std::unique_ptr<trace::FrameSource> reference() const;
  /// Our runtime as `--defects` says.
  [[nodiscard]] std::unique_ptr<NativeRun> native() const { return native(own_switches()); }
  [[nodiscard]] std::unique_ptr<NativeRun> native(const diff::Switches& flipped,
                                                  const diff::Switches& expected_flipped = {}) const;
  [[nodiscard]] diff::Switches own_switches() const {
    return plan.format->info().switches_for(settings.defects);
  }
  /// What is flipped in the reference, which may be our runtime.
  [[nodiscard]] diff::Switches reference_switches() const {
    return std::holds_alternative<NativeReference>(job.reference) ? own_switches() : diff::Switches();
  }
  /// The port, or the file under `--actual`.
  [[nodiscard]] std::unique_ptr<trace::FrameSource> outsider() const;
  [[nodiscard]] std::unique_ptr<trace::FrameSource> under_test() const;

  /// Two of them, under the rules that the job is judged by.
  [[nodiscard]] Match match(trace::FrameSource& expected, trace::FrameSource& actual) const;
  [[nodiscard]] diff::Tolerance tolerance() const;

  /// What the job needs of the features, steps and options that the port or this build is without.
  [[nodiscard]] std::vector<std::string> lacking() const;
};

}  // namespace rigproof::run
