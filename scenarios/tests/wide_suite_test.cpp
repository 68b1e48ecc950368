#include "scenarios/wide_suite.h"

#include <algorithm>
#include <cmath>

#include "scenarios/float_clock.h"
#include "testing.h"

using namespace rigproof::scenarios;

namespace {

const std::vector<StepRule> all_steps{
    {{"seek", FieldType::number}}, {{"speed", FieldType::number}}, {{"flip", FieldType::string}}};

/// Every key is on a frame of 24 a second, and those at 0.5 s and 1.25 s have events.
Catalog catalog_with(const std::vector<double>& durations, std::size_t values_per_frame = 100) {
  RigEntry rig{.name = "rig", .values_per_frame = values_per_frame, .skins = {"default", "red"}};
  for (const double duration : durations) {
    rig.animations.push_back({std::string(1, static_cast<char>('a' + rig.animations.size())), duration, {}});
    for (int frame = 0; frame < std::min(duration, 100.0) * 24; ++frame)
      rig.animations.back().keys.push_back(frame / 24.0);
  }
  return {{rig}};
}

std::vector<double> frame_times(const Scenario& scenario) {
  std::vector<double> times;
  for (const Step& step : scenario.steps) {
    for (std::size_t i = 0; i < step.frames(); ++i)
      times.push_back((times.empty() ? 0 : times.back()) + step.argument().get<double>());
  }
  return times;
}

WideSuite suite_of(const Catalog& catalog, unsigned units_per_second = 1) {
  const auto events = [](const Scenario& scenario) {
    std::vector<bool> found;
    double before = 0;
    for (const double time : frame_times(scenario)) {
      found.push_back((before < 0.5 && time >= 0.5) || (before < 1.25 && time >= 1.25));
      before = time;
    }
    return found;
  };
  return derive_wide_scenarios({catalog,
                                derive_scenarios(catalog, units_per_second),
                                units_per_second,
                                all_steps,
                                {"skin", true, true, {"complete"}, "default"},
                                events});
}

std::vector<Derived> wide_of(const Catalog& catalog, unsigned units_per_second = 1) {
  return suite_of(catalog, units_per_second).scenarios;
}

std::vector<std::string> names_of(const std::vector<Derived>& all) {
  std::vector<std::string> names(all.size());
  std::transform(all.begin(), all.end(), names.begin(), [](const Derived& one) { return one.scenario.name; });
  return names;
}

Scenario wide_named(const std::string& name) {
  for (const Derived& one : wide_of(catalog_with({2}))) {
    if (one.scenario.name == name) return one.scenario;
  }
  FAIL(name);
  return {};
}

std::size_t frames_in(const std::vector<Derived>& all) {
  std::size_t frames = 0;
  for (const Derived& one : all) frames += one.boundary ? 0 : one.scenario.frames();
  return frames;
}

}  // namespace

TEST_CASE("the wide suite keeps its names") {
  CHECK(names_of(wide_of(catalog_with({2}))) ==
        std::vector<std::string>{"rig@skins", "rig/a@long-steps", "rig/a@seek", "rig/a@fade-across-events",
                                 "rig/a@reverse", "rig/a@uneven", "rig/a@10fps", "rig/a@144fps", "rig/a@flip",
                                 "rig/a@layer-a", "rig/a@then-a"});
}

TEST_CASE("the wide suite uses only what the format and its reference have") {
  Catalog catalog = catalog_with({2});
  catalog.fades = catalog.reverses = false;
  const std::vector<std::string> names = names_of(wide_of(catalog));
  for (const char* name : {"rig/a@reverse", "rig/a@fade-across-events", "rig/a@layer-a"})
    CHECK(std::count(names.begin(), names.end(), name) == 0);
  CHECK(names_of(derive_wide_scenarios({catalog, derive_scenarios(catalog)}).scenarios) ==
        std::vector<std::string>{"rig/a@long-steps", "rig/a@uneven", "rig/a@10fps", "rig/a@144fps"});
}

TEST_CASE("both suites together cost at most five times the basic one") {
  for (const std::size_t values : {10, 1'000'000, 100'000'000}) {
    for (const auto& durations : {std::vector{0.0}, {0.01, 0.04}, {0.3, 1, 2, 5}, {600}, {1e9}}) {
      const Catalog catalog = catalog_with(durations, values);
      CHECK(frames_in(wide_of(catalog)) <= 4 * frames_in(derive_scenarios(catalog)));
    }
  }
}

TEST_CASE("what does not fit the budget is named") {
  CHECK(suite_of(catalog_with({2})).left_out.empty());
  const Catalog catalog = catalog_with({2});
  const std::vector<Derived> basic = derive_scenarios(catalog);
  const WideSuite suite = derive_wide_scenarios({catalog, std::span(basic).first(1)});
  CHECK(names_of(suite.scenarios) == std::vector<std::string>{"rig/a@long-steps"});
  CHECK(suite.left_out == std::vector<std::string>{"rig/a@uneven", "rig/a@10fps", "rig/a@144fps"});
}

TEST_CASE("a lone skin is put on unless it is the format's default") {
  Catalog catalog = catalog_with({2});
  for (const char* skin : {"default", "red"}) {
    catalog.rigs[0].skins = {skin};
    CHECK((names_of(wide_of(catalog)).front() == "rig@skins") == (catalog.rigs[0].skins[0] == "red"));
  }
}

TEST_CASE("the wide suite's steps add up exactly in float32, in seconds and in milliseconds") {
  for (const unsigned units : {1U, 1000U}) {
    for (const Derived& one : wide_of(catalog_with({0.04, 0.7, 2, 31.3, 600}), units)) {
      FloatClock clock(units);
      for (const Step& step : one.scenario.steps) {
        for (std::size_t i = 0; i < step.frames(); ++i) clock.advance(step.argument().get<double>());
      }
      INFO(one.scenario.name);
      CHECK(clock.drift() == 0);
    }
  }
}

TEST_CASE("frames at other rates have that rate, and keep clear of keys") {
  for (const int rate : {10, 144}) {
    const std::vector<double> times = frame_times(wide_named("rig/a@" + std::to_string(rate) + "fps"));
    CHECK(times[2] - times[1] == Approx(1.0 / rate).epsilon(0.002));
    for (const double time : times) CHECK(std::abs(time - std::round(time * 24) / 24) > 2e-5);
  }
}

TEST_CASE("a seek goes to just after each key") {
  std::vector<double> frames;
  for (const Step& step : wide_named("rig/a@seek").steps) {
    if (step.verb == "seek") frames.push_back(step.argument().get<double>() * 24);
  }
  CHECK_FALSE(std::is_sorted(frames.begin(), frames.end()));
  std::sort(frames.begin(), frames.end());
  REQUIRE(frames.size() == 48);
  for (int key = 0; key < 48; ++key) CHECK((frames[key] > key + 0.001 && frames[key] < key + 0.01));
}

TEST_CASE("a fade starts shortly before each event key") {
  std::vector<double> starts;
  double time = 0;
  for (const Step& step : wide_named("rig/a@fade-across-events").steps) {
    if (step.verb == "play") time = 0;
    if (step.verb == "fade") starts.push_back(time);
    if (step.verb == "advance") time += step.argument().get<double>() * static_cast<double>(step.frames());
  }
  REQUIRE(starts.size() == 3);
  CHECK(starts[0] == Approx(0.4).margin(0.01));
  CHECK(starts[1] == Approx(1.15).margin(0.01));
}
