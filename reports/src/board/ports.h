#pragma once

#include <optional>

#include "reports/board.h"

namespace rigproof::reports {

struct Port {
  std::string name;
  /// Oldest first.
  std::vector<const BoardReport*> reports;

  [[nodiscard]] const diff::RunVerdict& latest() const { return reports.back()->run; }
};

/// In the order of their first reports.
std::vector<Port> ports_of(std::span<const BoardReport> reports);

/// One format of a run, or all.
using FormatFilter = std::optional<std::string>;
std::vector<const diff::AssetVerdict*> assets_of(const diff::RunVerdict& run, const FormatFilter& format);

/// Scenarios. A known failure is a failure, and an asset that could not be read is one that was not compared.
struct Score {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t refused = 0;
  std::size_t not_compared = 0;

  [[nodiscard]] std::size_t total() const { return passed + failed + refused + not_compared; }
};
Score score_of(const diff::RunVerdict& run, const FormatFilter& format);

/// What makes a pass of this run mean less, in a word or two each: `bones only`, `float32`.
std::vector<std::string> qualifiers_of(const diff::RunVerdict& run);

}  // namespace rigproof::reports
