#include "judge/native_run.h"

#include <fmt/core.h>

#include "adapter/fault.h"
#include "rigproof/error.h"
#include "run/home.h"

namespace rigproof::run {

NativeRun::NativeRun(NativeSetup setup)
    : setup_(std::move(setup)),
      header_{std::string(setup_.format.info().name), program_and_version(), setup_.asset->fields()} {}

void NativeRun::apply(scenarios::Step step) {
  if (step.option(setup_.left_out) != nullptr) step.fields.erase(setup_.left_out);
  player_->apply(step);
  float_clock_.call(step);
}

std::optional<double> NativeRun::reach_next_frame() {
  // About how far a float32 clock drifts in a second.
  constexpr double drift = 1e-5;
  if (!player_) player_ = setup_.asset->start(setup_.scenario.rig.value_or(""), setup_.flipped);
  for (const auto& steps = setup_.scenario.steps; step_ < steps.size(); ++step_, frames_of_step_ = 0) {
    const scenarios::Step& step = steps[step_];
    if (step.verb != "advance" && step.verb != setup_.left_out) apply(step);
    if (frames_of_step_ >= step.frames()) continue;
    const double seconds = step.argument().get<double>();
    time_ += seconds;
    // A step of 0 has no rounding error to imitate.
    const double nudge = seconds > 0 ? nudge_ * drift * std::max(1.0, time_) : 0;
    nudge_ = 0;
    ++frames_of_step_;
    return std::max(0.0, seconds + nudge + drift_sign_ * float_clock_.advance(seconds));
  }
  return std::nullopt;
}

bool NativeRun::play(trace::Frame& frame) {
  const std::optional<double> seconds = reach_next_frame();
  if (!seconds) return false;
  player_->advance(*seconds, frame);
  if (setup_.notes_coverage) player_->note_coverage(coverage_);
  frame.number = frames_++;
  return true;
}

std::optional<DrawList> NativeRun::next_untraced() {
  const std::optional<double> seconds = reach_next_frame();
  if (!seconds) return std::nullopt;
  Instance& instance = player_->untraced_instance();
  instance.advance(*seconds);
  return instance.draw_list();
}

bool NativeRun::next(trace::Frame& frame) {
  if (std::chrono::duration<double>(spent_).count() > setup_.timeout_seconds) {
    throw Fault(diff::Trouble::timeout,
                fmt::format("timed out: it needs more than {} s", setup_.timeout_seconds));
  }
  const auto start = os::Clock::now();
  try {
    const bool more = play(frame);
    spent_ += os::Clock::now() - start;
    return more;
  } catch (const Error& error) {
    throw trace::Refusal(fmt::format("step {}: {}", step_ + 1, error.what()), false);
  }
}

bool NativeRun::follow() {
  try {
    lost_ = lost_ || !next(own_frame_);
  } catch (const std::exception&) {
    lost_ = true;
  }
  return !lost_;
}

const Coverage& NativeRun::final_coverage() {
  while (follow()) {
  }
  return coverage_;
}

diff::Inspection NativeRun::inspect(const diff::Subject& subject) const {
  return player_ ? player_->inspect(subject) : diff::Inspection();
}

std::vector<diff::SwitchMet> NativeRun::switches_met() const {
  std::vector<diff::SwitchMet> met;
  for (const diff::Defect& one : setup_.format.info().defects) {
    if (coverage_.defects.contains(one.name))
      met.push_back({std::string(one.name), one.is_choice, setup_.expected_flipped.contains(one.name)});
  }
  return met;
}

std::vector<diff::Experiment> NativeRun::experiments() const {
  if (setup_.laboratory == nullptr) return {};
  return experiments_on(setup_.format, setup_.scenario);
}

std::unique_ptr<NativeRun> NativeRun::restart(const diff::Variation& variation) const {
  NativeSetup setup = setup_;
  setup.flipped = diff::toggled(setup_.expected_flipped, variation.toggled);
  if (variation.experiment) {
    const auto altered =
        setup_.laboratory->prepare(setup_.format, setup_.asset, setup_.scenario, *variation.experiment);
    if (!altered) return nullptr;
    setup.asset = altered->asset;
    setup.left_out = altered->left_out;
  }
  setup.notes_coverage = !variation.experiment && variation.nudge == 0 && variation.toggled.empty();
  return std::make_unique<NativeRun>(std::move(setup));
}

std::unique_ptr<diff::Witness> NativeRun::replay(std::size_t frame, const diff::Variation& variation) const {
  auto run = restart(variation);
  if (!run) return nullptr;
  for (std::size_t played = 0; played <= frame; ++played) {
    if (played == frame) run->nudge_ = variation.nudge;
    if (!run->follow()) return nullptr;
  }
  return run;
}

std::optional<diff::DriftedFrames> NativeRun::drifted() const {
  if (float_clock_.drift() == 0) return std::nullopt;
  for (std::size_t i = 0; i < drifting_.size(); ++i) {
    std::unique_ptr<NativeRun>& run = drifting_[i];
    if (!run) {
      run = restart({});
      run->drift_sign_ = static_cast<double>(i) - 1;
    }
    while (run->frames_ < frames_) {
      if (!run->follow()) return std::nullopt;
    }
  }
  return diff::DriftedFrames{&drifting_[0]->frame(), &drifting_[1]->frame(), &drifting_[2]->frame()};
}

}  // namespace rigproof::run
