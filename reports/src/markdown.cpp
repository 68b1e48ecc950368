#include <fmt/core.h>

#include <algorithm>

#include "caveats.h"
#include "phrases.h"
#include "reports/documents.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

// GitHub refuses a job summary of more than 1 MiB.
constexpr std::size_t max_causes_listed = 30;
constexpr std::size_t max_asset_rows = 300;
constexpr std::size_t max_text_bytes = 600;

/// Text that renders as itself: no markup, link, mention, or end of a table's cell.
std::string markdown_text(std::string_view text) {
  const std::string shown =
      printable(text.substr(0, max_text_bytes)) + (text.size() > max_text_bytes ? "..." : "");
  const auto is_word = [&](std::size_t at) {
    return at < shown.size() && std::isalnum(static_cast<unsigned char>(shown[at])) != 0;
  };
  std::string escaped;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const char c = shown[i];
    const std::string_view rest = std::string_view(shown).substr(i);
    const bool starts_link =
        rest.starts_with("://") || (c == '.' && i >= 3 && shown.compare(i - 3, 3, "www") == 0);
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&amp;";
    } else if (c == '|' || c == '@' || starts_link) {
      escaped += fmt::format("&#{};", static_cast<int>(c));
    } else {
      const bool within_word = c == '_' && is_word(i - 1) && is_word(i + 1);
      const bool starts_list = i == 0 && (c == '-' || c == '+');
      if (starts_list || (!within_word && std::string_view("\\`*_[]#!~$").find(c) != std::string_view::npos))
        escaped += '\\';
      escaped += c;
    }
  }
  return escaped;
}

std::string causes_section(const diff::RunVerdict& run) {
  if (run.causes.empty()) return {};
  std::string text = "\n## Causes\n";
  for (std::size_t i = 0; i < std::min(run.causes.size(), max_causes_listed); ++i) {
    const diff::Cause& cause = run.causes[i];
    const diff::AssetVerdict& asset = run.assets[cause.example_asset];
    const diff::ScenarioVerdict& scenario = asset.scenarios[cause.example_scenario];
    text += fmt::format("\n### {}. {}\n\n{}. {}\n\nSmallest example: {}\n\n", i + 1,
                        markdown_text(cause.title), reach_of(cause), markdown_text(cause.hint),
                        markdown_text(asset.asset + ", " + scenario.name));
    if (const std::string first = precedence_of(run, cause); !first.empty()) text += "- " + first + "\n";
    text += "- id: " + markdown_text(cause.id) + "\n";
    for (const std::string& line : example_of(run, i)) text += "- " + markdown_text(line) + "\n";
    text += "- reproduce: " + markdown_text(scenario.reproduce) + "\n";
  }
  if (run.causes.size() > max_causes_listed)
    text += fmt::format("\n{} smaller causes are in report.json.\n", run.causes.size() - max_causes_listed);
  return text;
}

std::string asset_row(const diff::AssetVerdict& asset) {
  const diff::Status status = asset.status();
  std::vector<std::string> remarks = remarks_on(asset);
  const auto worst = std::find_if(asset.scenarios.begin(), asset.scenarios.end(),
                                  [&](const auto& s) { return s.status == status; });
  if (status > diff::Status::pass) {
    remarks.insert(remarks.begin(),
                   worst != asset.scenarios.end() ? worst->name + ": " + gist_of(*worst) : asset.error);
  }
  const diff::Tally tally = asset.tally();
  // A picture uses up its tolerance without having an error.
  const bool has_error = tally.values > 0 && (tally.max_error > 0 || tally.max_usage == 0);
  return fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", markdown_text(asset.asset), name_of(status),
                     asset.scenarios.size(), with_commas(tally.values), with_commas(tally.events),
                     has_error ? fmt::format("{:.2g}", tally.max_error) : "-",
                     markdown_text(join(remarks, "; ")));
}

std::string assets_section(const diff::RunVerdict& run) {
  std::vector<const diff::AssetVerdict*> assets;
  assets.reserve(run.assets.size());
  for (const diff::AssetVerdict& asset : run.assets) assets.push_back(&asset);
  std::stable_sort(assets.begin(), assets.end(),
                   [](const auto* a, const auto* b) { return a->status() > b->status(); });
  std::string text =
      "\n## Assets\n\n| asset | status | scenarios | values | events | worst error | remarks |\n"
      "| --- | --- | --: | --: | --: | --: | --- |\n";
  for (std::size_t i = 0; i < std::min(assets.size(), max_asset_rows); ++i) text += asset_row(*assets[i]);
  if (assets.size() > max_asset_rows)
    text += fmt::format("\n{} more assets are in report.json.\n", assets.size() - max_asset_rows);
  return text;
}

std::string references_section(const diff::RunVerdict& run) {
  std::string rows;
  for (const ReferenceUse& use : references_used(run)) {
    rows += fmt::format("| {} | {} | {} | {} |\n", markdown_text(use.format), markdown_text(use.reference),
                        use.is_independent ? "yes" : "no", with_commas(use.compared));
  }
  if (rows.empty()) return {};
  return "\n## References\n\n| format | reference | independent | scenarios compared |\n| --- | --- | --- | "
         "--: |\n" +
         rows;
}

std::string features_section(const diff::RunVerdict& run) {
  if (run.features.empty()) return {};
  std::string text =
      "\n## Features\n\n| format | feature | status | passed | failed | inconclusive | refused |\n"
      "| --- | --- | --- | --: | --: | --: | --: |\n";
  for (const diff::FeatureRow& row : run.features) {
    text += fmt::format("| {} | {} | {} | {} | {} | {} | {} |\n", markdown_text(row.format),
                        markdown_text(row.feature), feature_status(row), row.passed, row.failed,
                        row.inconclusive, row.refused);
  }
  return text;
}

}  // namespace

std::string markdown_report(const diff::RunVerdict& run) {
  std::string text = fmt::format("{}# rigproof: {}\n\nUnder test: {}\n\n{}.\n", markdown_document.mark,
                                 headline(run), markdown_text(run.subject), markdown_text(totals(run)));
  for (const std::string& caveat : caveats(run)) text += "\n**" + markdown_text(caveat) + "**\n";
  if (not_compared(run).empty()) text += fmt::format("\n{}\n", nothing_left_out);
  return text + causes_section(run) + references_section(run) + assets_section(run) + features_section(run);
}

}  // namespace rigproof::reports
