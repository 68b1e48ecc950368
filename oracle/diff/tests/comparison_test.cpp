#include <cmath>

#include "compare/event_alignment.h"
#include "diff/examination.h"
#include "diff/frame_comparer.h"
#include "testing.h"

using namespace rigproof;
using diff::EventFault;

namespace {

bool agree(const char* tolerance, const trace::Frame& expected, const trace::Frame& actual) {
  diff::FrameComparer comparer(diff::Tolerance::parse(tolerance), {"bones", "slots", "events", "boxes"});
  return comparer.compare(expected, actual).differences.empty();
}

trace::Frame bone_at(double x, double other_x = 0) {
  return {.bones = {{"bone", {.x = x}}, {"other", {.x = other_x}}},
          .groups = json::Object{{"boxes", json::Array{}}}};
}

/// One letter an event, one word a frame.
std::vector<diff::LoggedEvent> logged(std::string_view frames) {
  std::vector<diff::LoggedEvent> events;
  std::size_t frame = 0;
  for (const char letter : frames) {
    if (letter != ' ') events.push_back({frame, {letter}, {}, {letter}});
    frame += letter == ' ' ? 1 : 0;
  }
  return events;
}

std::vector<EventFault> faults_between(std::string_view expected, std::string_view actual) {
  const auto expected_events = logged(expected);
  const auto actual_events = logged(actual);
  std::vector<EventFault> faults;
  for (const diff::AlignedEvent& row : diff::align_events(expected_events, actual_events)) {
    if (row.fault != EventFault::none) faults.push_back(row.fault);
  }
  return faults;
}

}  // namespace

TEST_CASE("double is relative above 1") {
  CHECK(agree("double", bone_at(1000), bone_at(1000 + 0.9e-6)));
  CHECK_FALSE(agree("double", bone_at(1000), bone_at(1000 + 1.1e-6)));
}

TEST_CASE("a non-finite value equals only itself, at any tolerance") {
  const double nan = std::nan("");
  CHECK(agree("exact", bone_at(nan, -0.0), bone_at(nan, 0.0)));
  CHECK(agree("exact", bone_at(HUGE_VAL), bone_at(HUGE_VAL)));
  for (const char* tolerance : {"double", "1e308"}) {
    CHECK_FALSE(agree(tolerance, bone_at(0), bone_at(nan)));
    CHECK_FALSE(agree(tolerance, bone_at(nan), bone_at(0)));
    CHECK_FALSE(agree(tolerance, bone_at(HUGE_VAL), bone_at(1e308)));
    CHECK_FALSE(agree(tolerance, bone_at(HUGE_VAL), bone_at(-HUGE_VAL)));
  }
}

TEST_CASE("bones are matched by name and slots by position") {
  trace::Frame expected = bone_at(1, 2);
  expected.slots = {{.name = "twin", .vertices = {0, 0}}, {.name = "twin", .vertices = {1, 1}}};
  trace::Frame actual = expected;
  std::swap(actual.bones[0], actual.bones[1]);
  CHECK(agree("exact", expected, actual));
  std::swap(actual.slots[0], actual.slots[1]);
  CHECK_FALSE(agree("exact", expected, actual));
}

TEST_CASE("a further group differs in any key, item or type") {
  const auto with_box = [](json::Value box) {
    trace::Frame frame;
    frame.groups["boxes"] = std::move(box);
    return frame;
  };
  const trace::Frame expected = with_box(json::Object{{"name", "a"}, {"vertices", json::Array{1, 2}}});
  CHECK(agree("double", expected,
              with_box(json::Object{{"vertices", json::Array{1, 2 + 1e-12}}, {"name", "a"}})));
  CHECK_FALSE(
      agree("double", expected, with_box(json::Object{{"name", "a"}, {"vertices", json::Array{1, 3}}})));
  CHECK_FALSE(agree("double", expected, with_box(json::Object{{"name", "a"}, {"vertices", json::Array{1}}})));
  CHECK_FALSE(
      agree("double", expected, with_box(json::Object{{"name", "a"}, {"vertices", json::Array{1, "2"}}})));
  CHECK_FALSE(agree("double", expected, with_box(json::Object{{"name", "a"}})));
  CHECK_FALSE(agree("double", with_box(json::Object{{"name", "a"}}), expected));
  CHECK_FALSE(agree("double", trace::Frame(), trace::Frame()));
}

TEST_CASE("one fault in a sequence of events is one difference") {
  CHECK(faults_between("s l l l c", "s l  l c") == std::vector{EventFault::missing});
  CHECK(faults_between("s l c", "s lx c") == std::vector{EventFault::extra});
  CHECK(faults_between("s e  c", "s  e c") == std::vector{EventFault::moved});
  CHECK(faults_between("abc d", "bca d") == std::vector{EventFault::reordered});
}

TEST_CASE("what an earlier scenario left in the frames widens no tolerance") {
  diff::RecentFrames recent;
  recent[0].expected = {.nested_bones = {{"far", {.x = 1e9}}}, .slots = {{.vertices = {1e9, 0}}}};
  diff::Examination examination(diff::Tolerance::parse("float32"), {"bones"}, &recent);
  examination.next_pair().expected.bones = bone_at(0).bones;
  examination.next_pair().actual.bones = bone_at(1).bones;
  examination.examine(nullptr);
  diff::ScenarioVerdict verdict;
  examination.conclude(verdict, nullptr);
  CHECK(verdict.wrong_groups == trace::Fields{"bones"});
}

TEST_CASE("the replay of a long failure stays small") {
  diff::Examination examination(diff::Tolerance::parse("double"), {"bones", "events"});
  for (std::size_t number = 0; number < 5000; ++number) {
    diff::FramePair& pair = examination.next_pair();
    pair = {bone_at(0), bone_at(number < 3000 ? 0 : 1)};
    pair.expected.number = pair.actual.number = number;
    pair.expected.events = pair.actual.events = {{"tick", ""}};
    examination.examine(nullptr);
  }
  diff::ScenarioVerdict verdict;
  examination.conclude(verdict, nullptr);
  CHECK(verdict.findings.at(0).origin.frame == 3000);
  CHECK(verdict.tally.events == 5000);
  CHECK(verdict.replay.size() < 30'000);
}
