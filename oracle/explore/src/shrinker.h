#pragma once

#include <optional>
#include <string>

#include "sensitivity.h"

// Shrinking one failure, with "the same divergence" as the predicate.
namespace rigproof::explore {

/// What must remain: one finding of a verdict, or its trouble.
struct Divergence {
  diff::ScenarioVerdict verdict;
  /// Unset for the trouble.
  std::optional<std::size_t> finding;

  /// The part of an explained verdict that has this cause.
  static Divergence of_cause(const diff::ScenarioVerdict& verdict, std::size_t cause);

  /// Whether another verdict shows it too: the same thing goes wrong in the same way, with the same suspect.
  [[nodiscard]] bool shows_in(const diff::ScenarioVerdict& other) const;
  /// Whether a check of that scenario alone would give its cause the same name.
  [[nodiscard]] bool is_named_by(const diff::ScenarioVerdict& other, const run::Format& format) const;
  /// Gives it the name that the whole run found, which had more to go by than one small case.
  void keep_name_in(diff::ScenarioVerdict& other) const;
};

struct Shrinking {
  Case smallest;
  std::size_t trials = 0;
  /// Why it may not be the smallest. Empty if no edit is left.
  std::string limit;
  /// The failure was already ill-conditioned, so a correct runtime may show it too.
  bool ill_conditioned = false;
};

/// Unset if `start` itself does not show the divergence. `progress` is told of each smaller case.
std::optional<Shrinking> shrink_failure(const Case& start, const Divergence& divergence,
                                        const SensitivityProbe& probe,
                                        const std::function<void(const Case&)>& progress = {});

}  // namespace rigproof::explore
