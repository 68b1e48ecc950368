#include "scenarios/derive.h"

#include <cmath>

#include "testing.h"

using namespace rigproof::scenarios;

namespace {

AnimationEntry keyed_on_every_frame(const std::string& name, int frames, double rate) {
  AnimationEntry animation{name, frames / rate, {}};
  for (int frame = 0; frame < frames; ++frame) animation.keys.push_back(frame / rate);
  return animation;
}

std::vector<double> steps_of(const Scenario& scenario) {
  std::vector<double> steps;
  for (const Step& step : scenario.steps) {
    if (step.verb == "advance") steps.insert(steps.end(), step.frames(), step.argument().number());
  }
  return steps;
}

double distance_from_keys(double time, double rate) {
  return std::abs(time - std::round(time * rate) / rate);
}

}  // namespace

TEST_CASE("derived frames keep clear of keys, whenever a clock starts, and add up exactly in float32") {
  const double rate = GENERATE(24.0, 25.0, 30.0, 60.0, 64.0);
  const auto twice = derive_scenarios({{{"rig", 100, {keyed_on_every_frame("a", 48, rate)}}}}).at(2);
  REQUIRE(twice.scenario.name == "rig/a@twice");
  double time = 0;
  float rounded = 0;
  double restarted = 0;
  for (const double step : steps_of(twice.scenario)) {
    if (time > 0) {
      restarted += step;
      CHECK(distance_from_keys(restarted, rate) > 1e-5 * restarted);
    }
    time += step;
    rounded += static_cast<float>(step);
    CHECK(static_cast<double>(rounded) == time);
    CHECK(distance_from_keys(time, rate) > 1e-4);
  }
  CHECK(time > 2 * 48 / rate);
}

TEST_CASE("a boundary scenario lands on each key and on both ends") {
  const auto boundary = derive_scenarios({{{"rig", 100, {{"a", 1, {0, 0.25, 0.5}}}}}}).at(3);
  CHECK(boundary.boundary);
  CHECK(steps_of(boundary.scenario) == std::vector<double>{0, 0.25, 0.25, 0.5, 0.25, 0.75, base_step});
}

TEST_CASE("long animations and heavy rigs take larger steps, and still pass their ends") {
  const auto long_one = derive_scenarios({{{"rig", 100, {{"a", 600, {}}}}}}).at(1);
  CHECK(long_one.scenario.frames() <= max_frames_per_pass + 3);
  CHECK(long_one.raised_step * static_cast<double>(long_one.scenario.frames() - 1) > 600);

  RigEntry heavy{"rig", 5000, {}};
  for (int i = 0; i < 500; ++i) heavy.animations.push_back(keyed_on_every_frame(std::to_string(i), 60, 30));
  std::size_t frames = 0;
  for (const Derived& derived : derive_scenarios({{heavy}})) frames += derived.scenario.frames();
  CHECK(frames * heavy.values_per_frame < 2 * max_values_per_rig);
}

TEST_CASE("absurd durations still give short scenarios") {
  const double duration = GENERATE(0.0, -1.0, 1e300, HUGE_VAL, std::nan(""));
  for (const Derived& derived : derive_scenarios({{{"rig", 1, {{"a", duration, {duration}}}}}})) {
    CHECK(derived.scenario.frames() <= 2 * max_frames_per_pass + 3);
    for (const double step : steps_of(derived.scenario)) CHECK((std::isfinite(step) && step >= 0));
  }
}
