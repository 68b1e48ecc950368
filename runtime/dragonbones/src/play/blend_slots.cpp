#include <algorithm>
#include <utility>

#include "play/claims.h"
#include "play/stages.h"
#include "rigproof/support/js_math.h"

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;

void follow_display(Node& node, const Run& run, Cursor& cursor) {
  if (!sample(node, run, cursor).arrived || cursor.head.phase == Phase::waiting) return;
  const int index = cursor.track ? static_cast<int>(value_of(*run.animation->model, cursor))
                                 : node.armature.slots[cursor.target].display;
  SlotState& slot = node.slots[cursor.target];
  // Quirk: a display that the game chose stays until the animation asks for another than it last did.
  if (slot.chosen == index || slot.animated == index) return;
  slot.animated = index;
  choose_display(node, cursor.target, index);
}

void follow_tint(Node& node, const Run& run, Cursor& cursor) {
  sample(node, run, cursor);
  if (!cursor.changed && (!cursor.tweening || run.fade.settled())) return;
  model::Tint goal = node.armature.slots[cursor.target].tint;
  if (cursor.track != nullptr) {
    goal = values_of(*run.animation->model, cursor);
    for (std::size_t i = 0; i < 4; ++i) goal[i] *= 0.01;
  }
  if (run.fade.settled()) cursor.changed = false;
  if (goal == node.tint(cursor.target)) return;
  model::Tint& tint = node.edit_paint().slots[cursor.target].tint;
  note_repaint(node);
  if (run.fade.settled()) {
    tint = goal;
    return;
  }
  // Quirk: colours ignore weights. In a fade they close a part of the gap in each frame, however long it is.
  const double part = js::fourth_power(run.fade.level);
  for (std::size_t i = 0; i < goal.size(); ++i) tint[i] += (goal[i] - tint[i]) * part;
}

/// The claim that a deform competes for. It should be its attachment's, but the reference goes by names.
Claim& deform_claim(Node& node, Claims& claims, const DeformCursor& deform, const Display& display) {
  World& world = node.world;
  const Index own_name = node.attachment(deform.attachment).namesake;
  const Index slot_name = node.armature.slots[deform.cursor.target].namesake;
  const bool misnamed = deform.cursor.track == nullptr && slot_name != own_name;

  const auto is_taken_by_reset = [&](Index name) {
    const NameUse& use = claims.name_uses[name];
    return use.turn == claims.turn && node.attachment(use.attachment).namesake != name;
  };
  if (!misnamed && (is_taken_by_reset(slot_name) || is_taken_by_reset(own_name)))
    world.meets(Defect::deform_reset);

  const auto rival_for = [&](Index name) {
    const NameUse use = std::exchange(claims.name_uses[name], {claims.turn, deform.attachment});
    return use.turn == claims.turn && use.attachment != deform.attachment ? use.attachment : none;
  };
  const Index rival = rival_for(misnamed ? slot_name : own_name);
  const bool contested = rival != none;
  const bool goes_by_slot = misnamed && world.defects.has(Defect::deform_reset);
  // A reset that goes by its slot's name shares that with any mesh of the name.
  const bool shared = !misnamed      ? contested
                      : goes_by_slot ? contested && node.attachment(rival).namesake == slot_name
                                     : rival_for(own_name) != none;
  const auto is_bent = [&] {
    return std::ranges::any_of(display.extras->deform, [](double offset) { return offset != 0; });
  };
  if (shared) world.meets(Defect::shared_deform);
  if (misnamed && (contested || display.extras->deformed_at == world.tick) && is_bent())
    world.meets(Defect::deform_reset);

  if (goes_by_slot) return claims.named_deforms[slot_name];
  return world.defects.has(Defect::shared_deform) ? claims.named_deforms[own_name]
                                                  : claims.deforms[deform.attachment];
}

bool may_control(const Node& node, const Run& run, Index slot) {
  const std::optional<std::string>& controller = node.slots[slot].extras->controller;
  return !controller || *controller == run.animation->name || *controller == run.extras->group;
}

void blend_deform(Node& node, const Run& run, DeformCursor& deform) {
  Cursor& cursor = deform.cursor;
  sample(node, run, cursor);
  const SlotState& slot = node.slots[cursor.target];
  Display* dropped = slot.extras->dropped.get();
  const bool is_dropped =
      dropped && slot.display == deform.display && dropped->extras->serial == deform.display_serial;
  Display& display = is_dropped ? *dropped : slot.displays[deform.display];
  const bool same_mesh =
      display.original == deform.attachment && node.attachment(display.attachment).shaper == deform.shaper;
  if (!same_mesh && !node.world.meets(Defect::stale_deform)) return;
  Claims& claims = claims_of(node);
  Claim& property = deform_claim(node, claims, deform, display);
  if (!claim(node.world, claims, property, run) || (cursor.track == nullptr && !property.first)) return;
  if (display.extras->serial != deform.display_serial) return;
  DisplayExtras& extras = display.extras.edit();
  // A change of skin empties the deform. Adding to what is not there is NaN in the reference.
  if (extras.deform.size() < deform.width) {
    const bool keeps_nan = node.world.meets(Defect::stale_deform);
    extras.deform.resize(deform.width, keeps_nan ? std::numeric_limits<double>::quiet_NaN() : 0);
  }
  blend_offsets(node.world, run, cursor, property, std::span(extras.deform).first(deform.width));
  extras.deformed_at = node.world.tick;
}

}  // namespace

// Quirk: a slot's track that is done, as one with a single key is at once, has no more say in the blend.
void blend_slots(Node& node, const Run& run, OtherCursors& cursors) {
  for (Cursor& cursor : cursors.looks) {
    if (!run.controls_looks || cursor.head.phase == Phase::done) continue;
    if (node.has_controllers && !may_control(node, run, cursor.target)) continue;
    cursor.channel == Channel::display ? follow_display(node, run, cursor) : follow_tint(node, run, cursor);
  }
  for (Cursor& cursor : cursors.slot_extras) {
    if (cursor.head.phase == Phase::done) continue;
    sample(node, run, cursor);
    if (cursor.channel == Channel::z_index) {
      blend_z_index(node, run, cursor);
    } else {
      blend_alpha(node, run, cursor, node.edit_paint().slots[cursor.target].alpha);
    }
  }
  for (DeformCursor& deform : cursors.deforms) {
    if (deform.cursor.head.phase != Phase::done) blend_deform(node, run, deform);
  }
}

}  // namespace rigproof::dragonbones::play
