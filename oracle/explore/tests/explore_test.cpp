#include <algorithm>

#include "aim.h"
#include "case_files.h"
#include "common/json_text.h"
#include "explore/reduce.h"
#include "explore/tree.h"
#include "ledger.h"
#include "sensitivity.h"
#include "steering.h"
#include "testing.h"
#include "thing_log.h"

namespace rigproof::explore {
namespace {

using scenarios::Step;

class ToyFormat final : public run::Format {
 public:
  [[nodiscard]] const run::FormatInfo& info() const override { return info_; }
  [[nodiscard]] std::unique_ptr<run::NativeAsset> adopt(const Asset&, const run::AssetFiles&) const override {
    return {};
  }
  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>&) const override {
    return {};
  }

 private:
  run::FormatInfo info_{.name = "toy",
                        .features = {{"a", "", "bones"}, {"b", "", "bones"}, {"c", "", "uvs"}}};
};

class ToyKit final : public CaseKit {
 public:
  [[nodiscard]] const run::Format& format() const override { return format_; }
  [[nodiscard]] std::vector<std::string_view> features() const override { return {"a", "b", "c"}; }
  [[nodiscard]] Case generate(Random&, const Recipe&) const override { return {}; }
  [[nodiscard]] const TreeRules& tree_rules() const override { return rules_; }

 private:
  ToyFormat format_;
  TreeRules rules_{.measures = {"x"}, .kept = {"name"}, .frozen = {"raw"}, .counted = {{"bone", "bone"}}};
};

json::Value tree_of(std::string_view text) {
  json::Document document;
  return json::Value(document.parse(text, "test"));
}

Outcome outcome_of(diff::Status status, const std::string& suspect = "") {
  diff::ScenarioVerdict verdict{
      .status = status, .frames = 2, .compared = {"bones"}, .features = {"a", "b", "c"}};
  if (!suspect.empty()) verdict.findings.push_back({.suspects = {{suspect}}});
  return {.asset = {.scenarios = {verdict}}};
}

TEST_CASE("random numbers are fixed for all time, and streams differ") {
  Random random(1, 2);
  CHECK(random.bits() == 0xE68E6FC01DF08360U);
  CHECK(Random(1, 2).bits() != Random(2, 1).bits());
  std::set<int> seen;
  for (int i = 0; i < 200; ++i) {
    seen.insert(random.integer(-1, 2));
    CHECK(json::to_text(random.number(1, 9)).size() <= 4);
  }
  CHECK(seen == std::set<int>{-1, 0, 1, 2});
}

TEST_CASE("a box is the same thing at any tolerance, whichever of the numbers is the worst") {
  const trace::Frame due{.groups =
                             tree_of(R"({"boxes": [{"vertices": [1, 100]}, {"vertices": [1000, 0]}]})")};
  const trace::Frame actual{.groups =
                                tree_of(R"({"boxes": [{"vertices": [2, 103]}, {"vertices": [1005, 0]}]})")};
  using Errors = std::map<std::string, double>;
  const auto errors_at = [&](std::string_view tolerance, ThingLog::Entries entries) {
    ThingLog log(diff::Tolerance::parse(tolerance), {"boxes"}, entries);
    log.add(due, actual);
    Errors errors;
    for (const diff::Symptom& symptom : log.finish()) errors[symptom.kind] = symptom.error;
    return errors;
  };
  CHECK(errors_at("double", ThingLog::Entries::worst) == Errors{{"boxes 0", 1}});
  CHECK(errors_at("exact", ThingLog::Entries::each) == Errors{{"boxes 0", 3}, {"boxes 1", 5}});
}

TEST_CASE("reduction removes items, members, steps, frames and digits that the predicate does not need") {
  const ToyKit kit;
  const Case start{.asset = {"a.json", tree_of(R"({"name": "n", "author": "x", "raw": {"k": [1.25, "s"]},
                     "bone": [{"name": "p", "x": 5}, {"name": "q", "x": 123.456, "y": 2, "ids": [17, 3]}, {}]})")},
                   .companions = {{"a.png", {}, "bytes"}},
                   .steps = {Step::of({{"play", "walk"}, {"times", 3}}), Step::advance(0.0625, 40),
                             Step::of({{"stop", "walk"}}), Step::advance(0.1, 7)}};
  std::set<std::string> asked;
  const Case small = reduce(start, kit, [&](const Case& one) {
    const scenarios::Scenario scenario = scenario_of(one, "", {});
    CHECK(asked.insert(json::to_text(json::Array{one.asset.tree, one.companions.size(), to_json(scenario)}))
              .second);
    double seconds = 0;
    for (const Step& step : one.steps) seconds += step.number_or("advance", 0) * double(step.frames());
    const auto bones = list(one.asset.tree, "bone");
    const bool has_bone = std::any_of(bones.begin(), bones.end(), [](const json::Value& bone) {
      return number_at(bone, "x") > 110 && bone.contains("ids");
    });
    return has_bone && seconds > 1.9 && one.steps.front().verb == "play" ? Answer::keep : Answer::reject;
  });
  CHECK(small.asset.tree == tree_of(R"({"name": "n", "bone": [{"name": "q", "x": 120, "ids": [17, 3]}]})"));
  CHECK(small.companions.empty());
  CHECK(json::to_text(to_json(scenario_of(small, "", {})).at("steps")) ==
        R"([{"play":"walk"},{"advance":2}])");
  CHECK(size_in_words(small, kit.tree_rules()) == "1 bone, 2 steps, 1 frame");
}

TEST_CASE("reduction stops when the predicate gives up") {
  int calls = 0;
  const Case start{.asset = {"a.json", tree_of(R"({"a": 1, "b": 2})")}, .steps = {Step::advance(1, 9)}};
  const Case result = reduce(start, ToyKit(), [&](const Case&) {
    ++calls;
    return Answer::give_up;
  });
  CHECK(calls == 1);
  CHECK(result.asset == start.asset);
}

TEST_CASE("a nudge moves only measures, both ways, and time only when asked") {
  const Case one{.asset = {"a.json", tree_of(R"({"x": [0, 1000], "count": 3, "raw": {"x": 1}})")},
                 .steps = {Step::advance(0.5)}};
  const Case up = nudged(one, ToyKit().tree_rules(), 1e-6, false);
  const Case down = nudged(one, ToyKit().tree_rules(), -1e-6, true);
  const double change = list(up.asset.tree, "x")[0].get<double>();
  CHECK(std::abs(change) == Approx(0.75e-6).margin(0.25e-6));
  CHECK(list(down.asset.tree, "x")[0].get<double>() == -change);
  CHECK(std::abs(list(up.asset.tree, "x")[1].get<double>() - 1000) == Approx(0.75e-3).margin(0.25e-3));
  CHECK(number_at(up.asset.tree, "count") == 3);
  CHECK(number_at(up.asset.tree.at("raw"), "x") == 1);
  CHECK(up.steps[0].argument() == 0.5);
  CHECK(down.steps[0].argument().get<double>() < 0.5);
}

TEST_CASE("the aim asks for the pair that has not acted, and never for what is avoided") {
  Aim aim({"a", "b", "c", "d"});
  aim.note_acted({"a", "b", "unknown"});
  aim.note_acted({"a", "c"});
  aim.avoid("d");
  Random random(1);
  for (int round = 0; round < 20; ++round) {
    const std::vector<Words> recipes = aim.next_round(random, 4);
    CHECK((recipes[0].contains("b") && recipes[0].contains("c")));
    CHECK(
        std::none_of(recipes.begin(), recipes.end(), [](const Words& words) { return words.contains("d"); }));
  }
}

TEST_CASE("steering blames the feature that is declined alone, not what is declined anyway") {
  Steering steering;
  std::size_t cases = 0;
  steering.investigate({"a", "b", "c"}, [&](const std::vector<Words>& recipes) {
    std::vector<std::optional<std::string>> answers;
    for (const Words& words : recipes) {
      answers.emplace_back();
      if (++cases % 2 == 0) answers.back() = "every other case";
      if (words.contains("b")) answers.back() = "that thing";
    }
    return answers;
  });
  CHECK(steering.lacking() == std::map<std::string_view, std::string>{{"b", "that thing"}});
}

TEST_CASE("the ledger counts 100,000 cases, lists few, and keeps a late rare failure") {
  const ToyKit kit;
  Ledger ledger(kit);
  for (int i = 0; i < 90'000; ++i) ledger.add(outcome_of(diff::Status::pass));
  for (int i = 0; i < 9'998; ++i) ledger.add(outcome_of(diff::Status::fail, "a"));
  CHECK(ledger.add(outcome_of(diff::Status::fail, "b")) != nullptr);
  Outcome unstable = outcome_of(diff::Status::pass);
  unstable.kind = Outcome::Kind::ill_conditioned;
  ledger.add(unstable);

  diff::RunVerdict run;
  ledger.close(run, {}, {});
  CHECK(run.assets.size() == 1501);
  CHECK(run.summary().passed == 90'000);
  CHECK(run.summary().failed == 9'999);
  CHECK(run.summary().frames == 2 * 99'999);
  CHECK(number_at(run.search, "ill_conditioned") == 1);
  // The group of "c" was never compared.
  CHECK(run.search.at("pairs") ==
        tree_of(R"({"total": 3, "covered": 1, "uncovered": [["a", "c"], ["b", "c"]]})"));
}

}  // namespace
}  // namespace rigproof::explore
