#include "scenarios/derive.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "scenarios/spread.h"
#include "timing.h"

namespace rigproof::scenarios {
namespace {

constexpr double offset_unit = 1.0 / 2048;
constexpr std::size_t frames_past_end = 2;
constexpr std::size_t max_fades = 3;
constexpr std::size_t max_boundary_keys = 32;

/// Frames at `start`, and then `frames` more, a `step` apart.
struct Stride {
  double step;
  std::size_t frames;

  static Stride covering(double seconds, double step) {
    return {step, static_cast<std::size_t>(std::ceil(seconds / step)) + frames_past_end};
  }

  [[nodiscard]] Frames from(double start) const { return {start, step, frames + 1}; }

  void append_to(std::vector<Step>& steps, double start) const {
    steps.push_back(Step::advance(start));
    steps.push_back(Step::advance(step, frames));
  }
};

/// An odd multiple of `grain`.
double clear_offset(double grain, const std::function<double(double)>& clearance_at) {
  return clear_start(grain, 2 * grain, clearance_at);
}

class RigScenarios {
 public:
  RigScenarios(const RigEntry& rig, unsigned units_per_second, std::vector<Derived>& derived)
      : rig_(rig.name),
        units_per_second_(units_per_second),
        lost_digits_(digits_lost_to(units_per_second)),
        derived_(derived),
        frames_per_pass_(frames_per_pass(rig)) {
    for (const AnimationEntry& animation : rig.animations) animations_.push_back(tidied(animation));
  }

  void add_all(bool fades) {
    Stride{step_for(0), 2}.append_to(add("@setup", base_step).scenario.steps, offset_unit);
    for (const AnimationEntry& animation : animations_) {
      add_play(animation, 1, "");
      add_play(animation, 2, "@twice");
      if (animation.duration > 0) add_boundaries(animation);
    }
    for (std::size_t i = 0; fades && i < std::min(animations_.size(), max_fades); ++i) {
      add_fade(animations_[i], animations_[(i + 1) % animations_.size()]);
    }
  }

 private:
  Derived& add(const std::string& suffix, double step) {
    Derived& added = derived_.emplace_back();
    added.scenario.name = rig_ + suffix;
    added.scenario.rig = rig_;
    added.raised_step = step >= 2 * base_step ? step : 0;
    return added;
  }

  // A clock that starts later, in a nested rig or after a fade, misses the first step's offset. The added
  // hair keeps its frames off the keys too, by some hundred times float32's rounding error. In another unit
  // than seconds there are no digits to spare for it.
  [[nodiscard]] double step_for(double seconds) const {
    const double multiple =
        std::max(1.0, std::ceil(seconds / base_step / static_cast<double>(frames_per_pass_)));
    const double hair = lost_digits_ == 0 ? std::ldexp(0x1p-14, std::ilogb(multiple)) : 0;
    return base_step * (multiple + hair);
  }

  /// A long scenario has no room for the digits that the unit takes, so its first step is coarser.
  [[nodiscard]] double offset_grain(double seconds) const {
    const int digits = std::ilogb(seconds / offset_unit) + 1 + lost_digits_;
    return std::ldexp(offset_unit, std::clamp(digits - std::numeric_limits<float>::digits, 0, lost_digits_));
  }

  /// A whole number of units comes back as that, whatever its way through seconds did to it.
  [[nodiscard]] double in_units(double seconds) const {
    const double whole = std::round(seconds * units_per_second_);
    return whole / units_per_second_ == seconds ? whole : seconds * units_per_second_;
  }

  void add_play(const AnimationEntry& animation, int times, const std::string& suffix) {
    const double seconds = times * animation.duration;
    double step = step_for(animation.duration);
    const double grain = offset_grain(seconds + 2 * (frames_past_end + 1) * step);
    // Frames stay on odd multiples of the grain, which meet no whole millisecond.
    if (grain > offset_unit) step = 2 * grain * std::ceil(step / (2 * grain));
    const Stride stride = Stride::covering(seconds, step);
    auto& steps = add("/" + animation.name + suffix, stride.step).scenario.steps;
    steps.push_back(Step::of({{"play", animation.name}, {"times", times}}));
    stride.append_to(
        steps, clear_offset(grain, [&](double start) { return clearance(animation, stride.from(start)); }));
  }

  void add_boundaries(const AnimationEntry& animation) {
    const std::vector<double>& keys = animation.keys;
    std::vector<double> times{0};
    for (const double key : keys) times.push_back(in_units(key));
    times = evenly_spread_to_last(times, 1 + std::min(frames_per_pass_, max_boundary_keys));
    const double length = in_units(animation.duration);
    if (keys.size() > 1) times.push_back(length + in_units(keys.front()));
    times.push_back(2 * length);

    Derived& added = add("/" + animation.name + "@boundary", base_step);
    added.boundary = true;
    auto& steps = added.scenario.steps;
    steps.push_back(Step::of({{"play", animation.name}, {"times", 2}}));
    double now = 0;
    for (const double time : times) {
      const double step = std::max(0.0, time - now) / units_per_second_;
      steps.push_back(Step::advance(step));
      now += step * units_per_second_;
    }
    steps.push_back(Step::advance(base_step));
  }

  void add_fade(const AnimationEntry& from, const AnimationEntry& to) {
    const double step = step_for(fade_seconds);
    const Stride before = Stride::covering(fade_seconds / 3, step);
    const Stride after = Stride::covering(fade_seconds * 4 / 3, step);
    const double first =
        clear_offset(offset_unit, [&](double start) { return clearance(from, before.from(start)); });
    const double played = first + static_cast<double>(before.frames) * step;
    const double second = clear_offset(offset_unit, [&](double start) {
      return std::min(clearance(from, after.from(played + start)), clearance(to, after.from(start)));
    });

    auto& steps = add("/" + from.name + "@fade-to-" + to.name, step).scenario.steps;
    steps.push_back(Step::of({{"play", from.name}, {"times", 0}}));
    before.append_to(steps, first);
    steps.push_back(Step::of({{"fade", to.name}, {"duration", fade_seconds}, {"times", 0}, {"layer", 0}}));
    after.append_to(steps, second);
  }

  std::string rig_;
  double units_per_second_;
  int lost_digits_;
  std::vector<Derived>& derived_;
  std::vector<AnimationEntry> animations_;
  std::size_t frames_per_pass_;
};

}  // namespace

std::vector<Derived> derive_scenarios(const Catalog& catalog, unsigned units_per_second) {
  std::vector<Derived> derived;
  for (const RigEntry& rig : catalog.rigs)
    RigScenarios(rig, units_per_second, derived).add_all(catalog.fades);
  return derived;
}

}  // namespace rigproof::scenarios
