#include <algorithm>
#include <utility>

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

void bind_bone(const Node& node, Run& run, Index bone, std::span<const model::Track> tracks) {
  std::vector<Cursor>& transforms = run.cursors.transforms;
  for (const model::Track& track : tracks)
    (track.channel <= Channel::scale ? transforms : run.cursors.others.edit().bone_extras)
        .push_back(following(track));
  // Quirk: any track, even of alpha alone, keeps a bone from being reset.
  if (!tracks.empty() || !run.resets) return;
  if (node.armature.bones[bone].surface == none) {
    transforms.push_back(resetting(Channel::transform, bone));
  } else {
    run.cursors.others.edit().bone_extras.push_back(resetting(Channel::surface, bone));
  }
}

/// Null unless the skin, too, has given the display something.
const model::Geometry* geometry_of(const Node& node, const Display& display) {
  return display.original == none ? nullptr : node.attachment(display.attachment).shape;
}

bool is_meant_for(const Run& run, const model::Track& track, const model::Geometry* geometry) {
  return track.channel == Channel::deform && geometry != nullptr &&
         run.animation->model->geometries[track.geometry].offset == geometry->offset;
}

/// A deform track drives the slot's first display with its geometry.
void bind_deform(Node& node, Run& run, const model::Track& track) {
  SlotState& slot = node.slots[track.target];
  const model::Geometry& meant = run.animation->model->geometries[track.geometry];
  for (Index i = 0; i < static_cast<Index>(slot.display_count); ++i) {
    Display& display = slot.displays[i];
    const model::Geometry* geometry = geometry_of(node, display);
    if (!is_meant_for(run, track, geometry)) continue;
    // Across files, two meshes may have one offset by chance.
    const bool fits =
        geometry->points.size() == meant.points.size() && geometry->weights.size() == meant.weights.size();
    if (!fits && !node.world.meets(Defect::stale_deform)) continue;
    const model::Attachment& original = node.attachment(display.original);
    std::vector<double>& deform = display.extras.edit().deform;
    if (deform.empty() && original.shape)
      deform.resize(model::deform_width(*original.shape, original.skinned));
    const model::Attachment& mesh = node.attachment(display.attachment);
    if (!node.world.defects.has(Defect::stale_deform))
      deform.resize(model::deform_width(*geometry, mesh.skinned));
    run.cursors.others.edit().deforms.push_back(
        {following(track), i, display.original, mesh.shaper, track.width, display.extras->serial});
    return;
  }
}

bool is_as_set_up(const Node& node, Index slot, Channel channel) {
  const model::Slot& setup = node.armature.slots[slot];
  return channel == Channel::display ? node.slots[slot].animated == setup.display
                                     : !node.paint || node.tint(slot) == setup.tint;
}

void bind_slot(Node& node, Run& run, Index index) {
  const auto tracks = tracks_of(run.animation->slot_tracks, index);
  if (tracks.empty() && !run.resets) return;
  OtherCursors& cursors = run.cursors.others.edit();
  for (const model::Track& track : tracks) {
    if (track.channel == Channel::deform) {
      bind_deform(node, run, track);
      continue;
    }
    (track.channel <= Channel::tint ? cursors.looks : cursors.slot_extras).push_back(following(track));
    // What a later key will change gets its room now, so that a steady frame allocates nothing.
    if (track.key_count > 1 && track.channel == Channel::display) node.slots[index].extras.edit();
    if (track.key_count > 1 && track.channel == Channel::tint) node.edit_paint();
  }
  if (!run.resets) return;
  // Then its resets last only for this turn, so it is plain now which would change nothing.
  const bool ends_fade =
      run.fade.way == Fade::Way::neither && run.fade.phase == Phase::done && run.weight != 0;
  const auto lacks = [&](auto matches) { return std::none_of(tracks.begin(), tracks.end(), matches); };
  for (const Channel channel : {Channel::display, Channel::tint}) {
    if (!lacks([&](const model::Track& track) { return track.channel == channel; })) continue;
    if (!ends_fade || !is_as_set_up(node, index, channel)) cursors.looks.push_back(resetting(channel, index));
  }
  const SlotState& slot = node.slots[index];
  for (Index i = 0; i < static_cast<Index>(slot.display_count); ++i) {
    const Display& display = slot.displays[i];
    const model::Geometry* geometry = geometry_of(node, display);
    if (display.extras->deform.empty() || geometry == nullptr) continue;
    if (lacks([&](const model::Track& track) { return is_meant_for(run, track, geometry); })) {
      const auto width = static_cast<Index>(display.extras->deform.size());
      cursors.deforms.push_back({resetting(Channel::deform, index), i, display.original,
                                 node.attachment(display.attachment).shaper, width, display.extras->serial});
    }
  }
}

/// Drops the cursors whose target is not `wanted`, and marks the targets of the others.
template <class Entry, class Wanted>
void keep_wanted(std::vector<Entry>& cursors, const Wanted& wanted, std::vector<bool>& kept) {
  std::erase_if(cursors, [&](const Entry& entry) {
    const Index target = cursor_of(entry).target;
    return !(kept[target] = wanted(target));
  });
}

void bind_iks(const Node& node, Run& run) {
  const model::Animation& animation = *run.animation;
  for (Index ik = 0; ik < node.iks.size(); ++ik) {
    const auto tracks = tracks_of(animation.ik_tracks, ik);
    for (const model::Track& track : tracks) run.cursors.others.edit().iks.push_back({following(track)});
    if (tracks.empty() && run.resets) run.cursors.others.edit().iks.push_back({resetting(Channel::ik, ik)});
  }
}

}  // namespace

void change_mask(const Node& node, Run& run, Index bone, bool lets_through, bool with_children) {
  std::vector<bool>& mask = run.extras.edit().mask;
  const auto is_empty = [&] { return std::find(mask.begin(), mask.end(), true) == mask.end(); };
  mask.resize(node.bones.size());
  mask[bone] = lets_through;
  if (with_children) {
    if (is_empty()) mask.flip();
    std::vector<bool> below(mask.size());
    for (Index index = bone; index < mask.size(); ++index) {
      const Index parent = node.armature.bones[index].parent;
      below[index] = index == bone || (parent != none && below[parent]);
      if (below[index]) mask[index] = lets_through;
    }
  }
  if (is_empty()) mask.clear();
  run.mask_stale = run.remasked = true;
}

void bind(Node& node, Run& run) {
  const model::Animation& animation = *run.animation;
  const std::vector<bool>& mask = run.extras->mask;
  const auto lets_through = [&](Index bone) { return mask.empty() || mask[bone]; };
  const auto lets_slot_through = [&](Index slot) { return lets_through(node.armature.slots[slot].bone); };
  std::vector<bool> bound_bones(run.bound ? node.bones.size() : 0);
  std::vector<bool> bound_slots(run.bound ? node.slots.size() : 0);
  OtherCursors& others = run.cursors.others.edit();
  for (auto* list : {&run.cursors.transforms, &others.bone_extras})
    keep_wanted(*list, lets_through, bound_bones);
  for (auto* list : {&others.looks, &others.slot_extras}) keep_wanted(*list, lets_slot_through, bound_slots);
  keep_wanted(others.deforms, lets_slot_through, bound_slots);
  run.glides = false;

  auto next = animation.bone_tracks.begin();
  for (Index bone = 0; bone < node.bones.size(); ++bone) {
    const auto first = next;
    while (next != animation.bone_tracks.end() && next->target == bone) ++next;
    if (first == next && !run.resets) continue;
    if (lets_through(bone) && !(run.bound && bound_bones[bone])) bind_bone(node, run, bone, {first, next});
  }
  if (run.resets || !animation.slot_tracks.empty()) {
    for (const Index slot : node.draw_order) {
      if (lets_slot_through(slot) && !(run.bound && bound_slots[slot])) bind_slot(node, run, slot);
    }
  }
  if (!std::exchange(run.bound, true) && animation.z_order.key_count > 0)
    others.z_order.push_back({.track = &animation.z_order, .channel = Channel::z_order});
  // Quirk: a run whose mask changes before its first frame never follows its IK tracks.
  if (!std::exchange(run.mask_stale, false)) bind_iks(node, run);
}

}  // namespace rigproof::dragonbones::play
