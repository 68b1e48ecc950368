#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "aim.h"
#include "diff/verdict.h"

namespace rigproof::explore {

/// What became of one generated case.
struct Outcome {
  enum class Kind : std::uint8_t { judged, ill_conditioned, unsupported, skipped, filtered_out };

  Kind kind = Kind::judged;
  Case generated;
  /// With one scenario.
  diff::AssetVerdict asset;
  /// What acts when our runtime plays all of it.
  std::vector<std::string> acted;
  /// For an ill-conditioned case: what a nudge moved.
  diff::Difference unstable;
};

/// Counts every case of a search, and keeps the verdicts of a bounded number.
class Ledger {
 public:
  explicit Ledger(const CaseKit& kit);

  /// Cases come in order. Returns the verdict if the report will list it.
  const diff::AssetVerdict* add(Outcome outcome);

  [[nodiscard]] std::size_t failures() const { return failures_; }
  /// Moves the verdicts and counts into `run`, with sentences on coverage and on what was not judged.
  void close(diff::RunVerdict& run, const std::map<std::string_view, std::string>& lacking,
             const Words& avoided);
  /// Adds an error to `run` if too few of the cases were compared for a pass to mean anything.
  void require_enough_compared(diff::RunVerdict& run) const;

 private:
  bool admit_failure(diff::ScenarioVerdict& verdict);
  void add_unlisted(const diff::ScenarioVerdict& verdict);
  [[nodiscard]] std::vector<std::string> compared_features(const diff::ScenarioVerdict& verdict) const;
  void describe_coverage(diff::RunVerdict& run, const Words& lacking) const;
  void describe_set_aside(diff::RunVerdict& run,
                          const std::map<std::string_view, std::string>& lacking) const;

  const CaseKit& kit_;
  PairSet covered_;
  std::vector<diff::AssetVerdict> listed_;
  diff::Unlisted unlisted_;
  std::size_t cases_ = 0;
  std::size_t compared_ = 0;
  std::size_t passes_ = 0;
  std::size_t failures_ = 0;
  std::size_t listed_failures_ = 0;
  std::size_t replay_bytes_ = 0;
  std::map<std::string, std::size_t> failures_by_look_;

  std::size_t unsupported_ = 0;
  std::string first_unsupported_;
  std::size_t ill_conditioned_ = 0;
  std::size_t ill_and_diverged_ = 0;
  json::Array ill_examples_;
};

}  // namespace rigproof::explore
