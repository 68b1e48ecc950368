#include "diff/symptoms.h"
#include "rigproof/support/wording.h"
#include "run/expectations.h"

namespace rigproof::run {
namespace {

std::string reason_for(const diff::RunVerdict& run, const diff::ScenarioVerdict& scenario) {
  const auto cause = scenario.findings.empty() ? scenario.trouble_cause : scenario.findings.front().cause;
  return cause ? run.causes[*cause].title : "";
}

}  // namespace

/// A line that names one scenario follows that scenario. Any other stays as it was typed, until it covers a
/// pass: it then gives way to a line for each of its scenarios that still fails.
class Expectations::Updater {
 public:
  Updater(const Expectations& list, const diff::RunVerdict& run)
      : list_(list), run_(run), replacements_(list.lines_.size()), is_replaced_(list.lines_.size()) {}

  Update update() {
    each_scenario(&Updater::mark_outdated_lines);
    each_scenario(&Updater::list_failure);
    for (std::size_t i = 0; i < list_.lines_.size(); ++i) {
      update_.text += is_replaced_[i] ? replacements_[i] : list_.lines_[i].text + list_.line_end_;
      update_.removed += is_replaced_[i] && replacements_[i].empty() ? 1 : 0;
    }
    update_.text += added_;
    return std::move(update_);
  }

 private:
  struct Listed {
    const diff::AssetVerdict& asset;
    const diff::ScenarioVerdict& scenario;
    std::vector<std::size_t> lines;
  };

  void each_scenario(void (Updater::*visit)(const Listed&)) {
    for (const diff::AssetVerdict& asset : run_.assets) {
      for (const diff::ScenarioVerdict& scenario : asset.scenarios)
        (this->*visit)({asset, scenario, list_.lines_for(asset, scenario.name)});
    }
  }

  [[nodiscard]] bool names_it(std::size_t number, const Listed& listed) const {
    const ExpectationLine& line = list_.lines_[number];
    return line.glob == glob_naming(listed.asset, listed.scenario) ||
           line.plain_text().value_or("").ends_with(":" + listed.scenario.name);
  }

  void mark_outdated_lines(const Listed& listed) {
    const bool is_skipped = listed.scenario.status == diff::Status::skipped;
    for (const std::size_t number : listed.lines) {
      const bool follows_it = (is_skipped || listed.scenario.failed()) && names_it(number, listed);
      if (listed.scenario.passed() || follows_it) is_replaced_[number] = true;
    }
  }

  void list_failure(const Listed& listed) {
    const diff::ScenarioVerdict& scenario = listed.scenario;
    const std::string glob = glob_naming(listed.asset, scenario);
    if (scenario.status == diff::Status::error && !listed.lines.empty()) {
      const ExpectationLine& entry = list_.lines_[listed.lines.front()];
      replacements_[listed.lines.front()] +=
          expectation_text(glob, entry.bounds, entry.reason) + list_.line_end_;
    }
    if (!scenario.failed()) return;
    const std::vector<diff::Symptom> symptoms = diff::symptoms_of(scenario);
    if (listed.lines.empty()) {
      added_ += expectation_text(glob, symptoms, reason_for(run_, scenario)) + list_.line_end_;
      update_.added.push_back(expectation_text(glob, symptoms, {}));
      return;
    }
    const std::size_t number = listed.lines.front();
    const ExpectationLine& entry = list_.lines_[number];
    const bool is_own = names_it(number, listed);
    const auto excess =
        entry.bounds.empty() ? std::vector<std::string>() : diff::beyond(entry.bounds, symptoms);
    const bool is_tighter = entry.bounds.empty() || !diff::beyond(symptoms, entry.bounds).empty();
    if (!excess.empty()) {
      update_.loosened.push_back(glob + ": " + join(excess, ", "));
    } else if (!is_replaced_[number]) {
      return;
    } else if (is_tighter) {
      ++update_.tightened;
    } else if (is_own) {
      // Jitter must not show in a diff.
      replacements_[number] += entry.text + list_.line_end_;
      return;
    }
    // An entry that gives more of the path serves runs on other folders too.
    const bool keeps_glob = is_own && entry.glob.ends_with(glob);
    (is_replaced_[number] ? replacements_[number] : added_) +=
        expectation_text(keeps_glob ? entry.glob : glob, symptoms, entry.reason) + list_.line_end_;
  }

  const Expectations& list_;
  const diff::RunVerdict& run_;
  std::vector<std::string> replacements_;
  std::vector<bool> is_replaced_;
  std::string added_;
  Update update_;
};

Expectations::Update Expectations::updated(const diff::RunVerdict& run) const {
  return Updater(*this, run).update();
}

}  // namespace rigproof::run
