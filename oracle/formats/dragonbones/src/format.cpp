
#include "drawing_rules.h"
#include "formats/dragonbones.h"
#include "parts.h"
#include "run/home.h"

namespace rigproof::formats {
namespace dragonbones_format {
namespace {

class LoadedAsset final : public run::NativeAsset {
 public:
  LoadedAsset(const Asset& asset, run::AssetFiles files)
      : common_(asset), shelf_(std::move(files), *common_.as<db::Asset>()) {}

  [[nodiscard]] scenarios::Catalog catalog() const override {
    return run::catalog_of(common_.contents(), db::inspection::outlines(*common_.as<db::Asset>()));
  }

  [[nodiscard]] trace::Fields fields() const override {
    return {"bones", "slots",        "events",        "nested_bones", "texture", "uvs", "indices",
            "blend", "color_offset", "event_details", "sounds",       "boxes",   "hits"};
  }

  [[nodiscard]] std::unique_ptr<run::Player> start(const std::string& rig,
                                                   const diff::Switches& flipped) const override {
    return make_player(shelf_, rig, flipped);
  }

 private:
  Asset common_;
  Shelf shelf_;
};

run::FormatInfo describe_format() {
  run::FormatInfo info{
      .name = "dragonbones",
      .steps = step_rules(),
      .features = db::inspection::features(),
      .cumulative_groups = {"sounds", "hits"},
      .how_to_get_reference = "install Node 18.19 or later, and run `npm ci` in rigproof's folder",
      .reference_versions = {{"5.6",
                              "DragonBones JS 5.6",
                              {"alpha", "z-index", "blend-node", "blend-1d", "surface", "path"}},
                             {"5.7", "DragonBones JS 5.7", {}}},
      .further_content = {{"transform-constraints", "the transform constraint"},
                          {"physics-constraints", "the physics constraint"},
                          {"path-constraints", "the path constraint"},
                          {"path-timelines", "path timelines"},
                          {"shapes", R"(the type "shape")"},
                          {"shape-timelines", "shape timelines"},
                          {"masks", "a mask"},
                          {"timeline-loops", "a timeline's own speed"},
                          {"surface-timelines", "surface timelines"},
                          {"animation-timelines", "animation timelines"}}};
  info.drawing = &drawing_rules();
  info.dialect = {.skin_step = "skin",
                  .has_layers = true,
                  .listened_events = {"frameEvent", "complete"},
                  .default_skin = "default"};
  for (std::size_t i = 0; i < db::defect_count; ++i) {
    const auto defect = static_cast<db::Defect>(i);
    info.defects.push_back({name_of(defect), summary_of(defect)});
  }
  return info;
}

class DragonBonesFormat final : public run::Format {
 public:
  [[nodiscard]] const run::FormatInfo& info() const override { return info_; }
  [[nodiscard]] const explore::CaseKit* kit() const override { return &dragonbones_kit(); }
  [[nodiscard]] const run::Diagnostics* diagnostics() const override { return &dragonbones_diagnostics(); }

  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const override {
    std::vector<std::string> arguments{"--reference"};
    if (build) arguments.push_back(build->string());
    return run::node_command("oracle/formats/dragonbones/driver/main.js", arguments);
  }

 private:
  [[nodiscard]] std::unique_ptr<run::NativeAsset> adopt(const rigproof::Asset& asset,
                                                        const run::AssetFiles& files) const override {
    return std::make_unique<LoadedAsset>(asset, files);
  }

  run::FormatInfo info_ = describe_format();
};

}  // namespace
}  // namespace dragonbones_format

const run::Format& dragonbones() {
  static const dragonbones_format::DragonBonesFormat format;
  return format;
}

}  // namespace rigproof::formats
