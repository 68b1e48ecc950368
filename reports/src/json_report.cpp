#include "json_report.h"

#include <fmt/core.h>

#include <limits>

#include "caveats.h"
#include "common/json_text.h"
#include "json_fields.h"
#include "phrases.h"
#include "reports/documents.h"
#include "rigproof/support/base64.h"

namespace rigproof::reports {
namespace {

class FieldWriter {
 public:
  template <class Member>
  void operator()(std::string_view key, const Member& member) {
    object[key] = value_of(member);
  }

  template <class Member>
  void unless_empty(std::string_view key, const Member& member) {
    if constexpr (requires { member.empty(); }) {
      if (!member.empty()) (*this)(key, member);
    } else if (member != Member{}) {
      (*this)(key, member);
    }
  }

  template <class Member>
  static json::Value value_of(const Member& member) {
    if constexpr (std::is_same_v<Member, double>) {
      // An error stays a number, so that every reader can compare it.
      return std::min(member, std::numeric_limits<double>::max());
    } else if constexpr (std::is_enum_v<Member>) {
      return name_of(member);
    } else if constexpr (std::is_convertible_v<Member, json::Value>) {
      return member;
    } else if constexpr (requires { member.has_value(); }) {
      return member ? json::Value(*member) : json::Value();
    } else if constexpr (requires { member.begin(); }) {
      json::Value items = json::Array{};
      for (const auto& item : member) items.push_back(value_of(item));
      return items;
    } else {
      FieldWriter writer;
      list_fields(member, writer);
      return std::move(writer.object);
    }
  }

  json::Value object = json::Object{};
};

json::Value summary_json(const diff::RunVerdict& run) {
  const diff::Summary summary = run.summary();
  FieldWriter field;
  field("assets", summary.assets);
  field("scenarios", summary.scenarios);
  field("passed", summary.passed);
  field("failed", summary.failed);
  field("expected", summary.expected);
  field("unexpected_passes", summary.unexpected_passes);
  field("errors", summary.errors);
  field("skipped", summary.skipped);
  field("frames", summary.frames);
  field("frames_not_compared", summary.frames_not_compared);
  list_fields(summary.tally, field);
  field("exit_status", summary.exit_status());
  if (run.has_baseline) {
    json::Value counts = json::Object{};
    for (const auto& [change, names] : changed_scenarios(run)) counts[name_of(change)] = names.size();
    field("changes", counts);
  }
  return field.object;
}

}  // namespace

json::Value cause_json(const diff::RunVerdict& run, const diff::Cause& cause) {
  const diff::AssetVerdict& asset = run.assets[cause.example_asset];
  return json::Object{{"id", cause.id},
                      {"title", cause.title},
                      {"group", cause.group},
                      {"after", cause.after},
                      {"class", cause.kind},
                      {"suspect", cause.suspect},
                      {"hint", cause.hint},
                      {"failures", cause.failures},
                      {"expected", cause.expected},
                      {"assets", cause.assets},
                      {"example", json::Object{{"asset", asset.asset},
                                               {"scenario", asset.scenarios[cause.example_scenario].name}}}};
}

json::Value reference_json(const ReferenceUse& use) {
  return json::Object{{"format", use.format},
                      {"name", use.reference},
                      {"independent", use.is_independent},
                      {"scenarios", use.scenarios},
                      {"compared", use.compared}};
}

json::Value scenario_json(const diff::ScenarioVerdict& scenario) {
  json::Value object = FieldWriter::value_of(scenario);
  if (scenario.change != diff::Change::none) object["change"] = name_of(scenario.change);
  if (scenario.findings.empty()) return object;
  const diff::Finding& first = scenario.findings.front();
  object["first"] = FieldWriter::value_of(first.origin);
  object["class"] = name_of(first.pattern);
  std::vector<std::string> suspects;
  for (const diff::Finding& finding : scenario.findings) {
    for (const diff::Suspect& suspect : finding.suspects) {
      if (!trace::contains(suspects, suspect.feature)) suspects.push_back(suspect.feature);
    }
  }
  object["suspects"] = suspects;
  return object;
}

json::Value pictures_json(const diff::ScenarioVerdict& scenario) {
  const auto encoded = [](std::string_view png) {
    std::string text;
    append_base64(text, png);
    return text;
  };
  json::Array pictures;
  for (const diff::WrongPicture& picture : scenario.pictures) {
    pictures.emplace_back(json::Object{{"frame", picture.frame},
                                       {"expected", encoded(picture.expected)},
                                       {"actual", encoded(picture.actual)},
                                       {"difference", encoded(picture.difference)}});
  }
  return pictures;
}

json::Value asset_json(const diff::AssetVerdict& asset) {
  FieldWriter field;
  field("asset", asset.asset);
  field("status", asset.status());
  const diff::Tally tally = asset.tally();
  list_fields(tally, field);
  list_fields(asset, field);
  field.unless_empty("defects", defects_met(asset));
  return field.object;
}

json::Value run_json(const diff::RunVerdict& run) {
  FieldWriter field;
  field("report", 1);
  field("summary", summary_json(run));
  list_fields(run, field);
  field("not_compared", groups_not_compared(run));
  field("caveats", caveats(run));
  if (!run.search.is_null()) field("explore", run.search);
  json::Array causes;
  for (const diff::Cause& cause : run.causes) causes.push_back(cause_json(run, cause));
  field("causes", causes);
  json::Array features;
  for (const diff::FeatureRow& row : run.features) {
    features.push_back(FieldWriter::value_of(row));
    features.back()["status"] = feature_status(row);
  }
  field("features", features);
  return field.object;
}

std::string json_report(const diff::RunVerdict& run) {
  json::Array assets;
  for (const diff::AssetVerdict& asset : run.assets) {
    json::Array scenarios;
    for (const diff::ScenarioVerdict& scenario : asset.scenarios)
      scenarios.push_back(scenario_json(scenario));
    assets.push_back(asset_json(asset));
    assets.back()["scenarios"] = std::move(scenarios);
  }
  json::Value report = run_json(run);
  report["assets"] = std::move(assets);
  return json::to_pretty_text(report);
}

std::string replay_list(const diff::RunVerdict& run) {
  std::string text(replay_document.mark);
  for (const diff::AssetVerdict& asset : run.assets) {
    for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
      if (scenario.replay.empty() && scenario.pictures.empty()) continue;
      text += fmt::format("[{},{},{}{}]\n", asset.index, scenario.index,
                          scenario.replay.empty() ? "null" : scenario.replay,
                          scenario.pictures.empty() ? "" : "," + json::to_text(pictures_json(scenario)));
    }
  }
  return text;
}

}  // namespace rigproof::reports
