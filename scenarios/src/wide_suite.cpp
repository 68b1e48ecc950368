#include "scenarios/wide_suite.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "scenarios/spread.h"
#include "step_writer.h"
#include "timing.h"

namespace rigproof::scenarios {
namespace {

/// Flips, layers and listeners depend more on the rig than on the animation, so only its first few get them.
constexpr std::size_t max_leading_animations = 3;
constexpr std::size_t max_event_keys = 16;
/// No format's longest step is shorter.
constexpr double longest_step = 3000;

class WideScenarios {
 public:
  WideScenarios(const WideRequest& request, const RigEntry& rig, std::size_t basic_frames, WideSuite& suite)
      : request_(request),
        rig_(rig),
        suite_(suite),
        frames_per_pass_(frames_per_pass(rig)),
        frames_left_((max_wide_cost - 1) * basic_frames) {
    for (const AnimationEntry& animation : rig.animations) animations_.push_back(tidied(animation));
  }

  // What comes last is the first to go if the budget runs out.
  void add_all() {
    add_skins();
    for (std::size_t i = 0; i < animations_.size(); ++i) {
      const AnimationEntry& animation = animations_[i];
      if (animation.duration == 0) continue;
      add_long_steps(animation);
      add_seeks(animation);
      add_fades_across_events(animation, after(i));
      add_reverse(animation);
      add_uneven(animation);
      add_rate(animation, 10, 2);
      add_rate(animation, 144, 1);
    }
    for (std::size_t i = 0; i < std::min(animations_.size(), max_leading_animations); ++i) {
      add_flips(animations_[i]);
      add_layers(animations_[i], after(i));
      add_listener(animations_[i], after(i));
    }
  }

 private:
  [[nodiscard]] const AnimationEntry& after(std::size_t i) const {
    return animations_[(i + 1) % animations_.size()];
  }

  [[nodiscard]] bool has_step(std::string_view verb, std::string_view option = {}) const {
    return std::ranges::any_of(request_.steps, [&](const StepRule& rule) {
      return rule.verb.key == verb &&
             (option.empty() || std::ranges::count(rule.options, option, &FieldRule::key) > 0);
    });
  }

  /// How many frames of `step` cover the seconds, within the budget of one pass.
  [[nodiscard]] std::size_t frames_for(double seconds, double step) const {
    return static_cast<std::size_t>(
        std::clamp(std::ceil(seconds / step), 2.0, static_cast<double>(frames_per_pass_)));
  }

  /// In frames that are twice as far apart as the basic suite's, or further if the budget asks for that.
  void cover(StepWriter& writer, double seconds) const {
    const std::size_t frames = frames_for(seconds, 2 * base_step);
    writer.advance(std::clamp(seconds / static_cast<double>(frames), 2 * base_step, longest_step), frames);
  }

  [[nodiscard]] StepWriter playing(const AnimationEntry& animation, double seconds, int times = 0) const {
    StepWriter writer(seconds + 1, request_.units_per_second);
    writer.play(animation, times);
    return writer;
  }

  void add(const std::string& suffix, StepWriter& writer) {
    Scenario scenario{.name = rig_.name + suffix, .rig = rig_.name, .steps = writer.finish()};
    if (scenario.frames() > frames_left_) return suite_.left_out.push_back(scenario.name);
    frames_left_ -= scenario.frames();
    suite_.scenarios.push_back({std::move(scenario)});
  }

  void add(const AnimationEntry& animation, const std::string& kind, StepWriter& writer) {
    add("/" + animation.name + "@" + kind, writer);
  }

  void add_long_steps(const AnimationEntry& animation) {
    const double pass = std::min(animation.duration, longest_step / 3);
    StepWriter writer = playing(animation, 7 * pass);
    for (const double passes : {0.93, 0.4, 2.3}) writer.advance(passes * pass);
    writer.advance(base_step);
    for (const int times : {1, 0}) {
      writer.play(animation, times);
      writer.advance(1.4 * pass);
      writer.advance(base_step);
    }
    add(animation, "long-steps", writer);
  }

  void add_rate(const AnimationEntry& animation, int rate, double passes) {
    const double step = 1.0 / rate;
    const std::size_t frames = frames_for(passes * animation.duration, step) + 1;
    StepWriter writer = playing(animation, step * static_cast<double>(frames));
    writer.advance(step, frames);
    add(animation, std::to_string(rate) + "fps", writer);
  }

  void add_uneven(const AnimationEntry& animation) {
    constexpr std::array shares{0.5, 0.05, 2.9, 0.3, 1.1, 0.15, 2.0};
    const double seconds = std::min(1.3 * animation.duration, longest_step);
    const std::size_t frames =
        std::max(frames_for(seconds, 4 * base_step), std::min(shares.size(), frames_per_pass_));
    StepWriter writer = playing(animation, 2 * seconds);
    for (std::size_t i = 0; i < frames; ++i)
      writer.advance(shares[i % shares.size()] * seconds / static_cast<double>(frames));
    add(animation, "uneven", writer);
  }

  void set_speed(StepWriter& writer, const AnimationEntry& animation, double factor) const {
    json::Object step{{"speed", factor}};
    if (has_step("speed", "animation")) step.push_back({"animation", animation.name});
    writer.add(std::move(step));
    writer.note_speed(factor);
  }

  void add_seeks(const AnimationEntry& animation) {
    if (!has_step("seek")) return;
    std::vector<double> keys{0};
    for (const double key : animation.keys) {
      if (key + 4 * enough_clearance < std::min(animation.duration, longest_step)) keys.push_back(key);
    }
    keys = evenly_spread(keys, frames_for(animation.duration, base_step));
    StepWriter writer = playing(animation, animation.duration + base_step * static_cast<double>(keys.size()));
    writer.advance(base_step);
    if (request_.dialect.stop_holds) {
      writer.add({{"stop", animation.name}});
      writer.note_speed(0);
    } else {
      set_speed(writer, animation, 0);
    }
    // From both ends in turn, so that every other seek goes back.
    for (std::size_t i = 0; i < keys.size(); ++i) {
      writer.seek(keys[i % 2 == 0 ? keys.size() - 1 - i / 2 : i / 2]);
      writer.advance(base_step);
    }
    if (request_.dialect.stop_holds) {
      writer.add({{"resume", animation.name}});
      writer.note_speed(1);
    } else {
      set_speed(writer, animation, 1);
    }
    writer.advance(base_step, 2);
    add(animation, "seek", writer);
  }

  void add_reverse(const AnimationEntry& animation) {
    if (!request_.catalog.reverses || !has_step("speed")) return;
    StepWriter writer = playing(animation, 3 * animation.duration);
    writer.advance(std::min(0.6 * animation.duration, longest_step));
    set_speed(writer, animation, -1);
    cover(writer, animation.duration);
    add(animation, "reverse", writer);
  }

  /// Those after time 0, found by playing it with a frame just after each key.
  [[nodiscard]] std::vector<double> event_keys(const AnimationEntry& animation) const {
    if (animation.duration > longest_step) return {};
    StepWriter writer = playing(animation, animation.duration);
    writer.advance_to(0);
    for (std::size_t i = 0; i + 1 < animation.keys.size(); ++i) writer.advance_to(animation.keys[i]);
    const Scenario probe{.rig = rig_.name, .steps = writer.finish()};
    const std::vector<bool> has_events = request_.frames_with_events(probe);
    std::vector<double> keys;
    double time = 0;
    for (std::size_t frame = 0; frame < has_events.size(); ++frame) {
      time += probe.steps[frame + 1].argument().get<double>();
      if (frame > 0 && has_events[frame]) keys.push_back(time);
    }
    return evenly_spread(keys, std::clamp<std::size_t>(frames_per_pass_ / 4, 1, max_event_keys));
  }

  void add_fades_across_events(const AnimationEntry& animation, const AnimationEntry& other) {
    if (!request_.catalog.fades || !request_.frames_with_events) return;
    const std::vector<double> keys = event_keys(animation);
    if (keys.empty()) return;
    StepWriter writer = playing(animation, (animation.duration + 1) * static_cast<double>(keys.size() + 2));
    for (const double& key : keys) {
      if (&key != keys.data()) writer.play(animation, 0);
      writer.advance(std::max(key - fade_seconds / 3, key / 2));
      writer.fade(other, fade_seconds);
      writer.advance(fade_seconds / 4, 5);
    }
    // And all of them within one fade in, in case its clock runs meanwhile, and again after it.
    const double seconds = fade_seconds + std::ceil(keys.back() / base_step) * base_step;
    writer.fade(animation, seconds);
    writer.advance(seconds / 3.7, 8);
    add(animation, "fade-across-events", writer);
  }

  void add_skins() {
    if (rig_.skins.empty() || request_.dialect.skin_step.empty()) return;
    const bool has_choice = rig_.skins.size() > 1 || rig_.skins.front() != request_.dialect.default_skin;
    if (!has_choice) return;
    const std::size_t frames = std::clamp<std::size_t>(frames_left_ / 4 / rig_.skins.size(), 1, 4);
    constexpr double step = 0.1;
    StepWriter writer(1 + step * static_cast<double>(frames * rig_.skins.size()), request_.units_per_second);
    if (!animations_.empty()) writer.play(animations_.front(), 0);
    writer.advance(base_step);
    for (const std::string& skin : rig_.skins) {
      writer.add({{std::string(request_.dialect.skin_step), skin}});
      writer.advance(step, frames);
    }
    add("@skins", writer);
  }

  void add_flips(const AnimationEntry& animation) {
    if (!has_step("flip")) return;
    const double step = std::clamp(animation.duration / 7, base_step, 1.0);
    StepWriter writer = playing(animation, 8 * step);
    for (const char* axes : {"x", "y", "xy", "none"}) {
      writer.add({{"flip", axes}});
      writer.advance(step, 2);
    }
    add(animation, "flip", writer);
  }

  void add_layers(const AnimationEntry& animation, const AnimationEntry& other) {
    if (!request_.catalog.fades || !request_.dialect.has_layers) return;
    StepWriter writer = playing(animation, 2);
    writer.advance(2 * base_step, 2);
    writer.fade(other, fade_seconds, 1);
    cover(writer, 1.5 * fade_seconds);
    add(animation, "layer-" + other.name, writer);
  }

  void add_listener(const AnimationEntry& animation, const AnimationEntry& other) {
    if (request_.dialect.listened_events.empty()) return;
    StepWriter writer = playing(animation, 2 * animation.duration, 1);
    for (const std::string_view type : request_.dialect.listened_events)
      writer.add({{"on", type}, {"then", other.name}, {"duration", fade_seconds}, {"times", 0}});
    cover(writer, animation.duration + 1.5 * fade_seconds);
    add(animation, "then-" + other.name, writer);
  }

  const WideRequest& request_;
  const RigEntry& rig_;
  WideSuite& suite_;
  std::size_t frames_per_pass_;
  std::size_t frames_left_;
  std::vector<AnimationEntry> animations_;
};

}  // namespace

WideSuite derive_wide_scenarios(const WideRequest& request) {
  std::map<std::string, std::size_t> basic_frames;
  for (const Derived& basic : request.basic)
    basic_frames[basic.scenario.rig.value_or("")] += basic.boundary ? 0 : basic.scenario.frames();
  WideSuite suite;
  for (const RigEntry& rig : request.catalog.rigs)
    WideScenarios(request, rig, basic_frames[rig.name], suite).add_all();
  return suite;
}

}  // namespace rigproof::scenarios
