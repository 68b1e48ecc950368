#pragma once

#include "play/node.h"
#include "vector/batches.h"

namespace rigproof::dragonbones::play {

/// Turns poses into matrices. A bone's angles rarely need its parent's matrix, so bones queue up with their
/// angles known, and get their sines and cosines together.
class Placer {
 public:
  explicit Placer(Node& node)
      : node_(node), bones_(node.skeleton), states_(node.bones.data()), matrices_(node.matrices.data()) {}

  /// These bones' own turns.
  void visit(std::span<const Index> bones);
  /// Ahead of the bone's turn, for a constraint to read or change.
  void visit_early(Index bone);
  /// Gives a bone the matrix of its `placed`, which a constraint has changed.
  void follow_angles(Index bone);
  /// Until this call, the matrix and position of a visited bone may be out of date.
  void finish();

 private:
  static constexpr std::size_t room = 32;

  void place_surface(Index index, bool constrained);
  void begin(Index index, bool early);
  vector::Link adjust(const model::Bone& bone, Transform& placed);
  void adjust_on_surface(const model::Bone& bone, Transform& placed);
  void inherit_angles(const model::Bone& bone, Transform& placed, bool mirrored);
  void enqueue(Index index, Index parent, vector::Link link);
  [[nodiscard]] bool is_upright(Index bone) const;
  const Transform& angles_of(Index bone);
  bool is_mirrored(Index bone);
  bool recall_angles(Index bone);
  void decompose_early_bones();

  Node& node_;
  const model::Bone* bones_;
  BoneState* states_;
  Matrix* matrices_;
  std::array<vector::Placement, room> queue_;
  std::size_t queued_ = 0;
  vector::UnitVectors<room * 2> axes_;
  /// Those in the queue whose matrices a constraint needs taken apart.
  std::array<Index, room> early_;
  std::size_t early_count_ = 0;
};

// ik.cpp
/// At most `model::iks_per_wave` constraints, none of which depends on another.
void solve_iks(Node& node, Placer& placer, std::span<const Index> constraints);

}  // namespace rigproof::dragonbones::play
