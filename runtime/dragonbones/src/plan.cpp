#include "plan.h"

#include <algorithm>

namespace rigproof::dragonbones::model {
namespace {

/// Paths and surfaces reach too many bones for anything to overtake them.
void plan_in_order(Armature& armature) {
  std::vector<Wave>& waves = armature.waves;
  waves.emplace_back();
  for (Index index = 0; index < armature.bones.size(); ++index) {
    for (const Index ik : armature.bones[index].iks) {
      waves.back().iks.push_back(ik);
      waves.emplace_back();
    }
    for (const Index path : armature.bones[index].paths) {
      waves.back().path = path;
      waves.emplace_back();
    }
    waves.back().bones.push_back(index);
  }
}

/// Puts each step into the first wave that comes after all that it reads, and after all who read what it
/// writes.
class WavePlanner {
 public:
  explicit WavePlanner(Armature& armature)
      : armature_(armature), written_(armature.bones.size()), used_(armature.bones.size()) {}

  void add_bone(Index bone) {
    const Index parent = armature_.bones[bone].parent;
    const Moment ready = std::max(used_[bone], written_at(parent));
    const Moment moment = ready + ready % 2;
    wave_at(moment).bones.push_back(bone);
    note_read(parent, moment);
    note_written(bone, moment);
  }

  void add_ik(Index constraint) {
    const Ik& ik = armature_.iks[constraint];
    const Index above = armature_.bones[ik.root].parent;
    const Moment ready = std::max(
        {written_at(ik.target), written_at(above), used_[ik.root], ik.tip == none ? 0 : used_[ik.tip]});
    Moment moment = std::max(ready + 1 + ready % 2, first_open_);
    while (wave_at(moment).iks.size() == iks_per_wave) first_open_ = moment += 2;
    wave_at(moment).iks.push_back(constraint);
    for (const Index bone : {ik.target, above}) note_read(bone, moment);
    for (const Index bone : {ik.root, ik.tip}) note_written(bone, moment);
  }

 private:
  /// Twice a wave's number for its bones, and one more for its constraints.
  using Moment = std::size_t;

  Wave& wave_at(Moment moment) {
    if (armature_.waves.size() <= moment / 2) armature_.waves.resize(moment / 2 + 1);
    return armature_.waves[moment / 2];
  }
  [[nodiscard]] Moment written_at(Index bone) const { return bone == none ? 0 : written_[bone]; }
  void note_read(Index bone, Moment moment) {
    if (bone != none) used_[bone] = std::max(used_[bone], moment);
  }
  void note_written(Index bone, Moment moment) {
    if (bone != none) written_[bone] = used_[bone] = moment;
  }

  Armature& armature_;
  std::vector<Moment> written_;
  /// Read or written.
  std::vector<Moment> used_;
  /// Keeps the search for a wave with room from passing the same full ones again and again.
  Moment first_open_ = 1;
};

void plan_paint(Armature& armature) {
  for (Bone& bone : armature.bones)
    bone.world_alpha = bone.alpha * (bone.parent == none ? 1 : armature.bones[bone.parent].world_alpha);
  for (Slot& slot : armature.slots) slot.world_alpha = slot.alpha * armature.bones[slot.bone].world_alpha;
}

void plan_solving(Armature& armature) {
  for (Bone& bone : armature.bones) {
    bone.plain = bone.parent != none && armature.bones[bone.parent].surface == none &&
                 bone.inherits_translation && bone.inherits_rotation;
  }
  for (const Ik& ik : armature.iks) {
    for (const Index index : {ik.root, ik.tip}) {
      if (index != none && armature.bones[index].inherits_scale && armature.bones[index].memo == none)
        armature.bones[index].memo = armature.memo_count++;
    }
  }
  if (!armature.paths.empty() || !armature.surfaces.empty()) return plan_in_order(armature);
  WavePlanner planner(armature);
  for (Index bone = 0; bone < armature.bones.size(); ++bone) {
    for (const Index ik : armature.bones[bone].iks) planner.add_ik(ik);
    planner.add_bone(bone);
  }
}

void set_pointers(const Model& model, Armature& armature) {
  armature.model = &model;
  for (Attachment& attachment : armature.attachments) {
    if (attachment.region != none) {
      attachment.texture = &model.regions[attachment.region];
      attachment.page = &model.pages[attachment.texture->page];
    }
    if (attachment.geometry != none) {
      attachment.shape = &model.geometries[attachment.geometry];
      attachment.shaper = &attachment;
    }
    if (attachment.armature != none) attachment.guest = &model.armatures[attachment.armature];
    attachment.has_box = attachment.kind == Attachment::Kind::box;
  }
  for (Animation& animation : armature.animations) {
    animation.model = &model;
    animation.owner = &armature;
    animation.actions = armature.actions.data();
    animation.frame_rate = armature.frame_rate;
    animation.frame_seconds = 1 / armature.frame_rate;
  }
}

void add_to_clusters(Geometry& geometry, Index vertex) {
  const Index first = vertex == 0 ? 0 : geometry.weight_ends[vertex - 1];
  const std::span<const Weight> own(geometry.weights.data() + first, geometry.weight_ends[vertex] - first);
  const auto same_bone = [](const Weight& one, const Weight& other) { return one.bone == other.bone; };
  // Neighbours mostly share their bones, so a short look back fills most clusters.
  constexpr std::size_t look_back = 24;
  std::vector<Cluster>& clusters = geometry.clusters;
  for (std::size_t back = 1; back <= std::min(look_back, clusters.size()); ++back) {
    Cluster& cluster = clusters[clusters.size() - back];
    if (cluster.bone_count != own.size() || cluster.vertices.back() != cluster.vertices.front() ||
        !std::equal(own.begin(), own.end(), geometry.weights.data() + cluster.weights.front(), same_bone))
      continue;
    std::size_t lane = 1;
    while (cluster.vertices[lane] != cluster.vertices.front()) ++lane;
    cluster.vertices[lane] = vertex;
    cluster.weights[lane] = first;
    return;
  }
  clusters.push_back(
      {{vertex, vertex, vertex, vertex}, {first, first, first, first}, static_cast<Index>(own.size())});
}

void plan_skinning(Geometry& geometry) {
  for (Index vertex = 0; vertex < geometry.weight_ends.size(); ++vertex) add_to_clusters(geometry, vertex);
  std::size_t pull_count = 0;
  for (const Cluster& cluster : geometry.clusters) pull_count += cluster.bone_count;
  geometry.pulls.reserve(pull_count);
  for (const Cluster& cluster : geometry.clusters) {
    for (Index i = 0; i < cluster.bone_count; ++i) {
      Pull& pull = geometry.pulls.emplace_back();
      for (std::size_t lane = 0; lane < Cluster::room; ++lane) {
        const Weight& weight = geometry.weights[cluster.weights[lane] + i];
        pull.points[lane * 2] = weight.x;
        pull.points[lane * 2 + 1] = weight.y;
        pull.shares[lane * 2] = pull.shares[lane * 2 + 1] = weight.share;
        pull.bone = weight.bone;
      }
    }
  }
}

}  // namespace

void plan_playback(Model& model) {
  for (Armature& armature : model.armatures) {
    set_pointers(model, armature);
    plan_solving(armature);
    plan_paint(armature);
    if (armature.default_skin == none) continue;
    for (const auto& [slot, displays] : armature.skins[armature.default_skin].slots)
      armature.display_count += static_cast<Index>(displays.size());
  }
  for (Geometry& geometry : model.geometries) plan_skinning(geometry);
}

}  // namespace rigproof::dragonbones::model
