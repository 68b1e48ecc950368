#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "pose/rig.h"

namespace rigproof::openbone {

/// A label that stands for an attachment name which only a script has used.
inline constexpr Index unlisted_label = none - 1;

/// What scripts, states and the game have set. It is laid over the animations in every frame.
struct Overrides {
  struct OnBone {
    std::array<std::optional<double>, channel_count> channels;
    std::optional<Inherit> inherit;
  };
  struct OnSlot {
    std::optional<Color> color;
    std::optional<Index> label;
    std::string unlisted_name;
  };
  std::map<Index, OnBone> bones;
  std::map<Index, OnSlot> slots;
  std::map<Index, bool> emitting;

  void set_emitting(Rig& rig, Index slot, bool on) {
    emitting[slot] = on;
    if (on) rig.particles.restart(slot);
  }

  void apply(model::Pose& pose) const {
    for (const auto& [bone, set] : bones) {
      for (std::size_t channel = 0; channel < channel_count; ++channel) {
        if (set.channels[channel]) pose.bones[bone][channel] = *set.channels[channel];
      }
      if (set.inherit) pose.bones[bone].inherit = *set.inherit;
    }
    for (const auto& [slot, set] : slots) {
      if (set.color) pose.slots[slot].color = *set.color;
      if (set.label) pose.slots[slot].label = *set.label;
    }
    for (const auto& [slot, on] : emitting) pose.slots[slot].emitting = on;
  }
};

}  // namespace rigproof::openbone
