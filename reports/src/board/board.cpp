#include "reports/board.h"

#include "board/agreements.h"
#include "board/badges.h"
#include "board/format_table.h"
#include "caveats.h"
#include "common/json_text.h"
#include "json_report.h"
#include "page.h"
#include "phrases.h"
#include "viewer_text.h"

namespace rigproof::reports {
namespace {

constexpr std::string_view board_json_mark = "{\n \"board\": 1,\n";
constexpr std::string_view board_page_mark = "<!DOCTYPE html>\n<!-- rigproof board -->\n";

json::Array trend_json(const Port& port, const AssetNumbers& numbers) {
  json::Array trend;
  std::optional<Basis> before;
  for (const BoardReport* report : port.reports) {
    Basis basis(report->run, {}, numbers);
    json::Value& point = trend.emplace_back(score_json(score_of(report->run, {})));
    point["report"] = report->source;
    point["qualifiers"] = qualifiers_of(report->run);
    point["marks"] = basis.differences_from(before ? *before : basis);
    before = std::move(basis);
  }
  return trend;
}

json::Value port_json(const Port& port, const BoardFile& badge, const AssetNumbers& numbers) {
  const diff::RunVerdict& run = port.latest();
  json::Array causes;
  for (std::size_t i = 0; i < run.causes.size(); ++i) {
    const diff::Cause& cause = run.causes[i];
    json::Value& object = causes.emplace_back(cause_json(run, cause));
    object["account"] = example_of(run, i);
    object["reproduce"] = run.assets[cause.example_asset].scenarios[cause.example_scenario].reproduce;
  }
  json::Value object = json::Object{{"name", port.name}, {"subject", run.subject}};
  const json::Value score = score_json(score_of(run, {}));
  for (const auto& [key, count] : json::members_of(score)) object[key] = count;
  object["badge"] = badge.path.generic_string();
  object["caveats"] = caveats(run);
  object["trend"] = trend_json(port, numbers);
  object["causes"] = std::move(causes);
  return object;
}

json::Value agreement_json(const Agreement& agreement, std::span<const Port> ports) {
  const auto names = [&](const std::vector<std::size_t>& positions) {
    json::Array list;
    for (const std::size_t position : positions) list.emplace_back(ports[position].name);
    return list;
  };
  const std::vector<diff::Suspect>& suspects = agreement.finding->suspects;
  return json::Object{{"format", agreement.asset->format},
                      {"asset", agreement.asset->asset},
                      {"scenario", agreement.scenario->name},
                      {"ports", names(agreement.agreeing)},
                      {"dissenting", names(agreement.dissenting)},
                      {"difference", describe(agreement.finding->origin)},
                      {"class", name_of(agreement.finding->pattern)},
                      {"suspect", suspects.empty() ? "" : suspects.front().feature}};
}

json::Value board_json(std::span<const Port> ports, std::span<const BoardFile> badges,
                       std::span<const BrokenReport> broken, const AssetNumbers& numbers) {
  json::Array broken_list;
  for (const BrokenReport& report : broken)
    broken_list.emplace_back(json::Object{{"report", report.source}, {"error", report.error}});
  json::Array port_list;
  std::set<std::string> formats;
  for (std::size_t i = 0; i < ports.size(); ++i) {
    port_list.push_back(port_json(ports[i], badges[i], numbers));
    for (const diff::AssetVerdict& asset : ports[i].latest().assets) formats.insert(asset.format);
  }
  formats.erase("");
  json::Array tables;
  for (const std::string& format : formats) tables.push_back(format_table(format, ports, numbers));
  json::Array of_all;
  json::Array of_some;
  for (const Agreement& agreement : agreements_of(ports, numbers))
    (agreement.dissenting.empty() ? of_all : of_some).push_back(agreement_json(agreement, ports));
  return json::Object{{"board", 1},        {"broken", broken_list}, {"ports", port_list},
                      {"formats", tables}, {"agreements", of_all},  {"partial_agreements", of_some}};
}

}  // namespace

std::vector<BoardFile> board_files(std::span<const BoardReport> reports,
                                   std::span<const BrokenReport> broken) {
  const std::vector<Port> ports = ports_of(reports);
  std::vector<BoardFile> files = badges_of(ports);
  const json::Value board = board_json(ports, files, broken, AssetNumbers(reports));
  json::Array badges;
  for (const BoardFile& badge : files) badges.emplace_back(badge.text);
  const std::string blocks =
      data_block("board", json::to_text(board)) + data_block("badges", json::to_text(badges));
  files.push_back({"index.html", board_page_mark,
                   page_text({board_page_mark, "scoreboard", blocks, board_script, "board.json"})});
  files.push_back({"board.json", board_json_mark, json::to_pretty_text(board)});
  return files;
}

}  // namespace rigproof::reports
