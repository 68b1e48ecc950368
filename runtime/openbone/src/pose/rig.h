#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/document.h"
#include "pose/particles.h"
#include "rigproof/openbone/instance.h"

namespace rigproof::openbone {

/// One animation's share in a frame's pose.
struct Layering {
  Index animation = none;
  /// Within the animation.
  double time = 0;
  double weight = 1;
  /// While it fades into other animations, what none of them keys has `weight_alone` instead.
  bool fading_out = false;
  std::array<Index, 2> successors{none, none};
  double weight_alone = 0;

  /// Who laid it on, and how. Only diagnosis asks.
  enum class Source : std::uint8_t { track, layer, slider };
  Source source = Source::track;
  Index source_index = 0;
  bool fading_in = false;
  bool blended = false;
  bool looped = false;
};

/// What a physics constraint remembers: two masses on springs, at the bone's origin and at its tip.
struct Springs {
  struct Mass {
    Point at;
    Point before;
    Point velocity;
    /// Where the animation last put the spring's other end.
    Point anchor;
  };
  std::array<Mass, 2> masses;
  double time = 0;
  double steps = 0;
};

/// All that changes in a skeleton as it plays. The stages in this folder work on it.
struct Rig {
  explicit Rig(const model::Document& document);

  void set_skin(Index index);
  /// What the slot's attachment name stands for in the current skin, or nullptr.
  [[nodiscard]] const model::Attachment* attachment(Index slot) const;
  /// As `attachment`, but nullptr if the skin has switched the slot's bone off.
  [[nodiscard]] const model::Attachment* shown(Index slot) const;
  [[nodiscard]] const Matrix& slot_world(Index slot) const { return world[doc.slots[slot].bone]; }

  /// Whether the bone stands in the rig's own space: it has no parent, or its offset overrides its pose.
  [[nodiscard]] bool is_root(Index bone) const;
  [[nodiscard]] const Matrix& parent_world(Index bone) const;
  /// From the bone's applied pose.
  void update_world(Index bone);
  void update_below(Index bone);
  void update_tree(Index bone);
  /// After a change to a world matrix: fits the applied pose to it, so that a later update keeps the change.
  void keep_world(Index bone);

  const model::Document& doc;
  model::Pose pose;
  /// By label. Each counts only while its LabelPose is `deformed`.
  std::vector<std::vector<double>> deforms;
  /// What made `pose`, in order.
  std::vector<Layering> layerings;
  /// The bones' local poses after constraints.
  std::vector<Local> applied;
  std::vector<Matrix> world;
  Matrix placement;
  Point placement_scale{1, 1};
  /// By bone. Empty until the game sets one.
  std::vector<BoneOffset> offsets;

  Index skin = none;
  std::vector<Index> attachment_of_label;
  std::vector<bool> bone_active;
  std::vector<bool> constraint_active;

  double clock = 0;
  std::vector<double> number_inputs;
  /// By constraint. Unset until it first runs.
  std::vector<std::optional<Springs>> springs;
  Particles particles;

  // Scratch space, kept so that a frame allocates nothing.
  std::vector<Local> saved_bones;
  std::vector<double> path_points;
  std::vector<double> path_lengths;
  struct PathStop {
    Point at;
    double angle;
    double bone_length;
  };
  std::vector<PathStop> path_stops;
};

}  // namespace rigproof::openbone
