#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/rigproof.h"
#include "testing.h"

namespace rigproof::c_tests {

using namespace std::string_view_literals;
using testing::has;

using AssetHandle = std::unique_ptr<rigproof_asset, void (*)(rigproof_asset*)>;
using InstanceHandle = std::unique_ptr<rigproof_instance, void (*)(rigproof_instance*)>;

inline const char* const hero = "dragonbones/hero/hero_ske.json";
inline const char* const robot = "spriter/robot/robot.scml";

inline void ok(rigproof_status status) {
  INFO(rigproof_last_error());
  REQUIRE(status == RIGPROOF_OK);
}

/// A fixture. A DragonBones skeleton gets the atlas of its name.
inline AssetHandle load(std::string_view fixture) {
  const std::string path = testing::fixture(fixture).string();
  const std::size_t suffix = path.rfind("_ske.");
  const std::string atlas = path.substr(0, suffix) + "_tex.json";
  const char* atlases = atlas.c_str();
  const bool paired = suffix != std::string::npos;
  rigproof_asset* asset = nullptr;
  ok(rigproof_asset_load(path.c_str(), paired ? &atlases : nullptr, paired ? 1 : 0, nullptr, &asset));
  return {asset, rigproof_asset_free};
}

inline const rigproof_asset_info& info_of(const AssetHandle& asset) {
  const rigproof_asset_info* info = nullptr;
  ok(rigproof_asset_get_info(asset.get(), &info));
  return *info;
}

inline InstanceHandle instantiate(const AssetHandle& asset, const char* rig = nullptr) {
  rigproof_instance* instance = nullptr;
  ok(rigproof_instance_create(asset.get(), rig, &instance));
  return {instance, rigproof_instance_free};
}

template <class Item>
std::span<const Item* const> list(rigproof_status (*get)(rigproof_instance*, const Item* const**, size_t*),
                                  const InstanceHandle& rig) {
  const Item* const* items = nullptr;
  size_t count = 0;
  ok(get(rig.get(), &items, &count));
  return {items, count};
}

inline std::vector<double> drawn_vertices(const InstanceHandle& rig) {
  std::vector<double> all;
  for (const rigproof_draw_item* item : list(rigproof_get_draw_list, rig))
    all.insert(all.end(), item->vertices, item->vertices + 2 * item->vertex_count);
  return all;
}

using Hearer = std::function<void(const rigproof_event&)>;

inline void listen(const InstanceHandle& rig, Hearer& hearer) {
  ok(rigproof_set_listener(
      rig.get(), [](const rigproof_event* event, void* context) { (*static_cast<Hearer*>(context))(*event); },
      &hearer));
}

}  // namespace rigproof::c_tests
