#pragma once

#include <optional>
#include <string>
#include <vector>

#include "plan/plan.h"

namespace rigproof::run {

/// Where an asset's expected frames come from.
struct ChosenReference {
  /// Serves every scenario, unless there are recordings or published cases, which each serve their own.
  Reference reference;
  std::optional<std::vector<Recording>> recordings;
  std::vector<PublishedCase> published;
  /// Unset where the reference does not say which rigs and animations there are.
  std::optional<scenarios::Catalog> catalog;
  ReferenceScope scope;
  std::vector<std::string> notes;
  /// Whether a live reference had to describe the asset.
  bool is_new = false;
};

struct ReferenceWanted {
  const Format& format;
  const AssetFiles& files;
  /// Whether derived scenarios are wanted, and not only scenario files.
  bool whole;
  Purpose purpose;
};

/// Throws Error if there is none, if it refuses the asset, or if the recordings are stale.
ChosenReference choose_reference(const ReferenceWanted& wanted, const Settings& settings,
                                 const RecordingShelf& shelf, Worker& worker, FileHashes& hashes);

}  // namespace rigproof::run
