#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diff/verdict.h"

namespace rigproof::run {

/// One line of a list of known failures: `GLOB => BOUNDS  # REASON`. Each part may be left out.
struct ExpectationLine {
  std::string text;
  /// Empty on a comment or a blank line.
  std::string glob;
  /// How the scenarios may fail. Empty if in any way.
  std::vector<diff::Symptom> bounds;
  std::string reason;

  static ExpectationLine parse(std::string_view text);
  /// The only text that the glob matches, unless it has a wildcard.
  [[nodiscard]] std::optional<std::string> plain_text() const;
};

/// The glob for just this scenario. What a line cannot hold becomes `?`.
std::string glob_naming(const diff::AssetVerdict& asset, const diff::ScenarioVerdict& scenario);
std::string expectation_text(const std::string& glob, std::span<const diff::Symptom> bounds,
                             const std::string& reason);

}  // namespace rigproof::run
