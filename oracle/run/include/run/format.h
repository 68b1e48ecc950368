#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "diff/tolerance.h"
#include "rigproof/asset.h"
#include "rigproof/support/candidate.h"
#include "run/native.h"
#include "scenarios/step_rule.h"
#include "scenarios/wide_suite.h"

namespace rigproof::binding {
class FolderIndexes;
}
namespace rigproof::explore {
class CaseKit;
}
namespace rigproof::pixels {
struct DrawingRules;
}

namespace rigproof::run {

class Diagnostics;

struct AssetRequest {
  std::filesystem::path asset;
  /// Unset, the format finds them.
  std::optional<std::vector<std::filesystem::path>> atlases;
  /// What is already known of folders, or null.
  binding::FolderIndexes* folders = nullptr;
};

/// Absolute paths.
struct AssetFiles {
  std::filesystem::path asset;
  std::vector<std::filesystem::path> atlases;

  operator AssetRequest() const { return {asset, atlases}; }
  friend bool operator==(const AssetFiles&, const AssetFiles&) = default;
  friend bool operator<(const AssetFiles& one, const AssetFiles& other) {
    return std::tie(one.asset, one.atlases) < std::tie(other.asset, other.atlases);
  }
};

/// Results that a format's makers publish for an asset. They stand in for a live reference.
struct PublishedCase {
  scenarios::Scenario scenario;
  /// Sparse where only some frames are published. Such a frame holds the events since the one before it.
  trace::Header header;
  std::vector<trace::Frame> frames;
  diff::Tolerance tolerance;
};

/// What a format's own keys in a trace hold. trace::Frame has those that all formats share.
struct KeyKinds {
  std::vector<std::string> colors;
  /// Objects in which each name stands for a matrix.
  std::vector<std::string> matrix_maps;

  /// The tolerance, judging these keys by their kinds.
  [[nodiscard]] diff::Tolerance applied_to(diff::Tolerance tolerance) const;
};

/// A version of the reference that comes with rigproof.
struct ReferenceVersion {
  /// As `--reference` spells it.
  std::string_view name;
  /// How the `producer` of its traces starts, in any build.
  std::string_view producer;
  /// Features that it does not read as generated cases write them.
  std::vector<std::string> not_generated;
};

/// Content that our runtime does not read, and some build of the reference does.
struct FurtherContent {
  /// As such a build lists it under `reads`.
  std::string_view word;
  /// How its entry among an asset's unread content starts.
  std::string_view entry;
};

struct FormatInfo {
  /// As traces and `--reference` spell it.
  std::string_view name;
  /// Whether only a user's driver knows it. Our runtime cannot play it, and any word may be one of its steps.
  bool is_outside = false;
  bool y_up = false;
  /// In what its runtimes count time: 1 for seconds, 1000 for milliseconds.
  unsigned units_per_second = 1;
  /// Every step but `advance`, which all formats share. It includes `play` and `fade`.
  std::vector<scenarios::StepRule> steps;
  std::vector<diff::Feature> features;
  std::vector<diff::Defect> defects;
  /// Groups in which things pile up from frame to frame, as events do: arrays that a sparse recording joins.
  trace::Fields cumulative_groups;
  KeyKinds key_kinds;
  /// What a user can do about an asset that has neither a live reference nor a recording.
  std::string_view how_to_get_reference;
  /// Oldest first. The last is the default.
  std::vector<ReferenceVersion> reference_versions;
  std::vector<FurtherContent> further_content;
  /// What its pictures need beyond the slots of a trace. Null if nothing.
  const pixels::DrawingRules* drawing = nullptr;
  scenarios::Dialect dialect;

  /// Null if `build` names none.
  [[nodiscard]] const ReferenceVersion* reference_version(std::string_view build) const {
    for (const ReferenceVersion& version : reference_versions) {
      if (version.name == build) return &version;
    }
    return nullptr;
  }

  /// What to flip for our runtime to play with the reference's defects, or without.
  [[nodiscard]] diff::Switches switches_for(bool with_defects) const;
};

/// All that the harness knows of one file format. Any thread may call it. Bad input throws Error.
class Format {
 public:
  virtual ~Format() = default;

  [[nodiscard]] virtual const FormatInfo& info() const = 0;

  /// Whether a file that the library does not recognise is to be checked as an asset of this format.
  [[nodiscard]] virtual bool also_claims(Candidate& /*file*/) const { return false; }
  /// The feature of this asset that needs a part which this build is without. Empty if there is none.
  [[nodiscard]] virtual std::string lacking_for(const std::filesystem::path& /*asset*/) const { return {}; }
  /// Loads through the library, with the reference's defects.
  [[nodiscard]] virtual std::unique_ptr<NativeAsset> load(const AssetRequest& request) const;
  /// Checks the steps against the format's rules, and their names against the catalog.
  [[nodiscard]] virtual scenarios::Scenario read_scenario(json::View object,
                                                          const std::filesystem::path& base,
                                                          const scenarios::Catalog& catalog) const;
  /// Throws an Error that names no file, if a reference's catalog cannot be one of this format.
  virtual void require_fitting(const scenarios::Catalog& catalog) const;
  /// Its generator and edits, or null if it has none.
  [[nodiscard]] virtual const explore::CaseKit* kit() const { return nullptr; }
  /// What it adds to the diagnosis of a failure, or null.
  [[nodiscard]] virtual const Diagnostics* diagnostics() const { return nullptr; }

  /// The shell command of the reference's driver, if it can run. `build` is a version's name or a path.
  /// A driver is an adapter that also answers `describe`; see oracle/run/node/adapter.js.
  [[nodiscard]] virtual std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const = 0;
  [[nodiscard]] virtual std::vector<PublishedCase> published_cases(const AssetFiles& /*files*/) const {
    return {};
  }

 protected:
  /// Gives an asset that was loaded from `files` its players and their inspection.
  [[nodiscard]] virtual std::unique_ptr<NativeAsset> adopt(const Asset& asset,
                                                           const AssetFiles& files) const = 0;
};

using Formats = std::span<const Format* const>;

/// In the order of the library's list.
std::vector<const Format*> in_order(const std::vector<const Format*>& formats);
/// Why our runtime cannot play an asset of this format, or nothing if it can.
std::string why_unplayable(const Format& format, const std::filesystem::path& asset, std::string_view remedy);
/// Null if it is of none.
const Format* format_of(Candidate& file, Formats formats);

}  // namespace rigproof::run
