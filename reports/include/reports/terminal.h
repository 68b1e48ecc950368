#pragma once

#include <string>

#include "diff/verdict.h"

namespace rigproof::reports {

struct TerminalStyle {
  bool color = false;
  /// How the user called rigproof, so that a printed command can be pasted.
  std::string program = "rigproof";
};

/// A line for the asset, and below it its first divergence and what limits the check.
std::string asset_lines(const diff::AssetVerdict& asset, const TerminalStyle& style);

/// The causes, what was not compared, and the totals.
std::string closing_lines(const diff::RunVerdict& run, const TerminalStyle& style);

}  // namespace rigproof::reports
