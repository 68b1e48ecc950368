#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "run/format.h"

namespace rigproof::run {

/// The format of `--assets`, of which rigproof knows only what the user's driver describes. It has no name of
/// its own: each asset's catalog gives one.
class OutsideFormat final : public Format {
 public:
  /// `command` is empty where recordings stand in for the driver. `known` are the other formats.
  OutsideFormat(std::vector<std::string> globs, std::string command, Formats known);

  [[nodiscard]] const std::string& command() const { return command_; }
  /// `file` is absolute.
  [[nodiscard]] bool claims(const std::filesystem::path& file) const;
  /// One of the user's if there is one, as there may not be for a path whose links are resolved.
  [[nodiscard]] std::string glob_that_claims(const std::filesystem::path& file) const;
  [[nodiscard]] std::vector<std::string> globs_without_a_match(
      std::span<const std::filesystem::path> files) const;

  [[nodiscard]] const FormatInfo& info() const override { return info_; }
  [[nodiscard]] std::unique_ptr<NativeAsset> load(const AssetRequest& request) const override;
  [[nodiscard]] scenarios::Scenario read_scenario(json::View object, const std::filesystem::path& base,
                                                  const scenarios::Catalog& catalog) const override;
  void require_fitting(const scenarios::Catalog& catalog) const override;
  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const override;

 private:
  [[nodiscard]] std::unique_ptr<NativeAsset> adopt(const Asset& asset,
                                                   const AssetFiles& files) const override;

  std::vector<std::string> globs_;
  /// For each glob, what it stands for as globs of a whole absolute path, or of a file's name.
  std::vector<std::vector<std::string>> expansions_;
  std::string command_;
  std::vector<std::string> known_names_;
  FormatInfo info_;
};

/// A glob for the name of each file that is recorded under `traces` as one of an outside format.
std::vector<std::string> recorded_outside_assets(const std::filesystem::path& traces);

}  // namespace rigproof::run
