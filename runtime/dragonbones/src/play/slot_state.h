#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model.h"
#include "play/rare.h"

// What a slot holds and shows. A steady frame reads none of it for an image.
namespace rigproof::dragonbones::play {

using model::Index;
using model::none;

struct Node;

/// An `OwnAttachment`, ready to draw.
struct OwnImage {
  std::string texture;
  std::array<Point, 4> corners;
};

struct DisplayExtras {
  std::shared_ptr<const OwnImage> own;
  std::shared_ptr<Node> guest;
  /// Empty until a track has deformed it.
  std::vector<double> deform;
  std::uint64_t deformed_at = 0;
  /// Tells this entry from one that an earlier skin had in its place.
  std::uint64_t serial = 0;
};

/// One entry in a slot's list.
struct Display {
  /// What the skin gave it, what the game has put over that, and what the two make together.
  Index original = none;
  Index replacement = none;
  Index attachment = none;
  /// Whether the attachment's image or mesh is drawn. If there is a guest or an own image, that is drawn
  /// instead.
  bool visible = false;
  /// Whether the reference draws it with the slot's mesh and not its image. It notices a change between them.
  bool as_mesh = false;
  Rare<DisplayExtras> extras;
};

struct SlotExtras {
  /// Unless the slot `follows_bone`.
  Matrix matrix;
  // These two are on show.
  std::shared_ptr<const OwnImage> own;
  std::shared_ptr<Node> guest;
  /// The tick in which the guest last changed.
  std::uint64_t swapped_at = 0;
  /// The display on show, once a skin has dropped it and another has made a new one in its place.
  std::unique_ptr<Display> dropped;
  /// Where the displays are, once a skin has made them more.
  std::vector<Display> displays;
  std::optional<std::string> controller;
};

struct SlotState {
  /// Only the first `display_count` can be chosen. A skin with fewer leaves the others in place.
  std::span<Display> displays;
  int display_count = 0;
  int chosen = -1;
  /// What an animation last chose. It chooses again only when that changes.
  int animated = -1;
  Index z_order = 0;

  // What is on show. It follows `chosen` when the slot is updated.
  Index display = none;
  Index attachment = none;
  /// The attachment whose transform and pivot apply. Only a defect makes it another.
  Index placement = none;
  bool visible : 1 = false;

  bool attachment_stale : 1 = true;
  bool content_stale : 1 = true;
  bool matrix_stale : 1 = true;
  /// Its matrix is its bone's times its placement, and so is worked out only where it is used.
  bool follows_bone : 1 = false;
  bool hidden : 1 = false;
  /// For the inspection: the game has tried to replace a display.
  bool replaced : 1 = false;
  Rare<SlotExtras> extras;

  [[nodiscard]] Node* guest() const { return extras->guest.get(); }
  [[nodiscard]] const OwnImage* own() const { return extras->own.get(); }
  /// Needs a `display`.
  [[nodiscard]] const Display& shown() const {
    return extras->dropped ? *extras->dropped : displays[display];
  }
};

/// What tracks change of a node, besides poses and displays.
struct Paint {
  struct Bone {
    double alpha;
    double world_alpha;
  };
  struct Slot {
    model::Tint tint;
    double alpha;
    double world_alpha;
    double z_index;
  };
  std::vector<Bone> bones;
  std::vector<Slot> slots;
};

}  // namespace rigproof::dragonbones::play
