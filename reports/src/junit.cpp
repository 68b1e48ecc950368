#include <fmt/core.h>

#include "phrases.h"
#include "reports/documents.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

/// Safe in an attribute and between tags. XML has no way to write most control characters.
std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = std::max<std::size_t>(utf8_length(text), 1);
    const std::string_view character = text.substr(0, length);
    if (std::string_view("<>&\"'\n\t").find(character) != std::string_view::npos && length == 1) {
      escaped += fmt::format("&#{};", static_cast<int>(character[0]));
    } else {
      escaped += character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF" ? "?" : printable(character);
    }
    text.remove_prefix(length);
  }
  return escaped;
}

std::string tagged(std::string_view tag, const std::string& text) {
  return text.empty() ? "" : fmt::format("<{0}>{1}</{0}>", tag, xml_text(text));
}

std::string outcome_element(const diff::ScenarioVerdict& scenario) {
  if (scenario.status == diff::Status::pass) return {};
  std::vector<std::string> lines;
  for (const diff::Finding& finding : scenario.findings) lines.push_back(join(account_of(finding), "\n"));
  lines.push_back(scenario.reproduce);
  const bool expected = scenario.status == diff::Status::expected;
  const char* tag = expected ? "skipped" : scenario.status == diff::Status::error ? "error" : "failure";
  return fmt::format(
      "<{0} message=\"{1}\">{2}</{0}>{3}", tag,
      xml_text(expected ? "known failure: " + scenario.reason + ": " + gist_of(scenario) : gist_of(scenario)),
      xml_text(join(lines, "\n\n")), tagged("system-err", scenario.standard_error));
}

std::string count_attributes(const diff::Summary& summary) {
  return fmt::format(
      R"(tests="{}" failures="{}" errors="{}" skipped="{}")",
      summary.passed + summary.failed + summary.unexpected_passes + summary.errors + summary.expected,
      summary.failed + summary.unexpected_passes, summary.errors, summary.expected);
}

std::string suite_element(const diff::RunVerdict& run, const diff::AssetVerdict& asset) {
  const diff::RunVerdict alone{.shard = run.shard, .assets = {asset}};
  const std::string name = xml_text(asset.asset);
  std::string text = fmt::format(" <testsuite name=\"{}\" {}>\n", name, count_attributes(alone.summary()));
  if (!asset.error.empty()) {
    text += fmt::format("  <testcase classname=\"{0}\" name=\"{0}\"><error message=\"{1}\"/></testcase>\n",
                        name, xml_text(asset.error));
  }
  for (const diff::ScenarioVerdict& scenario : asset.scenarios) {
    text += fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", name,
                        xml_text(scenario.name), outcome_element(scenario));
  }
  std::vector<std::string> remarks = caveats(alone);
  for (std::string& remark : remarks_on(asset)) remarks.push_back(std::move(remark));
  if (!remarks.empty()) text += "  " + tagged("system-out", join(remarks, "\n")) + "\n";
  return text + " </testsuite>\n";
}

}  // namespace

std::string junit_report(const diff::RunVerdict& run) {
  std::string text = fmt::format("{}<testsuites name=\"rigproof\" {}>\n", junit_document.mark,
                                 count_attributes(run.summary()));
  for (const diff::AssetVerdict& asset : run.assets) text += suite_element(run, asset);
  return text + "</testsuites>\n";
}

}  // namespace rigproof::reports
