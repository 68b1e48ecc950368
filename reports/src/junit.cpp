#include "caveats.h"
#include "phrases.h"
#include "reports/documents.h"
#include "rigproof/support/wording.h"
#include "xml_text.h"

namespace rigproof::reports {
namespace {

pugi::xml_node add_counted(pugi::xml_node parent, const char* tag, std::string_view name,
                           const diff::Summary& summary) {
  pugi::xml_node element = add_element(parent, tag);
  add_attribute(element, "name", name);
  const auto failures = summary.failed + summary.unexpected_passes;
  element.append_attribute("tests") =
      summary.passed + failures + summary.errors + summary.expected + summary.skipped;
  element.append_attribute("failures") = failures;
  element.append_attribute("errors") = summary.errors;
  return element;
}

void add_outcome(pugi::xml_node test, const diff::ScenarioVerdict& scenario) {
  if (scenario.status == diff::Status::pass) return;
  std::vector<std::string> lines;
  for (const diff::Finding& finding : scenario.findings) lines.push_back(join(account_of(finding), "\n"));
  lines.push_back(scenario.reproduce);
  const bool expected = scenario.status == diff::Status::expected;
  const char* tag = expected || scenario.status == diff::Status::skipped ? "skipped"
                    : scenario.status == diff::Status::error             ? "error"
                                                                         : "failure";
  add_attribute(add_element(test, tag, join(lines, "\n\n")), "message",
                (expected ? "known failure: " + scenario.reason + ": " : "") + gist_of(scenario));
  if (!scenario.standard_error.empty()) add_element(test, "system-err", scenario.standard_error);
}

void add_suite(pugi::xml_node suites, const diff::RunVerdict& run, const diff::AssetVerdict& asset) {
  const diff::RunVerdict alone{.tolerance = run.tolerance,
                               .required = run.required,
                               .position_tolerance = run.position_tolerance,
                               .without = run.without,
                               .ignored = run.ignored,
                               .judge = run.judge,
                               .waived = run.waived,
                               .port_defects = run.port_defects,
                               .shard = run.shard,
                               .assets = {asset}};
  const diff::Summary summary = alone.summary();
  pugi::xml_node suite = add_counted(suites, "testsuite", asset.asset, summary);
  // Jenkins' schema allows this only here, and not on <testsuites>.
  suite.append_attribute("skipped") = summary.expected + summary.skipped;
  const auto add_test = [&](std::string_view name) {
    const pugi::xml_node test = add_element(suite, "testcase");
    add_attribute(test, "classname", asset.asset);
    add_attribute(test, "name", name);
    return test;
  };
  if (!asset.error.empty())
    add_attribute(add_element(add_test(asset.asset), "error"), "message", asset.error);
  for (const diff::ScenarioVerdict& scenario : asset.scenarios)
    add_outcome(add_test(scenario.name), scenario);
  std::vector<std::string> remarks = caveats(alone);
  if (not_compared(alone).empty()) remarks.emplace_back(nothing_left_out);
  for (const ReferenceUse& use : references_used(alone)) remarks.push_back("Reference: " + use.reference);
  for (std::string& remark : remarks_on(asset)) remarks.push_back(std::move(remark));
  add_element(suite, "system-out", join(remarks, "\n"));
}

}  // namespace

std::string junit_report(const diff::RunVerdict& run) {
  pugi::xml_document document;
  const pugi::xml_node suites = add_counted(document, "testsuites", "rigproof", run.summary());
  for (const diff::AssetVerdict& asset : run.assets) add_suite(suites, run, asset);
  return xml_text(junit_document.mark, suites);
}

}  // namespace rigproof::reports
