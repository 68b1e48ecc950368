#include "diff/causes.h"

#include <array>

#include "testing.h"

using namespace rigproof;

namespace {

diff::Finding finding_in(const std::string& group, const std::string& part, std::vector<std::string> features,
                         diff::Pattern pattern = diff::Pattern::logic) {
  diff::Finding finding{.origin = {.group = group, .subject = {group, "thing", part}}, .pattern = pattern};
  for (std::string& feature : features) finding.suspects.push_back({std::move(feature)});
  return finding;
}

/// The causes of a run with a failing scenario for each list of findings.
std::vector<diff::Cause> causes_of(const std::vector<std::vector<diff::Finding>>& failures) {
  diff::RunVerdict run{.assets = {{.format = "f"}}};
  for (const auto& findings : failures)
    run.assets.front().scenarios.push_back({.status = diff::Status::fail, .findings = findings});
  diff::explain(run, {});
  return run.causes;
}

}  // namespace

TEST_CASE("a bug in the events does not rename a wrong vertex") {
  const diff::Finding vertex = finding_in("slots", "vertices", {"deform", "fade"});
  const diff::Finding event = finding_in("events", "start", {"fade"});
  CHECK(causes_of({{vertex}}).front().id == "f/slots/vertices/deform");
  const auto both = causes_of({{vertex, event}, {event}, {event}});
  REQUIRE(both.size() == 2);
  CHECK(both[0].id == "f/events/fade");
  CHECK(both[1].id == "f/slots/vertices/deform");
  CHECK(both[1].after.empty());
}

TEST_CASE("a fade that goes wrong on one kind of timeline alone is put down to that kind") {
  static constexpr std::array<std::string_view, 2> timelines{"translate", "rotate"};
  static constexpr std::array<std::string_view, 1> circumstances{"fade"};
  const std::array glossaries{
      diff::Glossary{.format = "f", .timelines = timelines, .circumstances = circumstances}};
  const auto first_cause = [&](bool both_kinds_fail) {
    diff::RunVerdict run{.assets = {{.format = "f"}}};
    auto& scenarios = run.assets.front().scenarios;
    for (std::size_t i = 0; i < 60; ++i) {
      const std::string timeline(timelines.at(i % 2));
      scenarios.push_back({.features = {timeline}});
      if (i >= 12) continue;
      scenarios.back().features.emplace_back("fade");
      if (timeline != "rotate" && !both_kinds_fail) continue;
      scenarios.back().status = diff::Status::fail;
      scenarios.back().findings = {finding_in("bones", "linear", {"fade", timeline})};
    }
    diff::explain(run, glossaries);
    return run.causes.front().suspect;
  };
  CHECK(first_cause(false) == "rotate");
  CHECK(first_cause(true) == "fade");
}

TEST_CASE("a port's own bug comes before a defect of the reference that fails more scenarios") {
  const diff::Finding own = finding_in("bones", "linear", {"negative-scale"});
  const diff::Finding defect = finding_in("bones", "linear", {"zero-scale"}, diff::Pattern::defect);
  const auto causes = causes_of({{defect}, {defect}, {own}});
  REQUIRE(causes.size() == 2);
  CHECK(causes[0].suspect == "negative-scale");
  CHECK(causes[1].id == "f/bones/defect/zero-scale");
}

TEST_CASE("a cause comes after another only if it never appears without it") {
  const diff::Finding bone = finding_in("bones", "linear", {"speed"});
  const diff::Finding event = finding_in("events", "start", {"playback-event"});
  CHECK(causes_of({{bone, event}, {bone}, {bone}})[1].after == "f/bones/speed");
  CHECK(causes_of({{bone, event}, {bone}, {bone}, {event}})[1].after.empty());
}
