#include <algorithm>
#include <cstdlib>
#include <map>

#include "kit/parts.h"

namespace rigproof::formats::spriter_parts {
namespace {

/// For each timeline's id, the ids that its keys had before the edit.
using KeyIds = std::map<double, std::vector<double>>;

/// SCON writes some numbers as strings.
double id_at(const json::Value& element, std::string_view key, double fallback) {
  const json::Value* value = json::member(element, key);
  if (value == nullptr || !value->is_string()) return explore::number_at(element, key, fallback);
  return std::strtod(json::string_of(*value).c_str(), nullptr);
}

template <class Visit>
void for_animations(json::Value& project, Visit visit) {
  for (json::Value& entity : elements(project, "entity")) {
    for (json::Value& animation : elements(entity, "animation")) visit(animation);
  }
}

KeyIds renumber_keys(json::Value& animation) {
  KeyIds ids;
  for (json::Value& timeline : elements(animation, "timeline")) {
    std::vector<double>& old_ids = ids[id_at(timeline, "id", static_cast<double>(ids.size()))];
    for (json::Value& key : elements(timeline, "key")) {
      const std::size_t position = old_ids.size();
      old_ids.push_back(id_at(key, "id", static_cast<double>(position)));
      key["id"] = position;
    }
  }
  return ids;
}

/// Drops the refs whose timelines are gone, points the rest at keys that are left, and numbers them from 0.
/// Returns the new id for each old one.
std::map<double, std::size_t> keep_live_refs(json::Value& key, std::string_view kind, const KeyIds& key_ids) {
  explore::erase_items(key, kind, [&](const json::Value& ref) {
    const auto timeline = key_ids.find(id_at(ref, "timeline", 0));
    return timeline == key_ids.end() || timeline->second.empty();
  });
  std::map<double, std::size_t> new_ids;
  std::size_t position = 0;
  for (json::Value& ref : explore::list(key, kind)) {
    const std::vector<double>& keys = key_ids.at(id_at(ref, "timeline", 0));
    const auto reached =
        std::count_if(keys.begin(), keys.end(), [&](double id) { return id <= id_at(ref, "key", 0); });
    ref["key"] = std::max<std::ptrdiff_t>(reached - 1, 0);
    new_ids[id_at(ref, "id", static_cast<double>(position))] = position;
    ref["id"] = position++;
  }
  return new_ids;
}

void repair_mainline_key(json::Value& key, const KeyIds& key_ids) {
  const std::span<json::Value> hierarchy = elements(key, "hierarchy");
  json::Value& skeleton = hierarchy.empty() ? key : hierarchy.front();
  // The ids of bones that stand in the key itself are not ours to change.
  if (skeleton.contains("bone")) return;
  const std::map<double, std::size_t> bones = keep_live_refs(skeleton, "bone_ref", key_ids);
  keep_live_refs(key, "object_ref", key_ids);
  for (const auto refs :
       {elements(skeleton, "bone_ref"), elements(key, "object_ref"), elements(key, "object")}) {
    for (json::Value& ref : refs) {
      if (const auto parent = bones.find(id_at(ref, "parent", -1)); parent != bones.end()) {
        ref["parent"] = parent->second;
      } else {
        explore::erase_member(ref, "parent");
      }
    }
  }
}

}  // namespace

std::span<json::Value> elements(json::Value& parent, std::string_view key) {
  json::Value* value = json::member(parent, key);
  return value != nullptr && value->is_object() ? std::span(value, 1) : explore::list(parent, key);
}

void number_keys(json::Value& project) {
  for_animations(project, renumber_keys);
}

void repair_refs(json::Value& project) {
  for_animations(project, [](json::Value& animation) {
    const KeyIds key_ids = renumber_keys(animation);
    for (json::Value& mainline : elements(animation, "mainline")) {
      for (json::Value& key : elements(mainline, "key")) repair_mainline_key(key, key_ids);
    }
  });
}

}  // namespace rigproof::formats::spriter_parts
