#include "published.h"

#include <fmt/core.h>

#include <cmath>
#include <map>

#include "player.h"
#include "queries.h"
#include "rigproof/support/text.h"
#include "strict.h"

namespace rigproof::openbone::harness {
namespace {

using scenarios::Step;

/// Half of the last decimal that the suite writes, and a little for binary fractions.
constexpr double half_a_decimal = 0.5e-4 + 1e-9;

diff::Tolerance suite_tolerance() {
  return {.name = "OpenBone's suite",
          .linear = {1e-4},
          .position = {1e-3},
          .color = {1.0 / 255},
          .uv = {1e-3},
          .other = {1e-4},
          .slot_bounds = {{"type", "particles", {1e-2}}},
          .key_bounds = {{"time", {half_a_decimal}}, {"int", {0}}}};
}

/// `dt` is rounded like every number, so 0.0167 stands for 1/60.
double read_step(json::View written) {
  const double dt = written.number();
  if (dt < 1e-4 || dt > 60) written.fail("expected a step from 0.0001 to 60 seconds");
  const double exact = 1 / std::round(1 / dt);
  return std::abs(exact - dt) <= half_a_decimal ? exact : dt;
}

Step read_action(json::View action) {
  if (const auto trigger = action.find("fire")) {
    allow_only(action, {"t", "fire"});
    return Step::of({{"fire", trigger->string()}});
  }
  if (const auto input = action.find("input")) {
    allow_only(action, {"t", "input", "value"});
    const json::View value = action.at("value");
    if (!value.is(json::Type::boolean) && !value.is(json::Type::string)) (void)value.number();
    return Step::of({{"input", input->string()}, {"value", json::Value(value)}});
  }
  allow_only(action, {"t", "pointer", "x", "y"});
  const std::string_view type = action.at("pointer").string();
  if (type != "down" && type != "up" && type != "move")
    action.at("pointer").fail("expected down, up or move");
  return Step::of({{"pointer", type}, {"x", action.at("x").number()}, {"y", action.at("y").number()}});
}

class CaseReader {
 public:
  CaseReader(json::View root, const std::filesystem::path& document)
      : document_(document),
        asset_(Asset::load(document)),
        step_(read_step(root.at("dt"))),
        sample_every_(root.at("sampleEvery").integer(1, scenarios::max_frames)),
        queries_(root.find("queries")) {
    if (queries_) (void)Queries(*queries_);
  }

  [[nodiscard]] run::PublishedCase read(json::View source) const {
    const json::View duration = source.at("duration");
    const double steps = std::round(duration.number() / step_);
    if (steps < 0 || steps >= scenarios::max_frames)
      duration.fail(fmt::format("expected from 0 to {} steps", scenarios::max_frames - 1));

    run::PublishedCase published{
        .scenario = {std::string(source.at("name").string()), document_, std::vector<std::filesystem::path>(),
                     rig_name(asset_), opening_steps(source)},
        .header = {"openbone", "OpenBone's conformance suite", published_groups(), steps > 0},
        .tolerance = suite_tolerance()};
    if (queries_) published.header.fields.insert(published.header.fields.end(), {"boxes", "bounds"});
    add_advances(source, static_cast<std::size_t>(steps), published.scenario.steps);
    for (const json::View sample :
         items_of(source.at("samples"), static_cast<std::size_t>(steps) / sample_every_ + 1)) {
      const std::size_t number = published.frames.size() * sample_every_;
      check_sample(source, sample, number);
      published.frames.push_back(read_sample(sample, asset_.contents()));
      published.frames.back().number = number;
    }
    return published;
  }

 private:
  [[nodiscard]] std::vector<Step> opening_steps(json::View source) const {
    std::vector<Step> steps;
    if (queries_) steps.push_back(Step::of({{"query", json::Value(*queries_)}}));
    if (const auto skin = source.find("skin"); skin && !skin->is(json::Type::null))
      steps.push_back(Step::of({{"skin", skin->string()}}));
    const std::string_view kind = source.at("kind").string();
    if (kind == "setup") {
      allow_only(source, {"name", "kind", "skin", "duration", "samples"});
    } else if (kind == "animation") {
      allow_only(source, {"name", "kind", "skin", "duration", "samples", "animation"});
      steps.push_back(Step::of({{"play", source.at("animation").string()}, {"times", 0}}));
    } else if (kind == "stateMachine") {
      allow_only(source, {"name", "kind", "skin", "duration", "samples", "stateMachine", "actions"});
      steps.push_back(Step::of({{"machine", source.at("stateMachine").string()}}));
    } else {
      source.at("kind").fail(
          fmt::format("expected setup, animation or stateMachine, found {}", excerpt(kind, 40)));
    }
    steps.push_back(Step::advance(0));
    return steps;
  }

  /// An action comes before the step that starts within half a step of its time. One after the end never
  /// does.
  void add_advances(json::View source, std::size_t count, std::vector<Step>& steps) const {
    std::multimap<std::size_t, Step> actions;
    for (const json::View action :
         source.find("actions") ? items_of(source.at("actions")) : std::vector<json::View>()) {
      const double time = action.at("t").number();
      const Step step = read_action(action);
      for (const double taken : {std::floor(time / step_), std::floor(time / step_) + 1}) {
        if (taken >= 0 && taken < static_cast<double>(count) && std::abs(time - taken * step_) <= step_ / 2) {
          actions.emplace(static_cast<std::size_t>(taken), step);
        }
      }
    }
    std::size_t done = 0;
    const auto advance_to = [&](std::size_t taken) {
      if (taken > done) steps.push_back(Step::advance(step_, taken - done));
      done = taken;
    };
    for (const auto& [taken, step] : actions) {
      advance_to(taken);
      steps.push_back(step);
    }
    advance_to(count);
  }

  void check_sample(json::View source, json::View sample, std::size_t number) const {
    const double time = static_cast<double>(number) * step_;
    if (std::abs(sample.at("t").number() - time) > half_a_decimal)
      sample.at("t").fail(fmt::format("expected the sample at {:.4f} s", time));
    if (sample.find("states").has_value() != source.find("stateMachine").has_value()) {
      sample.fail("a sample has \"states\" if, and only if, its case runs a state machine");
    }
    if (sample.find("bounds").has_value() != queries_.has_value()) {
      sample.fail("a sample has \"bounds\" if, and only if, its file has \"queries\"");
    }
  }

  std::filesystem::path document_;
  Asset asset_;
  double step_;
  std::size_t sample_every_;
  std::optional<json::View> queries_;
};

}  // namespace

std::vector<run::PublishedCase> read_published(const std::filesystem::path& expected,
                                               const std::filesystem::path& document) {
  json::Document file;
  const json::View root = file.load(expected);
  if (root.at("format").number() != 1)
    root.at("format").fail("rigproof reads only format 1 of OpenBone's expected files");
  allow_only(root, {"format", "fixture", "document", "dt", "sampleEvery", "queries", "cases"});
  const CaseReader reader(root, document);
  std::vector<run::PublishedCase> cases;
  for (const json::View source : root.at("cases").items()) cases.push_back(reader.read(source));
  if (cases.empty()) root.at("cases").fail("is empty, so there is nothing to compare");
  return cases;
}

}  // namespace rigproof::openbone::harness
