#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "model/document.h"
#include "pose/particles.h"
#include "pose/spline.h"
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

/// What constraints have made of a bone's local pose in this frame.
struct AppliedPose {
  /// Until then, the animated pose holds.
  bool changed = false;
  /// Whether `local` has yet to be fitted to `world` under `parent`. That is costly, and few bones are
  /// updated again.
  bool unfitted = false;
  Inherit fitted_as = Inherit::normal;
  Local local;
  Matrix world;
  Matrix parent;
  Axes axes;
};

/// Where a path constraint puts a bone.
struct PathStop {
  MeasuredSpline::Spot spot;
  double bone_length;
};

/// All that changes in a skeleton as it plays. The stages in this folder work on it.
struct Rig {
  explicit Rig(const model::Document& document);

  void set_skin(Index index);
  /// What the slot's attachment name stands for in the current skin, or nullptr.
  [[nodiscard]] const model::Attachment* attachment(Index slot) const {
    const Index label = pose.slots[slot].label;
    if (label >= attachment_of_label.size() || attachment_of_label[label] == none) return nullptr;
    return &doc.attachments[attachment_of_label[label]];
  }
  /// As `attachment`, but nullptr if the skin has switched the slot's bone off.
  [[nodiscard]] const model::Attachment* shown(Index slot) const {
    return bone_active[doc.slots[slot].bone] ? attachment(slot) : nullptr;
  }
  [[nodiscard]] const Matrix& slot_world(Index slot) const { return world[doc.slots[slot].bone]; }

  /// Whether the bone stands in the rig's own space: it has no parent, or its offset overrides its pose.
  [[nodiscard]] bool is_root(Index bone) const {
    return doc.bones[bone].parent == none || (!offsets.empty() && offsets[bone].mode == OffsetMode::override);
  }
  [[nodiscard]] const Matrix& parent_world(Index bone) const {
    return is_root(bone) ? placement : world[doc.bones[bone].parent];
  }
  /// The bone's local pose after the constraints so far.
  const Local& applied(Index bone);
  /// The same for diagnosis, which changes nothing.
  [[nodiscard]] Local applied_copy(Index bone) const;
  /// The same to be changed, for one of a constraint's bones.
  Local& change_applied(Index bone);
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
  /// By bone, in `pose`.
  std::vector<Axes> axes;
  /// By Bone::constrained.
  std::vector<AppliedPose> applied_poses;
  std::vector<Matrix> world;
  Matrix placement;
  Point placement_scale{1, 1};
  /// By bone. Empty until the game sets one.
  std::vector<BoneOffset> offsets;

  Index skin = none;
  std::vector<Index> attachment_of_label;
  /// Bytes, which are quicker to read than bits.
  std::vector<std::uint8_t> bone_active;
  std::vector<std::uint8_t> constraint_active;

  double clock = 0;
  std::vector<double> number_inputs;
  /// By Physics::place. Unset until it first runs.
  std::vector<std::optional<Springs>> springs;
  /// By Path::place.
  std::vector<MeasuredSpline> paths;
  Particles particles;

  /// For the Scratch of an unusually large rig.
  struct Spill {
    std::vector<Local> bones;
    std::vector<double> path_points;
    std::vector<PathStop> path_stops;
  } spill;
};

}  // namespace rigproof::openbone
