#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "diff/verdict.h"

namespace rigproof::run {

/// Whether a glob of `--filter` or `--expect` selects a scenario. It is tried against `SCENARIO`, `ASSET` and
/// `ASSET:SCENARIO`, where ASSET is the asset's name in the report, or, for a glob that spells a file out,
/// any end of its path.
bool selects(std::string_view glob, const diff::AssetVerdict& asset, std::string_view scenario);

/// A list of known failures: on each line a glob, a `# reason`, or both.
class Expectations {
 public:
  Expectations() = default;
  /// Throws Error.
  static Expectations load(const std::filesystem::path& file);
  static Expectations parse(std::string_view text);

  /// Turns a listed failure into `expected` and a listed pass into `unexpected-pass`, and the unlisted back.
  void apply(diff::AssetVerdict& asset) const;

  /// The file's text changed to match the run. Comments stay, and so do entries that the run did not touch.
  [[nodiscard]] std::string rewritten(const diff::RunVerdict& run) const;

 private:
  struct Line {
    std::string text;
    /// Empty on a comment or a blank line.
    std::string glob;
    std::string reason;
  };

  /// The numbers of the lines that select a scenario, in order.
  [[nodiscard]] std::vector<std::size_t> lines_for(const diff::AssetVerdict& asset,
                                                   const std::string& scenario) const;

  std::vector<Line> lines_;
  /// A line without wildcards is looked up by its text, as a list may have one for each of many scenarios.
  std::multimap<std::string, std::size_t> plain_lines_;
  std::vector<std::size_t> wild_lines_;
  std::string line_end_ = "\n";
};

}  // namespace rigproof::run
