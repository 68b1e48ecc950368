#pragma once

#include "play/node.h"
#include "vector/batches.h"

namespace rigproof::dragonbones::play {

/// Turns poses into matrices. A bone's angles rarely need its parent's matrix, so bones queue up with their
/// angles known, and get their sines and cosines together.
class Placer {
 public:
  explicit Placer(Node& node) : node_(node), bones_(node.skeleton), states_(node.bones.data()) {}

  /// These bones' own turns.
  void visit(std::span<const Index> bones);
  /// Ahead of the bone's turn, for a constraint to read or change.
  void visit_early(Index bone);
  /// Gives a bone the matrix of its angles and its position, which a constraint has changed.
  void follow_angles(Index bone);
  /// Until this call, the matrix and position of a visited bone may be out of date.
  void finish() {
    if (queued_ > 0) place_queue();
  }

 private:
  static constexpr std::size_t room = vector::most_placements - 1;

  void place_surface(Index index, bool constrained);
  template <bool early>
  void begin(const model::Bone& bone, BoneState& state, const BoneState& parent);
  void begin_adjusted(const model::Bone& bone, BoneState& state, bool early);
  vector::Link adjust(const model::Bone& bone, Transform& placed);
  void adjust_on_surface(const model::Bone& bone, Transform& placed);
  void inherit_angles(const model::Bone& bone, Transform& placed, bool mirrored);
  void enqueue(BoneState& state, const Transform& placed, const BoneState& parent, vector::Link link);
  void place_queue();
  const Angles& angles_of(Index bone);
  bool is_mirrored(Index bone);
  bool recall_angles(BoneState& state);
  void decompose_early_bones();

  Node& node_;
  const model::Bone* bones_;
  BoneState* states_;
  /// A skewed bone takes two places in these.
  std::array<vector::Placement, room + 1> queue_;
  vector::Column<room + 1> angles_;
  std::size_t queued_ = 0;
  /// Those in the queue whose matrices a constraint needs taken apart.
  std::array<BoneState*, room> early_;
  std::size_t early_count_ = 0;
};

// ik.cpp
/// At most `model::iks_per_wave` constraints, none of which depends on another.
void solve_iks(Node& node, Placer& placer, std::span<const Index> constraints);

}  // namespace rigproof::dragonbones::play
