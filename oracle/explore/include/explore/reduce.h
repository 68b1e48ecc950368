#pragma once

#include <functional>

#include "explore/case_kit.h"

namespace rigproof::explore {

enum class Answer : std::uint8_t {
  keep,
  reject,
  /// Rejects the candidate, and ends the search.
  give_up,
};

/// Says whether a candidate still shows what is wanted. It is never asked about one candidate twice.
using Predicate = std::function<Answer(const Case&)>;

/// Applies the kit's edits and the shared ones for as long as the predicate keeps any of them. Unless it
/// gives up, no single edit of the result is kept.
Case reduce(Case start, const CaseKit& kit, const Predicate& predicate);

}  // namespace rigproof::explore
