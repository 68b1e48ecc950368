#pragma once

#include "play/node.h"
#include "vector/batches.h"

namespace rigproof::dragonbones::play {

/// Turns poses into matrices. A bone's angles rarely need its parent's matrix, so bones queue up with their
/// angles known, and get their sines and cosines together.
class Placer {
 public:
  explicit Placer(Node& node) : node_(node) {}

  /// The bone's own turn.
  void visit(Index bone);
  /// Ahead of the bone's turn, for a constraint to read or change.
  void visit_early(Index bone);
  /// Gives a bone the matrix of its `placed`, which a constraint has changed.
  void follow_angles(Index bone);
  /// Until this call, the matrix and position of a visited bone may be out of date.
  void finish();

 private:
  static constexpr std::size_t room = 32;

  /// What is left to do with a bone's own matrix.
  enum class Rest : std::uint8_t { nothing, move_with_parent, go_through_parent, go_through_and_decompose };
  struct Queued {
    Index bone;
    Rest rest;
  };

  void place_surface(Index index, bool constrained);
  void enqueue(Index index, BoneState& state, Rest rest);
  void begin(Index index, bool early);
  bool begin_plainly(Index index, const model::Bone& bone, BoneState& state, const BoneState& parent);
  void begin_by_matrix(const model::Bone& bone, Transform& placed);
  void begin_on_surface(const model::Bone& bone, Transform& placed);
  Rest begin_unscaled(const model::Bone& bone, Transform& placed);
  void inherit_angles(const model::Bone& bone, Transform& placed, bool mirrored);
  const Transform& angles_of(Index bone);
  bool is_mirrored(Index bone);
  void decompose_early_bones(std::span<const Queued> queued);

  Node& node_;
  std::array<Queued, room> queue_;
  std::size_t queued_ = 0;
  vector::UnitVectors<room * 2> axes_;
};

// ik.cpp
/// At most `model::iks_per_wave` constraints, none of which depends on another.
void solve_iks(Node& node, Placer& placer, std::span<const Index> constraints);

}  // namespace rigproof::dragonbones::play
