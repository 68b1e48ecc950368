#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diff/tolerance.h"
#include "run/candidate.h"
#include "run/native.h"
#include "scenarios/step_rule.h"

namespace rigproof::run {

/// Absolute paths.
struct AssetFiles {
  std::filesystem::path asset;
  std::vector<std::filesystem::path> atlases;

  friend bool operator==(const AssetFiles&, const AssetFiles&) = default;
};

struct AtlasSearch {
  std::vector<std::filesystem::path> atlases;
  /// The asset draws from an atlas and none was found, so a check would see no images.
  bool missing = false;
  /// For the report: what is worth knowing of the pairing.
  std::vector<std::string> notes;
};

using AtlasFinder = std::function<AtlasSearch(const std::filesystem::path& asset)>;

/// Results that a format's makers publish for an asset. They stand in for a live reference.
struct PublishedCase {
  scenarios::Scenario scenario;
  /// Sparse where only some frames are published. Such a frame holds the events since the one before it.
  trace::Header header;
  std::vector<trace::Frame> frames;
  diff::Tolerance tolerance;
};

struct FormatInfo {
  /// As traces and `--reference` spell it.
  std::string_view name;
  bool y_up = false;
  /// Every step but `advance`, which all formats share. It includes `play` and `fade`.
  std::vector<scenarios::StepRule> steps;
  std::vector<diff::Feature> features;
  std::vector<diff::Defect> defects;
  /// Groups in which things pile up from frame to frame, as events do: arrays that a sparse recording joins.
  trace::Fields cumulative_groups;
  /// What a user can do about an asset that has neither a live reference nor a recording.
  std::string_view how_to_get_reference;
};

/// All that the harness knows of one file format. Any thread may call it. Bad input throws Error.
class Format {
 public:
  virtual ~Format() = default;

  [[nodiscard]] virtual const FormatInfo& info() const = 0;

  /// Whether the file is an asset of this format. A broken file that looks or is named like one counts.
  [[nodiscard]] virtual bool claims(Candidate& file) const = 0;
  /// Throws where the pairing is ambiguous or an atlas is broken.
  [[nodiscard]] virtual AtlasSearch find_atlases(const std::filesystem::path& asset) const = 0;
  /// As `find_atlases`, for all the assets of one folder. It may keep what it learns of the folder. Any
  /// thread may call it.
  [[nodiscard]] virtual AtlasFinder atlas_finder(const std::filesystem::path& /*folder*/) const {
    return [this](const std::filesystem::path& asset) { return find_atlases(asset); };
  }

  [[nodiscard]] virtual std::unique_ptr<NativeAsset> load(const AssetFiles& files) const = 0;

  /// The shell command of the reference's driver, if it can run. `build` is the user's `--reference` path.
  /// A driver is an adapter that also answers `describe`; see oracle/run/node/adapter.js.
  [[nodiscard]] virtual std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const = 0;
  [[nodiscard]] virtual std::vector<PublishedCase> published_cases(const AssetFiles& /*files*/) const {
    return {};
  }
};

using Formats = std::span<const Format* const>;

}  // namespace rigproof::run
