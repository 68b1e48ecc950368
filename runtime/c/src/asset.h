#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "arena.h"
#include "boundary.h"

namespace rigproof::c_api {

struct Document {
  std::string name;
  std::string_view bytes;
};

struct LoadRequest {
  Document main;
  std::vector<Document> atlases;
  /// `main.name` is a path, beside which the format may look for atlases.
  bool may_find_atlases = false;
  rigproof_load_options options{};

  /// As a format's own type.
  template <class Source>
  [[nodiscard]] std::vector<Source> atlases_as() const {
    std::vector<Source> sources;
    sources.reserve(atlases.size());
    for (const Document& atlas : atlases) sources.push_back({atlas.name, atlas.bytes});
    return sources;
  }
};

/// A format's asset, and its description for C.
class Asset : public std::enable_shared_from_this<Asset> {
 public:
  virtual ~Asset() = default;

  [[nodiscard]] virtual std::shared_ptr<Instance> instantiate(Name rig) const = 0;

  [[nodiscard]] const rigproof_asset_info& info() const { return info_; }
  /// Its index in the info, or -1.
  [[nodiscard]] std::int32_t find_texture(std::string_view name) const;

 protected:
  explicit Asset(rigproof_format format) : info_{.format = format} {}

  template <class Range, class Convert>
  void describe_textures(const Range& textures, Convert convert) {
    info_.textures = arena_.list(textures, info_.texture_count, convert);
    for (std::size_t i = 0; i < info_.texture_count; ++i)
      texture_indices_.emplace(info_.textures[i]->name, i);
  }

  /// For a format that knows a texture only by its file.
  template <class Range>
  void describe_texture_files(const Range& files) {
    describe_textures(files, [&](std::string_view file) {
      const char* name = arena_.text(file);
      return rigproof_texture_info{name, name, 0, "", "", "", ""};
    });
  }

  template <class Range>
  rigproof_rig_info describe_rig(std::string_view name, const Range& animations) {
    rigproof_rig_info rig{.name = arena_.text(name)};
    rig.animations = arena_.list(animations, rig.animation_count, [&](const auto& animation) {
      return rigproof_animation_info{arena_.text(animation.name), animation.duration};
    });
    return rig;
  }

  Arena arena_;
  rigproof_asset_info info_;

 private:
  std::unordered_map<std::string_view, std::int32_t> texture_indices_;
};

/// "DragonBones".
std::string_view title_of(rigproof_format format);

// Each exists only if its format is built.
std::shared_ptr<const Asset> load_dragonbones(const LoadRequest& request);
std::shared_ptr<const Asset> load_spriter(const LoadRequest& request);
std::shared_ptr<const Asset> load_openbone(const LoadRequest& request);

}  // namespace rigproof::c_api
