#include "shrinker.h"

#include <algorithm>
#include <array>

#include "explore/reduce.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "shared_passes.h"

namespace rigproof::explore {
namespace {

using diff::Finding;
using diff::Pattern;
using diff::Trouble;

/// The patterns that only describe a wrong value come and go with the numbers. The others name a cause.
bool is_plain(Pattern pattern) {
  return pattern == Pattern::logic || pattern == Pattern::sign || pattern == Pattern::missing;
}

/// Whether its cause is named after its first suspect.
bool is_named(const Finding& finding) {
  const Pattern pattern = finding.pattern;
  return !finding.suspects.empty() &&
         (is_plain(pattern) || pattern == Pattern::defect || pattern == Pattern::choice ||
          (pattern == Pattern::lag && finding.is_ranked));
}

bool keeps_suspect(const Finding& wanted, const Finding& other) {
  return !is_named(wanted) ||
         std::ranges::count(other.suspects, wanted.suspects.front().feature, &diff::Suspect::feature) > 0;
}

bool is_alike(const Finding& wanted, const Finding& other) {
  const diff::Subject& thing = wanted.origin.subject;
  const diff::Subject& other_thing = other.origin.subject;
  // Among fewer slots, a wrong order shows at another one.
  const bool same_thing =
      wanted.origin.group == other.origin.group && thing.kind == other_thing.kind &&
      (thing.kind == "order" || (thing.name == other_thing.name && thing.part == other_thing.part));
  const bool same_way =
      wanted.event_fault == other.event_fault &&
      (wanted.pattern == other.pattern || (is_plain(wanted.pattern) && is_plain(other.pattern)));
  return same_thing && same_way && keeps_suspect(wanted, other);
}

/// The words of a message, without those that change as a case shrinks: numbers and paths.
std::string gist_of_message(std::string_view message) {
  std::string gist;
  while (!message.empty()) {
    const std::string_view word = message.substr(0, message.find(' '));
    if (word.find_first_of("0123456789/") == std::string_view::npos) gist += word;
    message.remove_prefix(std::min(word.size() + 1, message.size()));
  }
  return gist;
}

class FailureShrinker {
 public:
  FailureShrinker(const Divergence& divergence, const SensitivityProbe& probe)
      : divergence_(divergence), probe_(probe) {}

  std::optional<Shrinking> run(Case start, const std::function<void(const Case&)>& progress) {
    if (!calibrate(start)) return std::nullopt;
    if (divergence_.finding) {
      Case cut = start;
      end_after_frame(cut, divergence_.verdict.findings[*divergence_.finding].origin.frame);
      if (test(cut) == Answer::keep) start = std::move(cut);
    }
    result_.smallest = reduce(std::move(start), probe_.stage.kit, [&](const Case& candidate) {
      const Answer answer = test(candidate);
      if (answer == Answer::keep && progress) progress(candidate);
      return answer;
    });
    if (result_.limit.empty()) result_.limit = probe_.stage.kit.limits(result_.smallest);
    return std::move(result_);
  }

 private:
  /// Notes the flaws that the case already has, which a smaller one may then have too.
  bool calibrate(const Case& start) {
    const StagedCase files(probe_.stage, start, divergence_.verdict.name);
    const diff::ScenarioVerdict verdict = probe_.runner.judge(files.scenario());
    if (!divergence_.shows_in(verdict)) return false;
    warnings_ = probe_.runner.warnings_of(files.scenario()).size();
    has_its_name_ = divergence_.is_named_by(verdict, probe_.stage.kit.format());
    has_non_finite_ = verdict.tally.non_finite > 0;
    result_.ill_conditioned = is_ill_conditioned(start, files, verdict);
    return true;
  }

  [[nodiscard]] bool is_ill_conditioned(const Case& one, const StagedCase& files,
                                        const diff::ScenarioVerdict& verdict) const {
    if (!divergence_.finding) return false;
    const auto unstable = probe_.first_unstable(one, files.scenario(), verdict.compared, Instrument::native);
    return unstable && unstable->frame <= verdict.findings.front().origin.frame;
  }

  Answer test(const Case& candidate) {
    // Each time-out is waited for in full.
    const double max_timeouts = std::max(3.0, 60 / probe_.settings.timeout_seconds);
    if (static_cast<double>(timeouts_) >= max_timeouts) {
      result_.limit = "Shrinking stopped after " + counted(timeouts_, "time-out") +
                      "; with a shorter --timeout it gets further.";
      return Answer::give_up;
    }
    ++result_.trials;
    const StagedCase files(probe_.stage, candidate, divergence_.verdict.name);
    const diff::ScenarioVerdict verdict = probe_.runner.judge(files.scenario());
    timeouts_ += verdict.trouble == Trouble::timeout ? 1 : 0;
    if (!divergence_.shows_in(verdict)) return Answer::reject;
    const bool has_its_name = divergence_.is_named_by(verdict, probe_.stage.kit.format());
    if (has_its_name_ && !has_its_name) return Answer::reject;

    // A dangling name, a NaN or a straight IK chain could keep the case failing for another reason.
    const std::size_t warnings = probe_.runner.warnings_of(files.scenario()).size();
    const bool sound = warnings <= warnings_ && (has_non_finite_ || verdict.tally.non_finite == 0) &&
                       (result_.ill_conditioned || !is_ill_conditioned(candidate, files, verdict));
    if (!sound) return Answer::reject;
    warnings_ = warnings;
    has_its_name_ = has_its_name;
    return Answer::keep;
  }

  const Divergence& divergence_;
  const SensitivityProbe& probe_;
  Shrinking result_;
  std::size_t warnings_ = 0;
  bool has_non_finite_ = false;
  /// Once a case shows the cause under its name when it is checked alone, each smaller one must.
  bool has_its_name_ = false;
  std::size_t timeouts_ = 0;
};

}  // namespace

Divergence Divergence::of_cause(const diff::ScenarioVerdict& verdict, std::size_t cause) {
  for (std::size_t i = 0; i < verdict.findings.size(); ++i) {
    if (verdict.findings[i].cause == cause) return {verdict, i};
  }
  return {verdict, std::nullopt};
}

bool Divergence::shows_in(const diff::ScenarioVerdict& other) const {
  if (other.status != diff::Status::fail) return false;
  if (!finding) {
    const bool is_worded = verdict.trouble == Trouble::refused || verdict.trouble == Trouble::unsupported;
    return other.trouble == verdict.trouble &&
           (!is_worded || gist_of_message(other.message) == gist_of_message(verdict.message));
  }
  // What a report showed first stays first.
  const auto end =
      *finding == 0 && !other.findings.empty() ? other.findings.begin() + 1 : other.findings.end();
  return std::any_of(other.findings.begin(), end,
                     [&](const Finding& found) { return is_alike(verdict.findings[*finding], found); });
}

bool Divergence::is_named_by(const diff::ScenarioVerdict& other, const run::Format& format) const {
  if (!finding || !is_named(verdict.findings[*finding])) return true;
  const Finding& wanted = verdict.findings[*finding];
  diff::RunVerdict alone{.assets = {{.format = std::string(format.info().name), .scenarios = {other}}}};
  run::explain(alone, std::array{&format});
  return std::ranges::any_of(alone.assets.front().scenarios.front().findings, [&](const Finding& found) {
    return is_alike(wanted, found) && found.suspects.front().feature == wanted.suspects.front().feature;
  });
}

void Divergence::keep_name_in(diff::ScenarioVerdict& other) const {
  if (!finding || !verdict.findings[*finding].is_ranked || !is_named(verdict.findings[*finding])) return;
  const Finding& wanted = verdict.findings[*finding];
  for (Finding& found : other.findings) {
    if (!is_alike(wanted, found)) continue;
    std::stable_partition(found.suspects.begin(), found.suspects.end(), [&](const diff::Suspect& suspect) {
      return suspect.feature == wanted.suspects.front().feature;
    });
    found.is_ranked = true;
  }
}

std::optional<Shrinking> shrink_failure(const Case& start, const Divergence& divergence,
                                        const SensitivityProbe& probe,
                                        const std::function<void(const Case&)>& progress) {
  return FailureShrinker(divergence, probe).run(start, progress);
}

}  // namespace rigproof::explore
