#pragma once

#include <map>
#include <mutex>
#include <tuple>

#include "rigproof/dragonbones/asset.h"
#include "run/format.h"

namespace rigproof::formats::dragonbones_format {

namespace db = rigproof::dragonbones;

/// How a scenario's files are read. Some defects are in the reading.
struct Reading {
  diff::Switches flipped;
  double scale = 1;
  double atlas_scale = 1;

  friend bool operator==(const Reading&, const Reading&) = default;
  friend bool operator<(const Reading& one, const Reading& other) {
    return std::tie(one.flipped, one.scale, one.atlas_scale) <
           std::tie(other.flipped, other.scale, other.atlas_scale);
  }
};

/// An asset and its scenarios' donors, each in every reading that is played. Any thread may call it.
class Shelf {
 public:
  /// `asset` has all defects.
  Shelf(run::AssetFiles files, const db::Asset& asset) : files_(std::move(files)), usual_(asset) {}

  [[nodiscard]] const run::AssetFiles& files() const { return files_; }
  [[nodiscard]] db::Asset get(const run::AssetFiles& files, const Reading& reading) const;

 private:
  static constexpr std::size_t max_kept = 32;

  run::AssetFiles files_;
  db::Asset usual_;
  mutable std::mutex mutex_;
  mutable std::map<Reading, std::map<run::AssetFiles, db::Asset>> assets_;
};

}  // namespace rigproof::formats::dragonbones_format
