#include <algorithm>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;

std::span<const model::Track> tracks_of(const std::vector<model::Track>& tracks, Index target) {
  const auto first = std::partition_point(tracks.begin(), tracks.end(),
                                          [&](const model::Track& track) { return track.target < target; });
  return {first, std::find_if(first, tracks.end(),
                              [&](const model::Track& track) { return track.target != target; })};
}

Cursor following(const model::Track& track) {
  return {.track = &track, .channel = track.channel, .target = track.target};
}

Cursor resetting(Channel channel, Index target) {
  return {.channel = channel, .target = target};
}

void bind_bone(const Node& node, Run& run, Index bone) {
  Cursors& cursors = run.cursors;
  const auto tracks = tracks_of(run.animation->bone_tracks, bone);
  for (const model::Track& track : tracks) {
    (track.channel <= Channel::scale ? cursors.transforms : cursors.bone_extras).push_back(following(track));
  }
  // Quirk: any track, even of alpha alone, keeps a bone from being reset.
  if (!tracks.empty() || !run.resets) return;
  if (node.armature.bones[bone].surface == none) {
    cursors.transforms.push_back(resetting(Channel::transform, bone));
  } else {
    cursors.bone_extras.push_back(resetting(Channel::surface, bone));
  }
}

Index geometry_of(const Node& node, const Display& display) {
  return display.attachment == none ? none : node.armature.attachments[display.attachment].geometry;
}

/// A deform track drives the slot's first display with its geometry.
void bind_deform(Node& node, Run& run, const model::Track& track) {
  SlotState& slot = node.slots[track.target];
  for (Index i = 0; i < static_cast<Index>(slot.display_count); ++i) {
    Display& display = slot.displays[i];
    if (geometry_of(node, display) != track.geometry) continue;
    const bool skinned = node.armature.attachments[display.attachment].skinned;
    if (display.deform.empty()) {
      display.deform.resize(model::deform_width(node.world.model.geometries[track.geometry], skinned));
    }
    run.cursors.deforms.push_back({following(track), i, display.attachment, track.width, display.serial});
    return;
  }
}

void bind_slot(Node& node, Run& run, Index index) {
  Cursors& cursors = run.cursors;
  const auto tracks = tracks_of(run.animation->slot_tracks, index);
  for (const model::Track& track : tracks) {
    if (track.channel == Channel::deform) {
      bind_deform(node, run, track);
    } else {
      (track.channel <= Channel::tint ? cursors.looks : cursors.slot_extras).push_back(following(track));
    }
  }
  if (!run.resets) return;
  const auto lacks = [&](auto matches) { return std::none_of(tracks.begin(), tracks.end(), matches); };
  for (const Channel channel : {Channel::display, Channel::tint}) {
    if (lacks([&](const model::Track& track) { return track.channel == channel; })) {
      cursors.looks.push_back(resetting(channel, index));
    }
  }
  const SlotState& slot = node.slots[index];
  for (Index i = 0; i < static_cast<Index>(slot.display_count); ++i) {
    const Display& display = slot.displays[i];
    const Index geometry = geometry_of(node, display);
    if (display.deform.empty() || geometry == none) continue;
    if (lacks([&](const model::Track& track) { return track.geometry == geometry; })) {
      const auto width = static_cast<Index>(display.deform.size());
      cursors.deforms.push_back(
          {resetting(Channel::deform, index), i, display.attachment, width, display.serial});
    }
  }
}

}  // namespace

void bind(Node& node, Run& run) {
  run.bound = true;
  const auto lets_through = [&](Index bone) { return run.cursors.mask.empty() || run.cursors.mask[bone]; };
  for (Index bone = 0; bone < node.bones.size(); ++bone) {
    if (lets_through(bone)) bind_bone(node, run, bone);
  }
  run.cursors.moving.reserve(run.cursors.transforms.size());
  run.cursors.bones.reserve(std::min(node.bones.size(), run.cursors.transforms.size()));
  for (const Index slot : node.draw_order) {
    if (lets_through(node.armature.slots[slot].bone)) bind_slot(node, run, slot);
  }
  for (Index ik = 0; ik < node.iks.size(); ++ik) {
    const auto tracks = tracks_of(run.animation->ik_tracks, ik);
    for (const model::Track& track : tracks) run.cursors.iks.push_back(following(track));
    if (tracks.empty() && run.resets) run.cursors.iks.push_back(resetting(Channel::ik, ik));
  }
}

}  // namespace rigproof::dragonbones::play
