#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diff/switches.h"
#include "diff/tolerance.h"
#include "diff/verdict.h"
#include "run/profile.h"
#include "trace/encoding.h"
#include "trace/groups.h"

namespace rigproof::run {

class OutsideFormat;

/// Where the answers of live references are kept from run to run.
struct CacheSettings {
  std::filesystem::path folder;
  std::uint64_t max_bytes = std::uint64_t{1} << 30;
};

/// What is right where the reference has a known defect.
enum class Judge : std::uint8_t { reference, intended, either };

/// What the command line asks for. Paths are absolute, and empty where the flag was not given.
struct Settings {
  std::vector<std::filesystem::path> paths;
  /// Folders of the fixtures that come with rigproof, from `home_folder`.
  std::vector<std::filesystem::path> fixtures;

  /// The runtime under test is this command, or the traces in this folder, or else our own.
  std::string port;
  std::filesystem::path actual;
  bool defects = true;
  /// What reports call it.
  std::string name;

  /// By format: the path of a build, or `native`.
  std::map<std::string, std::string, std::less<>> references;
  std::filesystem::path traces;
  std::optional<CacheSettings> cache;
  /// From `--assets` and `--reference-port`, or null.
  std::shared_ptr<const OutsideFormat> outside;
  /// Whether it is an error if a glob of `--assets` matches no file.
  bool needs_outside_assets = false;

  Judge judge = Judge::reference;
  std::vector<std::string> waived;
  /// Where the runtime under test is to differ from the reference: in what is waived, and in the defects that
  /// `judge` takes to be absent.
  diff::Switches flipped;

  diff::Tolerance tolerance = diff::Tolerance::parse("double");
  /// As it was given. `tolerance` already allows it.
  double position_tolerance = 0;
  trace::Fields required = trace::core_fields();
  /// Groups, and `events:TYPE`.
  trace::Fields ignored;
  Profile profile;
  /// Whether to play the scenarios that land on keys. Unset, only at `exact` and `double`.
  std::optional<bool> boundaries;
  bool allow_missing_atlas = false;
  /// Whether derived scenarios include those of `--suite wide`.
  bool wide_suite = false;
  /// Whether pictures take the nearest texel, rather than blend four.
  bool nearest_filtering = false;

  /// What `dump` and `record` write.
  trace::Encoding encoding = trace::Encoding::json_lines;

  std::vector<std::string> filters;
  diff::Shard shard;
  std::size_t jobs = 1;
  double timeout_seconds = default_timeout_seconds;

  static constexpr double default_timeout_seconds = 60;

  [[nodiscard]] bool tests_native() const { return port.empty() && actual.empty(); }
  /// A run of these settings that has no assets yet.
  [[nodiscard]] diff::RunVerdict empty_run() const;
  [[nodiscard]] bool plays_boundaries() const {
    return boundaries.value_or(tolerance.name == "exact" || tolerance.name == "double");
  }
};

/// How the subject of a run with `--actual` begins.
inline constexpr std::string_view traces_subject = "the traces in ";

}  // namespace rigproof::run
