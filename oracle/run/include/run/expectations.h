#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "diff/verdict.h"
#include "run/expectation_line.h"

namespace rigproof::run {

/// Whether a glob of `--filter` or `--expect` selects a scenario. It is tried against `SCENARIO`, `ASSET` and
/// `ASSET:SCENARIO`, where ASSET is the asset's name in the report, or, for a glob that spells a file out,
/// any end of its path.
bool selects(std::string_view glob, const diff::AssetVerdict& asset, std::string_view scenario);

/// A list of known failures.
class Expectations {
 public:
  struct Update {
    std::string text;
    std::vector<std::string> added;
    /// Each entry that allows more than before, and how.
    std::vector<std::string> loosened;
    std::size_t tightened = 0;
    std::size_t removed = 0;
  };

  /// No list at all, which is not the same as an empty one.
  Expectations() = default;
  /// Throws Error.
  static Expectations load(const std::filesystem::path& file);
  static Expectations parse(std::string_view text);

  /// Turns a failure within its entry's bounds into `expected` and a listed pass into `unexpected-pass`, and
  /// the others back.
  void apply(diff::AssetVerdict& asset) const;
  /// If these are all the assets of a run, and its port answered nothing, nothing of it can be listed: its
  /// failures become errors.
  void refuse_silent_port(std::vector<diff::AssetVerdict>& assets) const;

  /// Sentences on entries that gate less than they could. In a part of a run, some match nothing anyway.
  [[nodiscard]] std::vector<std::string> review(const diff::RunVerdict& run, bool is_whole) const;
  /// The file's text changed to match the run. Comments stay, and so do entries that the run did not touch.
  [[nodiscard]] Update updated(const diff::RunVerdict& run) const;

 private:
  class Updater;

  /// The numbers of the lines that select a scenario. The first is the one that judges it.
  [[nodiscard]] std::vector<std::size_t> lines_for(const diff::AssetVerdict& asset,
                                                   const std::string& scenario) const;

  bool is_given_ = false;
  std::vector<ExpectationLine> lines_;
  /// A line without wildcards is looked up by its text, as a list may have one for each of many scenarios.
  std::multimap<std::string, std::size_t> plain_lines_;
  std::vector<std::size_t> wild_lines_;
  std::string line_end_ = "\n";
};

}  // namespace rigproof::run
