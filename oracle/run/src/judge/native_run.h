#pragma once

#include <array>
#include <limits>
#include <memory>

#include "diff/witness.h"
#include "judge/experiments.h"
#include "os/process.h"
#include "run/format.h"
#include "scenarios/float_clock.h"
#include "trace/source.h"

namespace rigproof::run {

/// What our runtime needs to play a scenario. All that it refers to outlives the run.
struct NativeSetup {
  const Format& format;
  std::shared_ptr<const NativeAsset> asset;
  const scenarios::Scenario& scenario;
  diff::Switches flipped;
  double timeout_seconds = std::numeric_limits<double>::infinity();
  /// Those of the expected side, which replays start from.
  diff::Switches expected_flipped;
  /// Without one, there are no experiments.
  Laboratory* laboratory = nullptr;
  /// A step or an option of steps that is not applied.
  std::string left_out;
  /// It takes longer than playing, and most replays are never asked what they exercised.
  bool notes_coverage = true;
};

/// A scenario played by our runtime: as the runtime under test, as the yardstick, or as a witness beside a
/// port.
class NativeRun final : public trace::FrameSource, public diff::Witness {
 public:
  explicit NativeRun(NativeSetup setup);

  const trace::Header& header() override { return header_; }
  bool next(trace::Frame& frame) override;
  bool follow() override;
  /// In place of `next`: only the frame's draw list, or nothing at the end. Throws Error.
  std::optional<DrawList> next_untraced();

  [[nodiscard]] const Coverage& coverage() const { return coverage_; }
  /// Plays on as far as it can.
  const Coverage& final_coverage();

  [[nodiscard]] const trace::Frame& frame() const override { return own_frame_; }
  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override;
  [[nodiscard]] std::vector<diff::SwitchMet> switches_met() const override;
  [[nodiscard]] std::vector<diff::Experiment> experiments() const override;
  [[nodiscard]] std::unique_ptr<diff::Witness> replay(std::size_t frame,
                                                      const diff::Variation& variation) const override;
  [[nodiscard]] std::optional<diff::DriftedFrames> drifted() const override;

 private:
  /// Applies the steps up to the next frame, and returns by how many seconds that advances.
  std::optional<double> reach_next_frame();
  bool play(trace::Frame& frame);
  void apply(scenarios::Step step);
  /// Null if the variation's experiment cannot be made.
  [[nodiscard]] std::unique_ptr<NativeRun> restart(const diff::Variation& variation) const;

  NativeSetup setup_;
  trace::Header header_;
  std::unique_ptr<Player> player_;
  Coverage coverage_;
  trace::Frame own_frame_;
  std::size_t step_ = 0;
  std::size_t frames_of_step_ = 0;
  std::size_t frames_ = 0;
  double time_ = 0;
  /// Applies to the next frame.
  double nudge_ = 0;
  scenarios::FloatClock float_clock_{setup_.format.info().units_per_second};
  /// At 1 it runs ahead by all that a float32 clock may drift, and at -1 behind.
  double drift_sign_ = 0;
  /// Behind, on time and ahead. They play only as far as they are asked to.
  mutable std::array<std::unique_ptr<NativeRun>, 3> drifting_;
  os::Clock::duration spent_{};
  bool lost_ = false;
};

}  // namespace rigproof::run
