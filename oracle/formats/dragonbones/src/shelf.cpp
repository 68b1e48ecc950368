#include "shelf.h"

namespace rigproof::formats::dragonbones_format {

db::Asset Shelf::get(const run::AssetFiles& files, const Reading& reading) const {
  db::LoadOptions options{.scale = reading.scale, .atlas_scale = reading.atlas_scale};
  for (std::size_t i = 0; i < db::defect_count; ++i) {
    if (!reading.flipped.contains(name_of(db::Defect(i)))) options.defects.add(db::Defect(i));
  }
  if (files == files_ && options.defects == db::Defects::all() && options.scale == 1 &&
      options.atlas_scale == 1)
    return usual_;
  const std::lock_guard lock(mutex_);
  if (assets_.size() == max_kept && !assets_.contains(reading)) assets_.clear();
  auto& read = assets_[reading];
  if (const auto known = read.find(files); known != read.end()) return known->second;
  return read.emplace(files, db::Asset::load_scaled(files.asset, files.atlases, options)).first->second;
}

}  // namespace rigproof::formats::dragonbones_format
