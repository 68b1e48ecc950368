#include <cmath>
#include <map>

#include "diff/examination.h"
#include "diff/frame_comparer.h"
#include "testing.h"

using namespace rigproof;

namespace {

constexpr double far_away = 999'999;

/// Knows only what each thing is computed from.
struct Hierarchy final : diff::Witness {
  std::map<std::string, std::vector<std::string>> inputs;
  mutable std::size_t inspections = 0;
  trace::Frame none;

  [[nodiscard]] const trace::Frame& frame() const override { return none; }
  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    ++inspections;
    const auto known = inputs.find(subject.name);
    return known != inputs.end() ? diff::Inspection{.inputs = known->second} : diff::Inspection();
  }
  [[nodiscard]] std::vector<diff::SwitchMet> switches_met() const override { return {}; }
  [[nodiscard]] std::unique_ptr<Witness> replay(std::size_t /*frame*/,
                                                const diff::Variation& /*variation*/) const override {
    return nullptr;
  }
};

diff::FrameComparer float32_comparer() {
  return {diff::Tolerance::parse("float32"), {"bones", "nested_bones", "slots"}};
}

/// `hand` and the first vertex of `glove` stand at 0, and are off by these errors.
trace::Frame rig_with(double other_x, double hand_error = 0, double glove_error = 0) {
  return {.bones = {{"other", {.x = other_x}}, {"arm", {}}, {"hand", {.x = hand_error}}},
          .nested_bones = {{"slot/other", {.x = other_x}}},
          .slots = {{.name = "glove", .vertices = {glove_error, 0, 8, 8}}}};
}

bool accepts(const diff::Witness* witness, double other_x, double hand_error, double glove_error = 0) {
  return float32_comparer()
      .compare(rig_with(other_x), rig_with(other_x, hand_error, glove_error), witness)
      .differences.empty();
}

}  // namespace

TEST_CASE("under float32 an unrelated bone excuses no error") {
  Hierarchy rig;
  rig.inputs = {{"other", {"arm"}}, {"hand", {"arm"}}, {"glove", {"hand"}}};
  CHECK(accepts(&rig, far_away, 1e-4, 1e-4));
  CHECK_FALSE(accepts(&rig, far_away, 0.003, 0));
  CHECK_FALSE(accepts(&rig, far_away, 0, 0.003));
}

TEST_CASE("under float32 a position inherits the rounding of all its inputs") {
  Hierarchy rig;
  const std::string other = GENERATE("other", "slot/other");
  rig.inputs = {{"arm", {other}}, {"hand", {"arm"}}, {"glove", {"hand"}}};
  SECTION("along a chain") {}
  SECTION("also where a bone aims at its own child") {
    rig.inputs["arm"].emplace_back("hand");
  }
  CHECK(accepts(&rig, far_away, 0.5, 0));
  CHECK(accepts(&rig, far_away, 0, 0.5));
  CHECK_FALSE(accepts(&rig, far_away, 5, 0));
  CHECK_FALSE(accepts(&rig, HUGE_VAL, 0.003, 0));
}

TEST_CASE("under float32 a bone that gets a new parent inherits from it") {
  Hierarchy rig;
  diff::FrameComparer comparer = float32_comparer();
  CHECK_FALSE(comparer.compare(rig_with(far_away), rig_with(far_away, 0.5), &rig).differences.empty());
  rig.inputs["hand"] = {"other"};
  CHECK(comparer.compare(rig_with(far_away), rig_with(far_away, 0.5), &rig).differences.empty());
}

TEST_CASE("where inputs are not known, any bone may be one, but excuses at most 1/16 pixel") {
  CHECK(accepts(nullptr, 1000, 0.003));
  CHECK_FALSE(accepts(nullptr, 10, 0.003));
  CHECK(accepts(nullptr, far_away, 0.06, 0.06));
  CHECK_FALSE(accepts(nullptr, far_away, 0.07, 0));
  CHECK_FALSE(accepts(nullptr, 1e30, 0, 0.07));
}

TEST_CASE("a far vertex is allowed its own rounding, which the rest of its mesh is not") {
  const Hierarchy rig;
  const auto accepted = [&](std::vector<double> vertices) {
    const trace::Frame expected{.slots = {{.vertices = {0, 0, far_away, 0}}}};
    return float32_comparer()
        .compare(expected, {.slots = {{.vertices = std::move(vertices)}}}, &rig)
        .differences.empty();
  };
  CHECK(accepted({0, 0, far_away + 1, 1}));
  CHECK_FALSE(accepted({1, 0, far_away, 0}));
}

TEST_CASE("what moves fast is allowed the rounding of the clock, and a jump excuses no pixel") {
  const auto accepted = [](double step, double error) {
    const Hierarchy rig;
    diff::FrameComparer comparer = float32_comparer();
    const auto at = [](std::size_t number, double x) {
      return trace::Frame{.number = number, .bones = {{"bone", {.x = x}}}};
    };
    comparer.compare(at(899, -step), at(899, -step), &rig);
    return comparer.compare(at(900, 0), at(900, error), &rig).differences.empty();
  };
  CHECK(accepted(100, 0.02));
  CHECK_FALSE(accepted(1, 0.02));
  CHECK_FALSE(accepted(10'000, 1));
}

TEST_CASE("a failing chain takes a bounded number of inspections, however long it is") {
  constexpr std::size_t length = 2000;
  Hierarchy rig;
  diff::FramePair chain;
  for (std::size_t i = 0; i < length; ++i) {
    const std::string bone = std::to_string(i);
    if (i > 0) rig.inputs[bone] = {std::to_string(i - 1)};
    rig.inputs["slot " + bone] = {bone};
    for (const auto& [frame, x] : {std::pair(&chain.expected, 0.0), std::pair(&chain.actual, 1.0)}) {
      frame->bones.push_back({bone, {.x = x}});
      frame->slots.push_back({.name = "slot " + bone, .vertices = {x, 0}});
    }
  }
  diff::Examination examination(diff::Tolerance::parse(GENERATE("double", "float32")), {"bones", "slots"});
  for (; chain.expected.number < 3; chain.actual.number = ++chain.expected.number) {
    examination.next_pair() = chain;
    examination.examine(&rig);
  }
  diff::ScenarioVerdict verdict;
  examination.conclude(verdict, &rig);
  CHECK(verdict.findings.size() == 1);
  CHECK(rig.inspections < length / 2);
}
