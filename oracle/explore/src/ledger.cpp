#include "ledger.h"

#include <fmt/core.h>

#include <algorithm>

#include "rigproof/support/wording.h"
#include "trace/groups.h"

namespace rigproof::explore {
namespace {

// The ranking of suspects needs passes as well as failures.
constexpr std::size_t max_listed_passes = 1000;
constexpr std::size_t max_listed_failures = 500;
/// Past that limit, a rare cause must still find room.
constexpr std::size_t listed_per_look = 3;
constexpr std::size_t max_listed_looks = 500;
constexpr std::size_t max_replay_bytes = std::size_t{16} << 20;
constexpr std::size_t max_ill_examples = 100;

/// Failures of different causes seldom share this.
std::string look_of(const diff::ScenarioVerdict& verdict) {
  std::string look = fmt::format("{} {}", name_of(verdict.status), name_of(verdict.trouble));
  if (verdict.findings.empty()) return look;
  const diff::Finding& first = verdict.findings.front();
  return look + fmt::format(" {} {} {} {}", first.origin.group, name_of(first.pattern),
                            name_of(first.event_fault),
                            first.suspects.empty() ? "" : first.suspects.front().feature);
}

}  // namespace

Ledger::Ledger(const CaseKit& kit) : kit_(kit), covered_(kit.features()) {}

const diff::AssetVerdict* Ledger::add(Outcome outcome) {
  if (outcome.kind == Outcome::Kind::filtered_out) return nullptr;
  diff::ScenarioVerdict& verdict = outcome.asset.scenarios.front();
  ++cases_;
  if (outcome.kind == Outcome::Kind::unsupported) {
    if (unsupported_++ == 0) first_unsupported_ = verdict.message;
    return nullptr;
  }
  if (outcome.kind == Outcome::Kind::skipped) {
    add_unlisted(verdict);
    return nullptr;
  }
  if (outcome.kind == Outcome::Kind::ill_conditioned) {
    ill_and_diverged_ += verdict.findings.empty() ? 0 : 1;
    if (ill_conditioned_++ >= max_ill_examples) return nullptr;
    ill_examples_.emplace_back(json::Object{{"case", verdict.name},
                                            {"frame", outcome.unstable.frame},
                                            {"kind", outcome.unstable.subject.kind},
                                            {"name", outcome.unstable.subject.name},
                                            {"diverged", !verdict.findings.empty()}});
    return nullptr;
  }
  const bool is_judged = verdict.status != diff::Status::error;
  compared_ += is_judged ? 1 : 0;
  if (is_judged && verdict.trouble == diff::Trouble::none) covered_.add(compared_features(verdict));
  if (verdict.status == diff::Status::pass ? passes_++ < max_listed_passes : admit_failure(verdict))
    return &listed_.emplace_back(std::move(outcome.asset));
  add_unlisted(verdict);
  return nullptr;
}

bool Ledger::admit_failure(diff::ScenarioVerdict& verdict) {
  ++failures_;
  const std::string look = look_of(verdict);
  const bool has_room = failures_by_look_.size() < max_listed_looks || failures_by_look_.contains(look);
  const bool is_rare = has_room && failures_by_look_[look]++ < listed_per_look;
  if (!is_rare && listed_failures_ >= max_listed_failures) return false;
  ++listed_failures_;
  if (replay_bytes_ > (is_rare ? 2 : 1) * max_replay_bytes) std::string().swap(verdict.replay);
  replay_bytes_ += verdict.replay.size();
  return true;
}

void Ledger::add_unlisted(const diff::ScenarioVerdict& verdict) {
  ++unlisted_.summary.assets;
  unlisted_.summary.add(verdict);
  if (verdict.status != diff::Status::pass) return;
  for (const std::string& feature : compared_features(verdict)) ++unlisted_.passes_by_feature[feature];
}

std::vector<std::string> Ledger::compared_features(const diff::ScenarioVerdict& verdict) const {
  std::vector<std::string> features;
  for (const diff::Feature& feature : kit_.format().info().features) {
    const bool shows = feature.group.empty() || trace::contains(verdict.compared, feature.group);
    if (shows && trace::contains(verdict.features, feature.name)) features.emplace_back(feature.name);
  }
  return features;
}

void Ledger::describe_coverage(diff::RunVerdict& run, const Words& lacking) const {
  const std::vector<std::string_view> features = kit_.features();
  const std::size_t pairs = features.size() * (features.size() - 1) / 2;
  const auto missing = covered_.missing({});
  const std::size_t unreachable = missing.size() - covered_.missing(lacking).size();
  json::Array uncovered;
  for (const auto& [one, other] : missing) uncovered.emplace_back(json::Array{one, other});
  run.search["pairs"] =
      json::Object{{"total", pairs}, {"covered", pairs - missing.size()}, {"uncovered", uncovered}};
  run.remarks.push_back(fmt::format(
      "Feature pairs: {} of {} acted together in a compared case{}.", with_commas(pairs - missing.size()),
      with_commas(pairs),
      unreachable > 0 ? "; " + with_commas(unreachable) + " of the others need what the port lacks" : ""));

  std::vector<std::string> never;
  for (const diff::Feature& feature : kit_.format().info().features) {
    if (std::find(features.begin(), features.end(), feature.name) == features.end())
      never.emplace_back(feature.name);
  }
  run.search["not_generated"] = never;
  if (!never.empty()) run.remarks.push_back("The generator does not aim at: " + join(never, ", ") + ".");
}

void Ledger::describe_set_aside(diff::RunVerdict& run,
                                const std::map<std::string_view, std::string>& lacking) const {
  run.search["ill_conditioned"] = ill_conditioned_;
  run.search["ill_conditioned_diverged"] = ill_and_diverged_;
  run.search["ill_conditioned_examples"] = ill_examples_;
  run.search["unsupported"] = unsupported_;
  json::Value& avoided = run.search["avoided"] = json::Object{};
  std::vector<std::string> names;
  for (const auto& [feature, words] : lacking) {
    avoided[feature] = words;
    names.emplace_back(feature);
  }
  if (ill_conditioned_ > 0) {
    run.remarks.push_back(fmt::format(
        "{} ({:.2f}%) neither passed nor failed: ill-conditioned, so that rounding errors alone exceed the "
        "tolerance. The two sides differed in {}.",
        counted(ill_conditioned_, "case"), 100 * double(ill_conditioned_) / double(cases_),
        with_commas(ill_and_diverged_)));
  }
  if (unsupported_ > 0) {
    run.remarks.push_back(fmt::format("{} not compared: unsupported (the first time, {}).",
                                      counted(unsupported_, "case"), first_unsupported_));
  }
  if (!names.empty())
    run.remarks.push_back("The search then avoided what the port lacks: " + join(names, ", ") + ".");
}

void Ledger::close(diff::RunVerdict& run, const std::map<std::string_view, std::string>& lacking,
                   const Words& avoided) {
  run.search["cases"] = cases_;
  run.search["compared"] = compared_;
  describe_set_aside(run, lacking);
  describe_coverage(run, avoided);
  if (passes_ > max_listed_passes) {
    run.remarks.push_back(fmt::format("The totals count every pass, but only the first {} are listed.",
                                      with_commas(max_listed_passes)));
  }
  if (failures_ > listed_failures_) {
    run.remarks.push_back(fmt::format("All {} are saved, but only {} are listed and grouped into causes.",
                                      counted(failures_, "failure"), with_commas(listed_failures_)));
  }
  run.assets = std::move(listed_);
  run.unlisted = std::move(unlisted_);
}

void Ledger::require_enough_compared(diff::RunVerdict& run) const {
  // A partial port declines many cases before the search has learnt what it lacks.
  const bool is_enough = compared_ > 0 && compared_ * 4 >= cases_;
  if (is_enough || run.summary().errors > 0) return;
  const std::string why = cases_ == 0 ? "The search compared nothing: no case matches --filter."
                          : compared_ == 0
                              ? "The search compared nothing: each case was set aside."
                              : fmt::format(
                                    "The search compared only {} of {}, and a verdict needs a quarter. Say "
                                    "what the port lacks with --without, or raise --count.",
                                    with_commas(compared_), counted(cases_, "case"));
  run.assets.push_back({.asset = "the search", .error = why});
  run.remarks.push_back(why);
}

}  // namespace rigproof::explore
