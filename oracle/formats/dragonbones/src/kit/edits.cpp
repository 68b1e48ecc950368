#include "edits.h"

#include <algorithm>
#include <set>

#include "explore/tree.h"
#include "rigproof/error.h"
#include "scenarios/donor.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

using explore::Case;
using explore::Edit;
using explore::erase_items;
using explore::list;
using explore::text_at;
using Names = std::set<std::string>;

Names names_in(const json::Value& owner, std::string_view key) {
  Names names;
  for (const json::Value& item : list(owner, key)) names.insert(text_at(item, "name"));
  return names;
}

/// Keeps the items under `key` whose `member` is one of `names`.
void keep_known(json::Value& owner, std::string_view key, std::string_view member, const Names& names) {
  erase_items(owner, key, [&](const json::Value& item) { return !names.contains(text_at(item, member)); });
}

template <class Visit>
void each_display(json::Value& armature, Visit visit) {
  for (json::Value& skin : list(armature, "skin")) {
    for (json::Value& slot : list(skin, "slot")) {
      for (json::Value& display : list(slot, "display")) visit(display);
    }
  }
}

/// Weights name bones by position. Those of a removed bone stay, and so pass to the one after it.
void renumber_weights(json::Value& display, std::size_t removed, std::size_t left) {
  const auto renumber = [&](json::Value& bone) {
    if (bone.get<double>() > double(removed) || bone.get<double>() >= double(left))
      bone = bone.get<double>() - 1;
  };
  const std::span<json::Value> poses = list(display, "bonePose");
  for (std::size_t at = 0; at < poses.size(); at += 7) renumber(poses[at]);
  for (json::Value& bone : list(display, "bones")) renumber(bone);
  const std::span<json::Value> weights = list(display, "weights");
  for (std::size_t at = 0; at < weights.size();) {
    double count = weights[at++].get<double>();
    for (; count > 0 && at < weights.size(); count -= 1, at += 2) renumber(weights[at]);
  }
}

/// Its children and slots pass to its parent.
void remove_bone(json::Value& armature, std::size_t index) {
  json::Array& bones = json::items_of(armature.at("bone"));
  const std::string name = text_at(bones.at(index), "name");
  const std::string parent = text_at(bones.at(index), "parent");
  bones.erase(bones.begin() + index);
  for (json::Value& bone : bones) {
    if (text_at(bone, "parent") != name) continue;
    parent.empty() ? explore::erase_member(bone, "parent") : void(bone["parent"] = parent);
  }
  const std::string holder = parent.empty() && !bones.empty() ? text_at(bones.front(), "name") : parent;
  for (json::Value& slot : list(armature, "slot")) {
    if (text_at(slot, "parent") == name) slot["parent"] = holder;
  }
  each_display(armature, [&](json::Value& display) { renumber_weights(display, index, bones.size()); });
}

/// A z-order key lists pairs of a slot's position and its move.
void renumber_moves(json::Value& key, double removed, double left) {
  const std::span<const json::Value> moves = list(std::as_const(key), "zOrder");
  if (moves.empty()) return;
  json::Array kept;
  std::set<double> taken;
  for (std::size_t at = 0; at + 1 < moves.size(); at += 2) {
    const double from = moves[at].get<double>();
    const double to = from + moves[at + 1].get<double>();
    const double new_from = from > removed ? from - 1 : from;
    const double new_to = std::min(to > removed ? to - 1 : to, left - 1);
    if (from != removed && taken.insert(new_to).second)
      kept.insert(kept.end(), {new_from, new_to - new_from});
  }
  key["zOrder"] = std::move(kept);
}

void remove_slot(json::Value& armature, std::size_t index) {
  json::Array& slots = json::items_of(armature.at("slot"));
  slots.erase(slots.begin() + index);
  for (json::Value& animation : list(armature, "animation")) {
    json::Value* order = json::member(animation, "zOrder");
    if (order == nullptr) continue;
    for (json::Value& key : list(*order, "frame")) renumber_moves(key, double(index), double(slots.size()));
  }
}

void remove_animation(json::Value& armature, std::size_t index) {
  json::Array& animations = json::items_of(armature.at("animation"));
  animations.erase(animations.begin() + index);
}

/// Those of the asset, then those of its donors.
template <class AnyCase>
auto armatures_of(AnyCase& one) {
  std::vector<decltype(&one.asset.tree)> all;
  for (auto& armature : list(one.asset.tree, "armature")) all.push_back(&armature);
  for (auto& donor : one.donors) {
    for (auto& armature : list(donor.tree, "armature")) all.push_back(&armature);
  }
  return all;
}

/// One edit for each item of one list of each armature.
explore::Pass for_each_in_armatures(std::string_view key, void (*remove)(json::Value&, std::size_t)) {
  return [=](const Case& one) {
    std::vector<Edit> edits;
    const auto armatures = armatures_of(one);
    for (std::size_t rig = 0; rig < armatures.size(); ++rig) {
      for (std::size_t i = 0; i < list(*armatures[rig], key).size(); ++i)
        edits.emplace_back([=](Case& edited) { remove(*armatures_of(edited)[rig], i); });
    }
    return edits;
  };
}

std::vector<Edit> removing_other_rigs(const Case& one) {
  std::vector<Edit> edits;
  for (const std::string& name : names_in(one.asset.tree, "armature")) {
    if (name == one.rig) continue;
    edits.emplace_back([name](Case& edited) {
      erase_items(edited.asset.tree, "armature",
                  [&](const auto& rig) { return text_at(rig, "name") == name; });
      for (json::Value& armature : list(edited.asset.tree, "armature")) {
        each_display(armature, [&](json::Value& display) {
          const std::string shown =
              display.contains("path") ? text_at(display, "path") : text_at(display, "name");
          if (text_at(display, "type") == "armature" && shown == name) display = nullptr;
        });
      }
    });
  }
  return edits;
}

/// Keeps the first vertices of a mesh, and one triangle.
void shorten_mesh(json::Value& mesh, std::size_t vertices) {
  for (const char* key : {"vertices", "uvs"}) {
    if (list(mesh, key).size() > vertices * 2) json::items_of(mesh.at(key)).resize(vertices * 2);
  }
  mesh["triangles"] = json::Array{0, 1, 2};
  const std::span<json::Value> weights = list(mesh, "weights");
  std::size_t end = 0;
  for (std::size_t i = 0; i < vertices && end < weights.size(); ++i)
    end +=
        1 + 2 * static_cast<std::size_t>(std::clamp(weights[end].get<double>(), 0.0, double(weights.size())));
  if (end < weights.size()) json::items_of(mesh.at("weights")).resize(end);
}

/// Takes the first `count` vertices off a mesh, and their offsets off its deform keys.
void behead_mesh(json::Value& armature, json::Value& mesh, std::size_t count) {
  const auto drop = [](json::Value& owner, std::string_view key, std::size_t numbers) {
    if (list(owner, key).empty()) return;
    json::Array& items = json::items_of(owner.at(key));
    items.erase(items.begin(), items.begin() + std::min(numbers, items.size()));
  };
  for (const char* key : {"vertices", "uvs"}) drop(mesh, key, count * 2);
  for (std::size_t i = 0; i < count && !list(mesh, "weights").empty(); ++i)
    drop(mesh, "weights",
         1 + 2 * static_cast<std::size_t>(std::clamp(list(mesh, "weights")[0].get<double>(), 0.0, 1e6)));
  mesh["triangles"] = json::Array{0, 1, 2};
  for (json::Value& animation : list(armature, "animation")) {
    for (json::Value& timeline : list(animation, "ffd")) {
      if (text_at(timeline, "name") != text_at(mesh, "name")) continue;
      for (json::Value& key : list(timeline, "frame")) {
        const double offset = explore::number_at(key, "offset") - 2 * double(count);
        drop(key, "vertices", static_cast<std::size_t>(std::clamp(-offset, 0.0, 1e6)));
        offset > 0 ? void(key["offset"] = offset) : explore::erase_member(key, "offset");
      }
    }
  }
}

/// One edit for each mesh of more than three vertices, which takes off a share of those beyond three.
explore::Pass trimming_meshes(double share, bool from_front) {
  return [=](const Case& one) {
    std::vector<Edit> edits;
    const auto visit = [](Case& edited, const std::function<void(json::Value&, json::Value&)>& on_mesh) {
      for (json::Value* armature : armatures_of(edited)) {
        each_display(*armature, [&](json::Value& display) {
          if (text_at(display, "type") == "mesh" && list(display, "vertices").size() >= 8)
            on_mesh(*armature, display);
        });
      }
    };
    Case copy{.asset = one.asset, .donors = one.donors};
    visit(copy, [&](json::Value&, json::Value&) {
      edits.emplace_back([=, wanted = edits.size()](Case& edited) {
        std::size_t seen = 0;
        visit(edited, [&](json::Value& armature, json::Value& mesh) {
          if (seen++ != wanted) return;
          const std::size_t vertices = list(mesh, "vertices").size() / 2;
          const auto cut = std::max<std::size_t>(1, static_cast<std::size_t>(share * double(vertices - 3)));
          from_front ? behead_mesh(armature, mesh, cut) : shorten_mesh(mesh, vertices - cut);
        });
      });
    });
    return edits;
  };
}

/// A binary file keeps its timelines in objects, under their targets' names.
void keep_known_members(json::Value& animation, std::string_view key, const Names& names) {
  json::Value* timelines = json::member(animation, key);
  if (timelines == nullptr || !timelines->is_object()) return;
  json::erase_members(*timelines, [&](const json::Member& one) { return !names.contains(one.first); });
}

void drop_dangling_timelines(json::Value& animation, const json::Value& armature) {
  for (const char* kind : {"bone", "slot"}) {
    const Names names = names_in(armature, kind);
    keep_known(animation, kind, "name", names);
    keep_known_members(animation, kind, names);
  }
  keep_known(animation, "ik", "name", names_in(armature, "ik"));
  keep_known(animation, "ffd", "slot", names_in(armature, "slot"));
}

/// As `check` would, it refuses a donor that has atlases and images, and no region for any of them.
void require_a_region(Case& edited, const scenarios::Donor& donor) {
  const auto file = std::ranges::find(edited.donors, donor.asset.string(), &explore::Document::name);
  if (file == edited.donors.end() || !donor.atlases || donor.atlases->empty()) return;
  Names regions;
  for (const json::Value& atlas : list(file->tree, "textureAtlas"))
    regions.merge(names_in(atlas, "SubTexture"));
  for (const auto* atlases : {&edited.atlases, &edited.donor_atlases}) {
    for (const explore::Document& atlas : *atlases) {
      if (std::ranges::count(*donor.atlases, std::filesystem::path(atlas.name)) > 0)
        regions.merge(names_in(atlas.tree, "SubTexture"));
    }
  }
  bool draws = false;
  bool has_region = false;
  for (json::Value& armature : list(file->tree, "armature")) {
    each_display(armature, [&](const json::Value& display) {
      const std::string type = text_at(display, "type");
      if (!display.is_object() || (!type.empty() && type != "image" && type != "mesh")) return;
      draws = true;
      has_region =
          has_region || regions.contains(text_at(display, display.contains("path") ? "path" : "name"));
    });
  }
  if (draws && !has_region) throw Error(file->name, "has none of its regions");
}

void repair_donors(Case& edited) {
  for (scenarios::Step& step : edited.steps) {
    std::optional<scenarios::Donor> donor = scenarios::donor_of(step.fields);
    if (!donor || step.verb == "animations") continue;
    require_a_region(edited, *donor);
    // `nest` needs no other rig of the file, so that may go.
    if (step.verb != "nest" || !step.argument().is_string()) continue;
    donor->rig = json::string_of(step.argument());
    scenarios::set_donor(step.fields, *donor);
  }
}

}  // namespace

std::vector<explore::Pass> skeleton_passes() {
  std::vector<explore::Pass> passes{removing_other_rigs, for_each_in_armatures("animation", remove_animation),
                                    for_each_in_armatures("slot", remove_slot),
                                    for_each_in_armatures("bone", remove_bone)};
  for (const double share : {1.0, 0.5, 0.2, 0.0}) {
    for (const bool from_front : {false, true}) passes.push_back(trimming_meshes(share, from_front));
  }
  return passes;
}

void drop_dangling(Case& edited) {
  repair_donors(edited);
  for (json::Value* found : armatures_of(edited)) {
    json::Value& armature = *found;
    const Names bones = names_in(armature, "bone");
    const Names slots = names_in(armature, "slot");
    const Names animations = names_in(armature, "animation");
    keep_known(armature, "ik", "bone", bones);
    keep_known(armature, "ik", "target", bones);
    keep_known(armature, "path", "target", slots);
    for (json::Value& skin : list(armature, "skin")) keep_known(skin, "slot", "name", slots);
    for (json::Value& animation : list(armature, "animation")) {
      drop_dangling_timelines(animation, armature);
      erase_items(animation, "timeline", [&](const json::Value& timeline) {
        const double type = explore::number_at(timeline, "type");
        return type >= 40 && type <= 42 && !animations.contains(text_at(timeline, "name"));
      });
    }
  }
}

}  // namespace rigproof::formats::dragonbones_kit_parts
