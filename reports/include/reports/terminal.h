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

/// The causes, what was not compared, and the totals. For a run whose assets have been listed.
std::string closing_lines(const diff::RunVerdict& run, const TerminalStyle& style);

/// The same with a digest of the assets after the causes, in which those that pass are only counted.
std::string brief_lines(const diff::RunVerdict& run, const TerminalStyle& style);

}  // namespace rigproof::reports
