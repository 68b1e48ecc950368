#pragma once

#include <optional>

#include "case_files.h"
#include "diff/difference.h"
#include "run/trials.h"

// A case is ill-conditioned where a change to its numbers as small as a port's rounding errors moves its
// trace beyond the tolerance. Two correct runtimes may then disagree.
namespace rigproof::explore {

/// The relative change that stands for the rounding errors of a port that is held to this tolerance.
double nudge_size(const diff::Tolerance& tolerance);

/// The case with each measure moved by up to `size` of itself, or of 1 if it is smaller. A negative `size`
/// gives the opposite change. With `with_time`, all steps of time are stretched by `size` too.
Case nudged(Case one, const TreeRules& rules, double size, bool with_time, std::uint64_t seed = 1);

enum class Instrument : std::uint8_t { native, reference };

struct SensitivityProbe {
  Stage& stage;
  run::TrialRunner& runner;
  const run::Settings& settings;

  /// The earliest thing in these groups that a nudge moves too far. `scenario` is `one` as it is staged.
  [[nodiscard]] std::optional<diff::Difference> first_unstable(const Case& one,
                                                               const scenarios::Scenario& scenario,
                                                               trace::Fields groups,
                                                               Instrument instrument) const;

  /// Whether each thing that the runtime under test gets wrong is one that nudges move in the reference too,
  /// and about as far.
  [[nodiscard]] bool accounts_for_errors(const Case& one, const scenarios::Scenario& scenario,
                                         trace::Fields groups) const;
};

}  // namespace rigproof::explore
