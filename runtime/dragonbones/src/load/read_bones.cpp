#include <fmt/core.h>

#include <algorithm>

#include "load/bounds.h"
#include "load/graph.h"
#include "load/loader.h"

namespace rigproof::dragonbones::load {
namespace {

Index read_surface(ArmatureLoad& load, const Fields& source) {
  model::Surface surface;
  surface.columns = source.integer("segmentX", 0, 1, max_surface_segments);
  surface.rows = source.integer("segmentY", 0, 1, max_surface_segments);
  model::Attachment unused;
  surface.geometry = read_geometry(load, source, unused);
  const std::size_t found = load.file.model.geometries[surface.geometry].points.size() / 2;
  const std::size_t wanted = std::size_t{surface.columns + 1} * (surface.rows + 1);
  if (found != wanted) {
    source.fail("vertices", fmt::format("a surface of {} by {} segments needs {} points, but has {}",
                                        surface.columns, surface.rows, wanted, found));
  }
  load.armature.surfaces.push_back(surface);
  return static_cast<Index>(load.armature.surfaces.size() - 1);
}

model::Bone read_bone(ArmatureLoad& load, const Fields& source) {
  model::Bone bone;
  bone.name = source.text("name");
  bone.alpha = source.number("alpha", 1);
  if (source.choice("type", {"bone", "surface"}) != 0) {
    bone.surface = read_surface(load, source);
    return bone;
  }
  bone.setup = source.transform();
  bone.length = source.number("length", 0);
  bone.inherits_translation = source.flag("inheritTranslation", true);
  bone.inherits_rotation = source.flag("inheritRotation", true);
  bone.inherits_scale = source.flag("inheritScale", true);
  bone.inherits_reflection = source.flag("inheritReflection", true);
  return bone;
}

void read_iks(ArmatureLoad& load, const Fields& source) {
  model::Armature& armature = load.armature;
  std::vector<model::Ik> iks;
  for (const Fields& fields : source.objects("ik")) {
    model::Ik ik{.name = fields.text("name"),
                 .root = armature.bone_names.find(fields.text("bone")),
                 .target = armature.bone_names.find(fields.text("target")),
                 .bend_positive = fields.flag("bendPositive", true),
                 .weight = fields.number("weight", 1)};
    if (ik.root == none || ik.target == none) {
      load.warn(fmt::format("IK constraint {} names a missing bone, and is ignored", quote(ik.name)));
      continue;
    }
    if (fields.number("chain", 0) > 0 && armature.bones[ik.root].parent != none) {
      ik.tip = ik.root;
      ik.root = armature.bones[ik.tip].parent;
    }
    if (load.is_new(load.constraint_names, ik.name, "constraint")) iks.push_back(std::move(ik));
  }
  for (const std::size_t index : property_order(model::names_of(iks))) {
    load.ik_names.add(iks[index].name, armature.iks.size());
    armature.bones[iks[index].root].iks.push_back(static_cast<Index>(armature.iks.size()));
    armature.iks.push_back(std::move(iks[index]));
  }
}

// Constraints can see the order, so it is the reference's: sweep the list again and again, taking each bone
// whose needs are met.
std::vector<Index> solving_order(const model::Armature& armature, const std::vector<Fields>& sources) {
  Needs needs(armature.bones.size());
  for (Index bone = 0; bone < needs.size(); ++bone) {
    if (armature.bones[bone].parent != none) needs[bone].push_back(armature.bones[bone].parent);
  }
  for (const model::Ik& ik : armature.iks) needs[ik.root].push_back(ik.target);

  auto [order, in_cycle] = order_by_needs(needs);
  if (in_cycle != none) {
    sources[in_cycle].fail("parent", fmt::format("bone {} depends on itself, through parents or IK targets",
                                                 quote(armature.bones[in_cycle].name)));
  }
  std::vector<Index> sweep(needs.size());
  for (const Index bone : order) {
    for (const Index need : needs[bone]) sweep[bone] = std::max(sweep[bone], sweep[need] + (need > bone));
  }
  std::sort(order.begin(), order.end(),
            [&](Index a, Index b) { return std::pair(sweep[a], a) < std::pair(sweep[b], b); });
  return order;
}

void reorder_bones(ArmatureLoad& load, const std::vector<Index>& order) {
  model::Armature& armature = load.armature;
  armature.listed_bones.resize(order.size());
  for (Index place = 0; place < order.size(); ++place) armature.listed_bones[order[place]] = place;
  const auto renumber = [&](Index& bone) { bone = bone == none ? none : armature.listed_bones[bone]; };

  // Most files list their bones in this order already.
  const bool moves = !std::is_sorted(order.begin(), order.end());
  if (moves) armature.bone_names = {};
  std::vector<model::Bone> sorted;
  sorted.reserve(order.size());
  for (const Index old : order) {
    if (moves) armature.bone_names.add(armature.bones[old].name, sorted.size());
    model::Bone& bone = sorted.emplace_back(std::move(armature.bones[old]));
    renumber(bone.parent);
    if (bone.surface == none || bone.parent == none) continue;
    const Index above = sorted[bone.parent].surface;
    armature.surfaces[bone.surface].anchor = above == none ? bone.parent : armature.surfaces[above].anchor;
  }
  armature.bones = std::move(sorted);
  for (Index& bone : load.bone_at) renumber(bone);
  for (model::Ik& ik : armature.iks) {
    for (Index* bone : {&ik.root, &ik.tip, &ik.target}) renumber(*bone);
  }
}

}  // namespace

void read_bones(ArmatureLoad& load, const Fields& armature) {
  std::vector<model::Bone>& bones = load.armature.bones;
  model::Names& names = load.armature.bone_names;
  std::vector<Fields> sources;
  std::vector<Index> bone_at;
  const std::vector<Fields> listed = armature.objects("bone");
  bones.reserve(listed.size());
  sources.reserve(listed.size());
  for (const Fields& source : listed) {
    const std::string name = source.text("name");
    if (load.is_new(names, name, "bone")) {
      bones.push_back(read_bone(load, source));
      sources.push_back(source);
    }
    bone_at.push_back(names.find(name));
  }
  load.bone_at = std::move(bone_at);
  for (std::size_t i = 0; i < bones.size(); ++i) {
    const std::string parent = sources[i].text("parent");
    if (parent.empty()) continue;
    bones[i].parent = names.find(parent);
    if (bones[i].parent == none) {
      load.warn(fmt::format("bone {} has the missing parent {}", quote(bones[i].name), quote(parent)));
    }
  }
  read_iks(load, armature);
  reorder_bones(load, solving_order(load.armature, sources));
}

void read_path_constraints(ArmatureLoad& load, const Fields& armature) {
  using model::PathConstraint;
  model::Armature& target = load.armature;
  std::vector<PathConstraint> paths;
  for (const Fields& source : armature.objects("path")) {
    PathConstraint path{.name = source.text("name"), .slot = target.slot_names.find(source.text("target"))};
    for (const std::string& name : source.texts("bones")) {
      if (const Index bone = target.bone_names.find(name); bone != none) path.bones.push_back(bone);
    }
    const std::string display = source.text("targetDisplay", source.text("target"));
    const Index shape = find_attachment(load, target.default_skin, path.slot, display);
    if (shape == none || target.attachments[shape].kind != model::Attachment::Kind::path ||
        path.bones.empty()) {
      load.warn(fmt::format("path constraint {} lacks its path or bones, and is ignored", quote(path.name)));
      continue;
    }
    // Unlike other choices, these are words only.
    const auto mode = [&](std::string_view key, std::initializer_list<std::string_view> words) {
      const auto value = source.find(key);
      return value && value->is(json::Type::string) ? source.choice(key, words) : 0;
    };
    path.geometry = target.attachments[shape].geometry;
    path.percent_position = mode("positionMode", {"percent", "fixed"}) == 0;
    path.spacing_mode = PathConstraint::Spacing(mode("spacingMode", {"length", "fixed", "percent"}));
    path.turning = PathConstraint::Turning(mode("rotateMode", {"tangent", "chain", "chainscale"}));
    path.position = source.number("position", 0);
    path.spacing = source.number("spacing", 0);
    path.extra_degrees = source.number("rotateOffset", 0);
    path.turn_mix = source.number("rotateMix", 1);
    path.move_mix = source.number("translateMix", 1);
    if (load.is_new(load.constraint_names, path.name, "constraint")) paths.push_back(std::move(path));
  }
  for (const std::size_t index : property_order(model::names_of(paths))) {
    target.bones[paths[index].bones.front()].paths.push_back(static_cast<Index>(target.paths.size()));
    target.paths.push_back(std::move(paths[index]));
  }
}

}  // namespace rigproof::dragonbones::load
