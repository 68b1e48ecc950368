#include "board/format_table.h"

#include <algorithm>

#include "caveats.h"
#include "json_report.h"
#include "phrases.h"

namespace rigproof::reports {
namespace {

/// Some scenarios of one run, and the causes of their failures.
struct Usage {
  std::size_t scenarios = 0;
  std::map<std::size_t, std::size_t> failures_by_cause;

  void add(const std::set<std::size_t>& causes) {
    ++scenarios;
    for (const std::size_t cause : causes) ++failures_by_cause[cause];
  }
};

struct Column {
  const Port* port;
  Basis basis;
  Usage all;
  std::map<std::string_view, Usage> by_feature;
};

Column column_of(const Port& port, const std::string& format, const AssetNumbers& numbers) {
  Column column{&port, Basis(port.latest(), format, numbers), {}, {}};
  for (const diff::AssetVerdict* asset : assets_of(port.latest(), format)) {
    for (const diff::ScenarioVerdict& scenario : asset->scenarios) {
      const std::set<std::size_t> causes = causes_behind(scenario);
      std::set<std::string_view> features(scenario.features.begin(), scenario.features.end());
      for (const std::size_t cause : causes) features.insert(port.latest().causes[cause].suspect);
      column.all.add(causes);
      for (const std::string_view feature : features) column.by_feature[feature].add(causes);
    }
  }
  return column;
}

/// The one that most others match, and of those the one with the most scenarios.
const Column& standard_among(const std::vector<Column>& columns) {
  return *std::ranges::max_element(columns, {}, [&](const Column& column) {
    const auto matches = [&](const Column& other) {
      return other.basis.differences_from(column.basis).empty();
    };
    return std::pair(std::ranges::count_if(columns, matches), column.basis.scenario_count());
  });
}

/// Those that suspect the feature come first, then the largest.
json::Array causes_json(const Usage& usage, const diff::RunVerdict& run, std::string_view feature) {
  std::vector<std::pair<std::size_t, std::size_t>> causes(usage.failures_by_cause.begin(),
                                                          usage.failures_by_cause.end());
  std::ranges::stable_sort(causes, std::greater(), [&](const auto& entry) {
    return std::pair(!feature.empty() && run.causes[entry.first].suspect == feature, entry.second);
  });
  json::Array list;
  for (const auto& [cause, scenarios] : causes)
    list.emplace_back(json::Object{{"cause", cause}, {"scenarios", scenarios}});
  return list;
}

json::Value cell_json(Column& column, const diff::FeatureRow& row) {
  const Usage& usage = column.by_feature[row.feature];
  const std::size_t counted = row.passed + row.failed + row.refused + row.inconclusive;
  json::Value cell =
      score_json({row.passed, row.failed, row.refused, usage.scenarios - std::min(usage.scenarios, counted)});
  cell["inconclusive"] = row.inconclusive;
  cell["status"] = counted > 0 ? feature_status(row) : "not compared";
  cell["port"] = column.port->name;
  cell["causes"] = causes_json(usage, column.port->latest(), row.feature);
  return cell;
}

json::Array features_json(const std::string& format, std::vector<Column>& columns) {
  // Every run was explained with the same list of features.
  std::vector<std::pair<std::string, json::Array>> rows;
  for (Column& column : columns) {
    std::size_t at = 0;
    for (const diff::FeatureRow& row : column.port->latest().features) {
      if (row.format != format) continue;
      if (at == rows.size()) rows.emplace_back(row.feature, json::Array{});
      rows[at++].second.push_back(cell_json(column, row));
    }
  }
  json::Array features;
  for (auto& [feature, cells] : rows)
    features.emplace_back(json::Object{{"feature", feature}, {"cells", std::move(cells)}});
  return features;
}

}  // namespace

json::Value score_json(const Score& score) {
  return json::Object{{"passed", score.passed},
                      {"failed", score.failed},
                      {"refused", score.refused},
                      {"not_compared", score.not_compared}};
}

json::Value format_table(const std::string& format, std::span<const Port> ports,
                         const AssetNumbers& numbers) {
  std::vector<Column> columns;
  for (const Port& port : ports) {
    if (!assets_of(port.latest(), format).empty()) columns.push_back(column_of(port, format, numbers));
  }
  const Column& standard = standard_among(columns);
  json::Array totals;
  for (const Column& column : columns) {
    json::Value& total = totals.emplace_back(score_json(score_of(column.port->latest(), format)));
    total["port"] = column.port->name;
    total["marks"] = column.basis.differences_from(standard.basis);
    total["causes"] = causes_json(column.all, column.port->latest(), "");
  }
  json::Array references;
  for (const ReferenceUse& use : references_used(standard.port->latest())) {
    if (use.format == format) references.push_back(reference_json(use));
  }
  return json::Object{{"format", format},
                      {"standard", json::Object{{"port", standard.port->name},
                                                {"scenarios", standard.basis.scenario_count()},
                                                {"tolerance", standard.port->latest().tolerance},
                                                {"references", std::move(references)}}},
                      {"totals", std::move(totals)},
                      {"features", features_json(format, columns)}};
}

}  // namespace rigproof::reports
