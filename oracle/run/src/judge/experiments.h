#pragma once

#include <map>
#include <memory>
#include <optional>

#include "diff/witness.h"
#include "run/folders.h"
#include "run/format.h"

namespace rigproof::run {

/// What to play in place of a scenario as it is.
struct Altered {
  std::shared_ptr<const NativeAsset> asset;
  /// A step or an option of steps.
  std::string left_out;
};

/// The experiments on a scenario: each of the format's edits, leaving out each of several atlases, and
/// leaving out each step or option that is named like a feature.
std::vector<diff::Experiment> experiments_on(const Format& format, const scenarios::Scenario& scenario);

/// Prepares one thread's experiments. It keeps the altered copies of the latest asset.
class Laboratory {
 public:
  /// `index` counts as in `experiments_on`. Nothing if that experiment changes nothing, or cannot be made.
  std::optional<Altered> prepare(const Format& format, const std::shared_ptr<const NativeAsset>& asset,
                                 const scenarios::Scenario& scenario, std::size_t index);

 private:
  std::shared_ptr<const NativeAsset> alter(const Format& format, AssetFiles files, std::size_t index);

  std::weak_ptr<const NativeAsset> original_;
  std::map<std::size_t, std::shared_ptr<const NativeAsset>> altered_;
  /// Made at the first edit. An asset reads its files again for each set of switches.
  std::unique_ptr<ScratchFolder> folder_;
};

}  // namespace rigproof::run
