#include "reports/terminal.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "caveats.h"
#include "common/shell.h"
#include "phrases.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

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

std::string cause_title(const diff::Cause& cause, std::size_t index, const TerminalStyle& style) {
  return fmt::format("{}: {}\n",
                     inked(fmt::format("Cause {}. {}", index + 1, printable(cause.title)), Ink::bold, style),
                     reach_of(cause));
}

std::string example_lines(const diff::RunVerdict& run, std::size_t index, const TerminalStyle& style) {
  const diff::Cause& cause = run.causes[index];
  const diff::AssetVerdict& asset = run.assets[cause.example_asset];
  const diff::ScenarioVerdict& scenario = asset.scenarios[cause.example_scenario];
  std::string text =
      indented(cause.hint) + indented(printable("smallest example: " + asset.asset + ", " + scenario.name));
  for (const std::string& line : example_of(run, index)) text += indented(printable(line), "         ");
  return text + (scenario.trouble_cause == index ? error_output_lines(scenario) : "") +
         command_line(scenario, style);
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

}  // namespace

std::string asset_lines(const diff::AssetVerdict& asset, const TerminalStyle& style) {
  const diff::Status status = asset.status();
  const trace::Fields unseen = unseen_groups(asset);
  const bool in_part = status == diff::Status::pass && !unseen.empty();
  std::string text = (in_part ? inked("pass*", Ink::yellow, style) : status_word(status, style)) + "  " +
                     printable(asset.asset);
  if (!asset.error.empty()) return text + "\n" + indented(asset.error);

  const diff::Tally tally = asset.tally();
  text += "  " +
          inked(fmt::format("{}; {}, {}, {}", scenario_counts(asset), counted(tally.values, "value"),
                            counted(tally.events, "event"), worst_error(tally)),
                Ink::dim, style) +
          (unseen.empty() ? "" : "; not compared: " + printable(join(unseen, ", "))) + "\n";
  for (const diff::Status shown : {diff::Status::error, diff::Status::fail, diff::Status::unexpected_pass}) {
    const auto first = std::find_if(asset.scenarios.begin(), asset.scenarios.end(),
                                    [&](const auto& s) { return s.status == shown; });
    if (first == asset.scenarios.end()) continue;
    text += indented(printable(first->name + ": " + gist_of(*first)));
    if (!first->message.empty()) text += error_output_lines(*first);
    text += command_line(*first, style);
  }
  for (const std::string& remark : remarks_on(asset)) text += indented(printable(remark));
  return text;
}

std::string closing_lines(const diff::RunVerdict& run, const TerminalStyle& style) {
  constexpr std::size_t max_in_full = 10;
  constexpr std::size_t max_listed = 40;
  std::string text;
  bool brief = false;
  for (std::size_t i = 0; i < run.causes.size() && run.causes[i].failures > 0; ++i) {
    const diff::Cause& cause = run.causes[i];
    if (i == max_listed) {
      text += "The smaller causes are in the reports.\n";
      break;
    }
    if (!brief && (i == max_in_full || cause.kind == name_of(diff::Trouble::unsupported))) {
      brief = true;
      text += "\n";
    }
    text += brief ? cause_title(cause, i, style)
                  : "\n" + cause_title(cause, i, style) + example_lines(run, i, style);
  }
  // With flags in a file, a run in the wrong folder tests our runtime in place of the port.
  text += "\nUnder test: " + printable(run.subject) + "\n" + feature_lines(run);
  for (const std::string& caveat : caveats(run)) text += inked(printable(caveat), Ink::yellow, style) + "\n";
  const Ink ink = run.summary().exit_status() == 0 ? Ink::green : Ink::red;
  return text + printable(totals(run)) + "\n" + inked(headline(run), ink, style) + "\n";
}

}  // namespace rigproof::reports
