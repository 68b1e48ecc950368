#include "reports/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "caveats.h"
#include "common/shell.h"
#include "phrases.h"
#include "rigproof/support/listing.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

/// Of causes in full, and of the lines of each list.
constexpr std::size_t max_shown = 10;

enum class Ink { red = 31, green = 32, yellow = 33, bold = 1, dim = 2 };

std::string inked(const std::string& text, Ink ink, const TerminalStyle& style) {
  return style.color ? fmt::format("\x1B[{}m{}\x1B[0m", static_cast<int>(ink), text) : text;
}

std::string status_word(diff::Status status, const TerminalStyle& style) {
  static const std::map<diff::Status, std::pair<const char*, Ink>> looks{
      {diff::Status::skipped, {"skip ", Ink::yellow}},  {diff::Status::pass, {"pass ", Ink::green}},
      {diff::Status::expected, {"known", Ink::yellow}}, {diff::Status::unexpected_pass, {"XPASS", Ink::red}},
      {diff::Status::fail, {"FAIL ", Ink::red}},        {diff::Status::error, {"ERROR", Ink::red}}};
  return inked(looks.at(status).first, looks.at(status).second, style);
}

/// Each line of `text` behind `prefix`, with control characters made harmless.
std::string indented(std::string_view text, std::string_view prefix = "       ") {
  std::string lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    lines.append(prefix).append(printable(line)).append("\n");
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

std::string last_lines(std::string text, std::size_t count) {
  while (text.ends_with('\n')) text.pop_back();
  std::size_t start = text.size();
  for (; count > 0 && start != std::string::npos; --count)
    start = start > 0 ? text.rfind('\n', start - 1) : std::string::npos;
  return text.substr(start + 1);
}

std::string error_output_lines(const diff::ScenarioVerdict& scenario) {
  constexpr std::size_t shown = 8;
  return indented(last_lines(scenario.standard_error, shown), "       stderr| ");
}

std::string command_line(const diff::ScenarioVerdict& scenario, const TerminalStyle& style) {
  if (scenario.reproduce.empty()) return {};
  return indented(shell_quoted(style.program) + scenario.reproduce.substr(scenario.reproduce.find(' ')),
                  "       $ ");
}

std::string scenario_counts(const diff::AssetVerdict& asset) {
  std::string words = counted(asset.scenarios.size(), "scenario");
  for (const auto& [status, word] : {std::pair{diff::Status::fail, "failed"},
                                     {diff::Status::error, "not judged"},
                                     {diff::Status::unexpected_pass, "passed unexpectedly"},
                                     {diff::Status::expected, "failed as expected"},
                                     {diff::Status::skipped, "skipped"}}) {
    const diff::Status wanted = status;
    const auto count = std::count_if(asset.scenarios.begin(), asset.scenarios.end(),
                                     [&](const auto& s) { return s.status == wanted; });
    if (count > 0) words += fmt::format(", {} {}", count, word);
  }
  return words;
}

/// In brief it has no hint and no account of its example.
std::string lines_of_cause(const diff::RunVerdict& run, std::size_t index, bool in_brief,
                           const TerminalStyle& style) {
  const diff::Cause& cause = run.causes[index];
  const diff::AssetVerdict& asset = run.assets[cause.example_asset];
  const diff::ScenarioVerdict& scenario = asset.scenarios[cause.example_scenario];
  std::string text = fmt::format(
      "{}: {}\n", inked(fmt::format("Cause {}. {}", index + 1, printable(cause.title)), Ink::bold, style),
      reach_of(cause));
  text += indented(precedence_of(run, cause));
  if (in_brief) return text + command_line(scenario, style);
  text += indented(cause.hint) + indented(printable("id: " + cause.id)) +
          indented(printable("smallest example: " + asset.asset + ", " + scenario.name));
  for (const std::string& line : example_of(run, index)) text += indented(printable(line), "         ");
  return text + (scenario.trouble_cause == index ? error_output_lines(scenario) : "") +
         command_line(scenario, style);
}

/// Each cause ends with an empty line.
std::string cause_lines(const diff::RunVerdict& run, const TerminalStyle& style) {
  std::string text;
  std::size_t in_full = 0;
  for (std::size_t i = 0; i < run.causes.size() && run.causes[i].failures > 0; ++i) {
    const diff::Cause& cause = run.causes[i];
    const bool in_brief =
        in_full == max_shown || !cause.after.empty() || cause.kind == name_of(diff::Trouble::unsupported);
    in_full += in_brief ? 0 : 1;
    text += lines_of_cause(run, i, in_brief, style) + "\n";
  }
  return text;
}

std::string asset_heading(const diff::AssetVerdict& asset, const TerminalStyle& style) {
  const diff::Status status = asset.status();
  const trace::Fields unseen = unseen_groups(asset);
  const bool in_part = status == diff::Status::pass && !unseen.empty();
  std::string text = (in_part ? inked("pass*", Ink::yellow, style) : status_word(status, style)) + "  " +
                     printable(asset.asset);
  if (!asset.error.empty()) return text + "\n" + indented(asset.error);
  const diff::Tally tally = asset.tally();
  return text + "  " +
         inked(fmt::format("{}; {}, {}, {}", scenario_counts(asset), counted(tally.values, "value"),
                           counted(tally.events, "event"), worst_error(tally)),
               Ink::dim, style) +
         (unseen.empty() ? "" : "; not compared: " + printable(join(unseen, ", "))) + "\n";
}

/// The first scenario of each status that calls for action. Unless `with_failures`, not one that a cause
/// tells all about.
std::string scenario_lines(const diff::AssetVerdict& asset, bool with_failures, const TerminalStyle& style) {
  std::string text;
  for (const diff::Status shown : {diff::Status::error, diff::Status::fail, diff::Status::unexpected_pass}) {
    const auto first = std::ranges::find_if(asset.scenarios, [&](const auto& s) {
      return s.status == shown &&
             (with_failures || shown != diff::Status::fail || !s.worse_than_listed.empty());
    });
    if (first == asset.scenarios.end()) continue;
    text += indented(printable(first->name + ": " + gist_of(*first)));
    if (!first->message.empty()) text += error_output_lines(*first);
    text += command_line(*first, style);
  }
  return text;
}

std::string remark_lines(const diff::AssetVerdict& asset) {
  std::string text;
  for (const std::string& remark : remarks_on(asset)) text += indented(printable(remark));
  return text;
}

std::string first_entries(const std::vector<std::string>& entries, std::string_view noun) {
  const std::size_t shown = std::min(entries.size(), max_shown);
  std::string text = join(std::span(entries).first(shown), "");
  if (shown == entries.size()) return text;
  return text + indented(fmt::format("and {} (--verbose lists all)", counted(entries.size() - shown, noun)));
}

/// "97 assets passed, 3 of them in part (not compared: boxes); 2 assets failed as expected".
std::string count_line(const diff::RunVerdict& run, const TerminalStyle& style) {
  std::map<diff::Status, std::size_t> counts;
  std::size_t in_part = 0;
  std::set<std::string> unseen;
  for (const diff::AssetVerdict& asset : run.assets) {
    ++counts[asset.status()];
    const trace::Fields groups =
        asset.status() == diff::Status::pass ? unseen_groups(asset) : trace::Fields();
    in_part += groups.empty() ? 0 : 1;
    unseen.insert(groups.begin(), groups.end());
  }
  const std::string but =
      in_part == 0 ? ""
                   : fmt::format(", {} of them only in part; not compared: {}", with_commas(in_part),
                                 printable(join(std::vector(unseen.begin(), unseen.end()), ", ")));
  std::string text;
  for (const auto& [status, words] : {std::pair{diff::Status::expected, std::string(" failed as expected")},
                                      {diff::Status::skipped, " skipped"},
                                      {diff::Status::pass, " passed" + but}}) {
    if (counts[status] > 0)
      text += status_word(status, style) + "  " + counted(counts[status], "asset") + words + "\n";
  }
  return text;
}

/// Each remark once, with the assets that it holds for. Warnings come first.
std::string digest_of_remarks(const diff::RunVerdict& run) {
  std::map<std::pair<bool, std::string>, std::vector<std::string>> assets_by_remark;
  std::set<std::string> defects;
  for (const diff::AssetVerdict& asset : run.assets) {
    std::ranges::copy(defects_met(asset), std::inserter(defects, defects.end()));
    for (const std::string& remark : remarks_on(asset)) {
      if (!remark.starts_with("note: it meets a known defect"))
        assets_by_remark[{!remark.starts_with("warning"), remark}].push_back(asset.asset);
    }
  }
  std::vector<std::string> entries;
  entries.reserve(assets_by_remark.size());
  for (const auto& [remark, assets] : assets_by_remark)
    entries.push_back(indented(printable(first_few(assets, 2) + ": " + remark.second)));
  std::string text = first_entries(entries, "further remark");
  if (defects.empty()) return text;
  return text + indented("note: some assets meet a known defect of the reference: " +
                         first_few(std::vector(defects.begin(), defects.end()), 5));
}

std::string digest_of_assets(const diff::RunVerdict& run, const TerminalStyle& style) {
  if (run.assets.size() == 1) {
    const diff::AssetVerdict& asset = run.assets.front();
    return asset_heading(asset, style) + scenario_lines(asset, false, style) + remark_lines(asset);
  }
  // What no cause tells of must not be crowded out by what one does.
  std::vector<std::string> pressing;
  std::vector<std::string> failing;
  for (const diff::AssetVerdict& asset : run.assets) {
    if (asset.status() <= diff::Status::expected) continue;
    const std::string details = scenario_lines(asset, false, style);
    (details.empty() && asset.error.empty() ? failing : pressing)
        .push_back(asset_heading(asset, style) + details);
  }
  return first_entries(pressing, "further asset") + first_entries(failing, "further failing asset") +
         count_line(run, style) + digest_of_remarks(run);
}

std::string feature_lines(const diff::RunVerdict& run) {
  std::map<std::string, std::map<std::string, std::vector<std::string>>> by_format;
  for (const diff::FeatureRow& row : run.features)
    by_format[row.format][feature_status(row)].push_back(row.feature);
  std::string text;
  for (const auto& [format, by_status] : by_format) {
    std::vector<std::string> parts;
    for (const auto& [status, names] : by_status) {
      constexpr std::size_t max_named = 8;
      const bool named = status != "passed" && names.size() <= max_named;
      parts.push_back(
          fmt::format("{} {}{}", names.size(), status, named ? " (" + join(names, ", ") + ")" : ""));
    }
    text += fmt::format("Features of {}: {}\n", format, join(parts, ", "));
  }
  return text;
}

std::string total_lines(const diff::RunVerdict& run, const TerminalStyle& style) {
  // With flags in a file, a run in the wrong folder tests our runtime in place of the port.
  std::string text = "Under test: " + printable(run.subject) + "\n" + feature_lines(run);
  for (const std::string& caveat : caveats(run)) text += inked(printable(caveat), Ink::yellow, style) + "\n";
  if (not_compared(run).empty()) text += std::string(nothing_left_out) + "\n";
  const Ink ink = run.summary().exit_status() == 0 ? Ink::green : Ink::red;
  return text + printable(totals(run)) + "\n" + inked(headline(run), ink, style) + "\n";
}

}  // namespace

std::string asset_lines(const diff::AssetVerdict& asset, const TerminalStyle& style) {
  const std::string heading = asset_heading(asset, style);
  return asset.error.empty() ? heading + scenario_lines(asset, true, style) + remark_lines(asset) : heading;
}

std::string closing_lines(const diff::RunVerdict& run, const TerminalStyle& style) {
  return "\n" + cause_lines(run, style) + total_lines(run, style);
}

std::string brief_lines(const diff::RunVerdict& run, const TerminalStyle& style) {
  return cause_lines(run, style) + digest_of_assets(run, style) + "\n" + total_lines(run, style);
}

}  // namespace rigproof::reports
