#include <fmt/core.h>

#include <algorithm>

#include "load/loader.h"

namespace rigproof::dragonbones::load {
namespace {

Matrix matrix_at(const std::vector<double>& numbers, std::size_t at) {
  return {numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3], numbers[at + 4], numbers[at + 5]};
}

Index bone_listed_at(const ArmatureLoad& load, double position, const Fields& owner, std::string_view key) {
  if (position < 0 || position >= static_cast<double>(load.bone_at.size()) ||
      position != std::floor(position)) {
    owner.fail(key, fmt::format("a weight names bone {}, but there are {}", position, load.bone_at.size()));
  }
  return load.bone_at[static_cast<std::size_t>(position)];
}

Index add_geometry(ArmatureLoad& load, model::Geometry geometry, const Fields& owner) {
  const std::size_t vertices = geometry.points.size() / 2;
  for (const std::uint32_t corner : geometry.triangles) {
    if (corner >= vertices) {
      owner.fail("triangles", fmt::format("a triangle names vertex {}, but there are {}", corner, vertices));
    }
  }
  geometry.uvs.resize(geometry.points.size());
  load.file.model.geometries.push_back(std::move(geometry));
  return static_cast<Index>(load.file.model.geometries.size() - 1);
}

/// "weights" holds, for each vertex, a count and then that many pairs of a bone and its share. Returns each
/// weight's position in `listed`, the bones that the mesh declares.
std::vector<Index> read_shares(const ArmatureLoad& load, const Fields& owner,
                               const std::vector<double>& listed, model::Geometry& geometry) {
  std::map<double, Index> positions;
  for (const double bone : listed) {
    positions.emplace(bone, static_cast<Index>(geometry.bones.size()));
    geometry.bones.push_back(bone_listed_at(load, bone, owner, "weights"));
  }
  std::vector<Index> position_of_weight;
  const std::vector<double> numbers = owner.numbers("weights");
  for (std::size_t at = 0; at < numbers.size() && geometry.weight_ends.size() < geometry.points.size() / 2;) {
    const double count = numbers[at++];
    if (count < 0 || count * 2 > static_cast<double>(numbers.size() - at)) {
      owner.fail("weights", fmt::format("entry {} asks for {} weights, which the list lacks", at - 1, count));
    }
    for (auto left = static_cast<std::size_t>(count); left > 0; --left, at += 2) {
      const auto position = positions.find(numbers[at]);
      if (position == positions.end()) {
        owner.fail("weights",
                   fmt::format("entry {} names bone {}, which the mesh is not bound to", at, numbers[at]));
      }
      position_of_weight.push_back(position->second);
      geometry.weights.push_back({geometry.bones[position->second], static_cast<float>(numbers[at + 1])});
    }
    geometry.weight_ends.push_back(static_cast<Index>(geometry.weights.size()));
  }
  return position_of_weight;
}

/// The usual form: the vertices are the mesh's own, and matrices give the pose in which it was bound.
BindPose bind_by_pose(const ArmatureLoad& load, const Fields& owner, const std::vector<double>& points,
                      model::Geometry& geometry) {
  const std::vector<double> mesh_pose = owner.numbers("slotPose");
  const std::vector<double> bone_poses = owner.numbers("bonePose");
  if (mesh_pose.size() < 6) owner.fail("slotPose", "expected \"slotPose\" to be a matrix of six numbers");
  BindPose pose{.mesh = matrix_at(mesh_pose, 0)};
  std::vector<double> listed;
  for (std::size_t at = 0; at + 7 <= bone_poses.size(); at += 7) {
    listed.push_back(bone_poses[at]);
    pose.to_bone.push_back(inverse(matrix_at(bone_poses, at + 1)));
  }
  pose.bone_of_weight = read_shares(load, owner, listed, geometry);
  if (geometry.weight_ends.size() < points.size() / 2) {
    owner.fail("weights", fmt::format("has weights for {} of {} vertices", geometry.weight_ends.size(),
                                      points.size() / 2));
  }
  for (std::size_t vertex = 0, weight = 0; vertex < geometry.weight_ends.size(); ++vertex) {
    const Point bound = pose.mesh.apply({points[vertex * 2], points[vertex * 2 + 1]});
    for (; weight < geometry.weight_ends[vertex]; ++weight) {
      const Point local = pose.to_bone[pose.bone_of_weight[weight]].apply(bound);
      geometry.weights[weight].x = static_cast<float>(local.x);
      geometry.weights[weight].y = static_cast<float>(local.y);
    }
  }
  return pose;
}

/// The form of converted paths: there is a point for each weight, already in its bone's space.
void bind_directly(const ArmatureLoad& load, const Fields& owner, model::Geometry& geometry,
                   model::Attachment& attachment) {
  read_shares(load, owner, owner.numbers("bones"), geometry);
  if (geometry.weights.size() * 2 > geometry.points.size()) {
    owner.fail("vertices", "without \"bonePose\", each weight needs a point of its own");
  }
  for (std::size_t i = 0; i < geometry.weights.size(); ++i) {
    geometry.weights[i].x = geometry.points[i * 2];
    geometry.weights[i].y = geometry.points[i * 2 + 1];
  }
  if (geometry.weight_ends.size() * 2 == geometry.points.size()) return;
  // The reference counts a vertex for each point, and puts those without weights at the origin.
  attachment.flaws.add(Defect::path_vertices);
  if (load.file.model.defects.has(Defect::path_vertices)) {
    geometry.weight_ends.resize(geometry.points.size() / 2, static_cast<Index>(geometry.weights.size()));
  } else {
    geometry.points.resize(geometry.weight_ends.size() * 2);
  }
}

void read_binary_weights(ArmatureLoad& load, const Fields& owner, std::size_t at, model::Geometry& geometry) {
  const Blocks& blocks = *load.file.blocks;
  const std::size_t bone_count = blocks.geometry.count(at);
  std::size_t point = blocks.geometry.uint16(at + 1);
  at += 2;
  load.file.spend(bone_count, owner);
  while (geometry.bones.size() < bone_count) {
    geometry.bones.push_back(bone_listed_at(load, blocks.geometry.int16(at++), owner, "offset"));
  }
  while (geometry.weight_ends.size() < geometry.points.size() / 2) {
    const std::size_t count = blocks.geometry.count(at++);
    load.file.spend(count * 4, owner);
    for (const std::size_t end = at + count; at < end; ++at, point += 3) {
      const std::size_t bone = blocks.geometry.count(at);
      if (bone >= bone_count) {
        blocks.geometry.fail(at * 2, fmt::format("a weight names bone {} of {}", bone, bone_count));
      }
      geometry.weights.push_back({geometry.bones[bone], blocks.points.float32(point),
                                  blocks.points.float32(point + 1), blocks.points.float32(point + 2)});
    }
    geometry.weight_ends.push_back(static_cast<Index>(geometry.weights.size()));
  }
}

Index read_json_geometry(ArmatureLoad& load, const Fields& owner, model::Attachment& attachment) {
  if (!owner.has("vertices")) owner.fail("vertices", "the key \"vertices\" is missing");
  std::vector<double> points = owner.numbers("vertices");
  points.resize(points.size() / 2 * 2);
  const std::vector<double> uvs = owner.numbers("uvs");
  const std::vector<double> corners = owner.numbers("triangles");
  load.file.spend(points.size() * 2 + corners.size(), owner);
  if (attachment.kind == model::Attachment::Kind::mesh && uvs.size() < points.size()) {
    load.warn(fmt::format("mesh {} has too few texture coordinates", quote(attachment.name)));
  }

  model::Geometry geometry{.points = {points.begin(), points.end()}, .uvs = {uvs.begin(), uvs.end()}};
  geometry.triangles.reserve(corners.size());
  for (std::size_t i = 0; i < corners.size() / 3 * 3; ++i) {
    geometry.triangles.push_back(static_cast<std::uint16_t>(to_int16(corners[i])));
  }
  attachment.skinned = owner.has("weights");
  if (attachment.skinned && owner.has("bonePose")) {
    const auto index = static_cast<Index>(load.file.model.geometries.size());
    load.file.bind_poses[index] = bind_by_pose(load, owner, points, geometry);
  } else if (attachment.skinned) {
    bind_directly(load, owner, geometry, attachment);
  }
  load.file.spend(geometry.weights.size() * 4, owner);
  std::size_t& words = load.file.packing.geometry_words;
  geometry.offset = static_cast<Index>(words);
  words += 4 + geometry.triangles.size();
  if (attachment.skinned) {
    const std::size_t vertices = points.size() / 2;
    words += 2 + geometry.bones.size() + (std::max(owner.items("weights").size(), vertices) + vertices) / 2;
  }
  return add_geometry(load, std::move(geometry), owner);
}

// An entry has the counts of vertices and triangles, where the points and the weights start, then triangles.
Index read_binary_geometry(ArmatureLoad& load, const Fields& owner, model::Attachment& attachment) {
  const Blocks& blocks = *load.file.blocks;
  const Index at = owner.integer("offset", -1, 0, INT32_MAX);
  const std::size_t numbers = std::size_t{blocks.geometry.count(at)} * 2;
  const std::size_t first_point = blocks.geometry.uint16(at + 2);
  const bool textured = attachment.kind == model::Attachment::Kind::mesh;
  const std::size_t corners = textured ? std::size_t{blocks.geometry.count(at + 1)} * 3 : 0;
  load.file.spend(numbers * 2 + corners, owner);

  model::Geometry geometry{.offset = at};
  geometry.points.reserve(numbers);
  geometry.uvs.reserve(numbers);
  geometry.triangles.reserve(corners);
  for (std::size_t i = 0; i < numbers; ++i) {
    geometry.points.push_back(blocks.points.float32(first_point + i));
    if (textured) geometry.uvs.push_back(blocks.points.float32(first_point + numbers + i));
  }
  for (std::size_t i = 0; i < corners; ++i) geometry.triangles.push_back(blocks.geometry.uint16(at + 4 + i));
  attachment.skinned = blocks.geometry.int16(at + 3) != -1;
  if (attachment.skinned) read_binary_weights(load, owner, blocks.geometry.uint16(at + 3), geometry);
  const Index index = add_geometry(load, std::move(geometry), owner);
  load.geometry_at_offset.emplace(at, index);
  return index;
}

}  // namespace

Index read_geometry(ArmatureLoad& load, const Fields& owner, model::Attachment& attachment) {
  return load.file.blocks ? read_binary_geometry(load, owner, attachment)
                          : read_json_geometry(load, owner, attachment);
}

}  // namespace rigproof::dragonbones::load
