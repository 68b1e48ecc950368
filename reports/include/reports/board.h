#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "diff/verdict.h"

// The scoreboard: one static site for the reports of several ports.
namespace rigproof::reports {

struct BoardReport {
  /// As the user named it.
  std::string source;
  /// With its causes and features.
  diff::RunVerdict run;
};

struct BrokenReport {
  std::string source;
  std::string error;
};

struct BoardFile {
  /// Within the board's folder.
  std::filesystem::path path;
  /// How every file of this kind that rigproof writes begins.
  std::string_view mark;
  std::string text;
};

inline constexpr std::string_view badge_folder = "badges";
inline constexpr std::string_view badge_mark = "<!-- rigproof badge -->\n";

/// Reports of one name are the runs of one port, oldest first.
std::vector<BoardFile> board_files(std::span<const BoardReport> reports,
                                   std::span<const BrokenReport> broken);

}  // namespace rigproof::reports
