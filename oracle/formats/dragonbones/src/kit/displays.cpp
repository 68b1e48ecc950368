#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

std::string any_region(Dice& dice) {
  return fmt::format("part{}", dice.integer(1, region_count));
}

/// Far from singular, whatever the draw.
void append_bind_matrix(Dice& dice, json::Array& numbers) {
  const json::Array matrix{dice.number(0.6, 1.2), dice.number(-0.5, 0.5), dice.number(-0.5, 0.5),
                           dice.number(0.6, 1.2), dice.number(-50, 50),   dice.number(-50, 50)};
  numbers.insert(numbers.end(), matrix.begin(), matrix.end());
}

void bind_to_bones(Dice& dice, const RigSketch& rig, int vertices, json::Value& display) {
  std::vector<int> bound(rig.bones.size());
  std::iota(bound.begin(), bound.end(), 0);
  dice.random.shuffle(bound);
  bound.resize(std::min<std::size_t>(bound.size(), dice.integer(1, 4)));
  json::Array mesh_pose;
  json::Array bone_poses;
  append_bind_matrix(dice, mesh_pose);
  for (const int bone : bound) {
    bone_poses.emplace_back(bone);
    append_bind_matrix(dice, bone_poses);
  }
  json::Array weights;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    dice.random.shuffle(bound);
    const int count = dice.integer(1, static_cast<int>(bound.size()));
    weights.emplace_back(count);
    double left = 1;
    for (int i = 0; i < count; ++i) {
      const double share = i + 1 == count ? left : dice.number(0.1 * left, 0.7 * left);
      left = explore::rounded(left - share, 2);
      weights.insert(weights.end(), {bound[i], share});
    }
  }
  display["weights"] = std::move(weights);
  display["slotPose"] = std::move(mesh_pose);
  display["bonePose"] = std::move(bone_poses);
}

json::Value make_linked_mesh(Dice& dice, const MeshSketch& source, const MeshSketch& mesh) {
  json::Value link = json::Object{
      {"type", "mesh"}, {"name", mesh.name + "_link"}, {"path", any_region(dice)}, {"share", source.name}};
  if (!source.skin.empty()) link["skin"] = source.skin;
  if (dice.chance(0.4)) link["inheritDeform"] = false;
  return link;
}

}  // namespace

json::Value make_image(Dice& dice) {
  json::Value image = json::Object{{"name", any_region(dice)}};
  if (dice.chance(0.8)) image["transform"] = dice.transform(40);
  if (dice.chance(0.3)) image["pivot"] = json::Object{{"x", dice.number(0, 1)}, {"y", dice.number(0, 1)}};
  return image;
}

json::Value make_mesh(Dice& dice, RigSketch& rig, MeshSketch mesh) {
  if (!rig.meshes.empty() && dice.uses("linked-mesh"))
    return make_linked_mesh(dice, dice.random.pick(rig.meshes), mesh);
  const int vertices = dice.integer(3, 5);
  const double reach = dice.wants("surface") ? 330 : 60;
  json::Array triangles;
  for (int i = 2; i < vertices; ++i) triangles.insert(triangles.end(), {0, i - 1, i});
  json::Value display = json::Object{{"type", "mesh"},
                                     {"name", mesh.name},
                                     {"path", any_region(dice)},
                                     {"vertices", dice.numbers(vertices * 2, -reach, reach)},
                                     {"uvs", dice.numbers(vertices * 2, 0, 1)},
                                     {"triangles", std::move(triangles)}};
  if (dice.uses("skinning", 0.75)) {
    bind_to_bones(dice, rig, vertices, display);
  } else if (dice.chance(0.4)) {
    display["transform"] = dice.transform(40);
  }
  mesh.numbers = vertices * 2;
  rig.meshes.push_back(std::move(mesh));
  return display;
}

json::Value make_box(Dice& dice) {
  const std::string_view shape = dice.random.pick({"rectangle", "ellipse", "polygon"});
  json::Value box = json::Object{{"type", "boundingBox"}, {"subType", shape}, {"name", "box"}};
  if (shape == "polygon") {
    box["vertices"] = dice.numbers(dice.integer(3, 6) * 2, -200, 200);
  } else {
    box["width"] = dice.integer(60, 400);
    box["height"] = dice.integer(60, 400);
  }
  if (dice.chance(0.7)) box["transform"] = dice.transform(40);
  return box;
}

json::Value make_guest(Dice& dice, const RigSketch& rig) {
  json::Value guest = json::Object{{"type", "armature"}, {"name", dice.random.pick(rig.guests)}};
  if (dice.chance(0.7)) guest["transform"] = dice.transform(40);
  if (dice.uses("action", 0.4))
    guest["actions"] = json::Array{json::Object{{"gotoAndPlay", dice.random.pick(rig.animations)}}};
  return guest;
}

json::Value make_path(Dice& dice, const RigSketch& rig) {
  const int knots = dice.integer(2, 4);
  json::Array lengths;
  json::Array vertices;
  for (int i = 1; i <= knots; ++i) lengths.emplace_back(i * 400);
  for (int i = 0; i < knots * 3; ++i) vertices.insert(vertices.end(), {i * 130 - 130, dice.number(-99, 99)});
  json::Value path = json::Object{{"type", "path"},
                                  {"name", "track"},
                                  {"closed", dice.chance(0.15)},
                                  {"constantSpeed", dice.chance(0.5)},
                                  {"lengths", std::move(lengths)},
                                  {"vertices", std::move(vertices)}};
  if (dice.chance(0.9)) bind_to_bones(dice, rig, knots * 3, path);
  return path;
}

}  // namespace rigproof::formats::dragonbones_kit_parts
