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
    if (step.verb == "advance") steps.insert(steps.end(), step.frames(), step.argument().get<double>());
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

TEST_CASE("steps in seconds are those that stored traces were made with") {
  const auto steps = steps_of(derive_scenarios({{{"rig", 100, {{"a", 1, {}}}}}}).at(1).scenario);
  CHECK(steps.at(0) == 0x1p-11);
  CHECK(steps.at(1) == 0x1p-6 + 0x1p-20);
  CHECK(steps_of(derive_scenarios({{{"rig", 100, {{"a", 10'000, {}}}}}}).at(2).scenario).at(0) == 0x1p-11);
}

TEST_CASE(
    "in milliseconds, frames add up exactly in float32 however a port converts, and keep clear of keys") {
  const int length = GENERATE(100, 1001, 3000, 4000, 11'999, 28'000, 32'700, 60'000, 600'000);
  AnimationEntry animation{"a", length / 1000.0, {}};
  const int gap = std::max(GENERATE(33, 50, 125), length / 200);
  for (int key = 0; key < length; key += gap) animation.keys.push_back(key / 1000.0);
  const Catalog catalog{{{"rig", 100, {animation}}}};
  const auto in_seconds = derive_scenarios(catalog);
  const auto derived = derive_scenarios(catalog, 1000);
  REQUIRE(derived.size() == in_seconds.size());
  for (std::size_t i = 0; i < derived.size(); ++i) {
    CHECK(derived[i].scenario.name == in_seconds[i].scenario.name);
    if (derived[i].boundary) continue;
    CAPTURE(length, gap, derived[i].scenario.name);
    double time = 0;
    float rounded_first = 0;
    float rounded_last = 0;
    float seconds = 0;
    double clearance = 1;
    bool exact = true;
    for (const double step : steps_of(derived[i].scenario)) {
      time += step * 1000;
      rounded_first += static_cast<float>(step) * 1000.0F;
      rounded_last += static_cast<float>(step * 1000);
      seconds += static_cast<float>(step);
      exact = exact && rounded_first == time && rounded_last == time && seconds * 1000.0F == time;
      const double within = std::fmod(time, length);
      clearance = std::min({clearance, std::abs(std::remainder(within, gap)), length - within});
    }
    CHECK(exact);
    CHECK(clearance > 0.05);
  }
}

TEST_CASE("in milliseconds, a boundary scenario lands on whole ones") {
  const auto boundary = derive_scenarios({{{"rig", 100, {{"a", 0.7, {0.1, 0.2, 0.3}}}}}}, 1000).at(3);
  std::vector<double> times;
  for (const double step : steps_of(boundary.scenario))
    times.push_back((times.empty() ? 0 : times.back()) + step * 1000);
  CHECK(times == std::vector<double>{0, 100, 200, 300, 700, 800, 1400, 1415.625});
}
