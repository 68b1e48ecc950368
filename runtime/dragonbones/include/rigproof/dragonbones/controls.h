#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/dragonbones/asset.h"
#include "rigproof/math.h"

// What a game passes to a rig to change what it wears.
namespace rigproof::dragonbones {

/// An armature to take something from: of the rig's own asset, or of another that has the same scale. The rig
/// keeps that asset alive from then on, and its draw items may name that asset's textures.
struct Donor {
  Asset asset;
  /// Unset, the file's first.
  std::optional<std::string> rig = {};
};

struct SkinDef {
  /// Slots that stay as they are.
  std::vector<std::string> exclude = {};
  /// Empties the slots that the skin has nothing for.
  bool clear_others = false;
};

struct DisplayDef {
  /// The donor's slot. Unset, it has the same name.
  std::optional<std::string> from_slot = {};
  /// Which of the slot's displays gives way. Unset, the current one, or else the first.
  std::optional<int> index = {};
};

/// Something of the game's own in a slot. The draw list has it in the slot's place, with the slot's colour,
/// as an image that covers the whole of `texture`. A game may also look out for that name, and draw anything.
struct OwnAttachment {
  std::string texture;
  /// In the slot's space.
  Area area = {};
};

/// What a slot shows at the moment. The view lasts as long as the rig.
struct SlotView {
  /// Into its displays. Negative for none.
  int index = -1;
  /// The display's name. Empty for none.
  std::string_view display;
  /// From the display's space to the rig's.
  Matrix matrix;
  /// The slot's own setting. It is drawn only if its bone is visible too.
  bool visible = true;
};

}  // namespace rigproof::dragonbones
