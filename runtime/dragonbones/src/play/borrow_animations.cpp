#include <fmt/core.h>

#include <algorithm>

#include "load/fields.h"
#include "play/stages.h"
#include "rigproof/error.h"

// Which animations a node can play. Those of another armature keep their keys in their own asset.
namespace rigproof::dragonbones::play {
namespace {

template <class Find>
void retarget(std::vector<model::Track>& tracks, const Find& find) {
  for (model::Track& track : tracks) track.target = find(track.target);
  std::erase_if(tracks, [](const model::Track& track) { return track.target == none; });
  std::ranges::stable_sort(tracks, {}, &model::Track::target);
}

Repertoire repertoire_for(const model::Armature& own, const model::Armature& donor) {
  const auto bone = [&](Index index) {
    return index == none ? none : own.bone_names.find(donor.bones[index].name);
  };
  const auto slot = [&](Index index) {
    return index == none ? none : own.slot_names.find(donor.slots[index].name);
  };
  const auto ik = [&](Index index) {
    const auto found = std::ranges::find(own.iks, donor.iks[index].name, &model::Ik::name);
    return found == own.iks.end() ? none : static_cast<Index>(found - own.iks.begin());
  };
  Repertoire result{donor.animations, donor.actions};
  for (model::Action& action : result.actions) {
    action.bone = bone(action.bone);
    action.slot = slot(action.slot);
  }
  for (model::Animation& animation : result.animations) {
    retarget(animation.bone_tracks, bone);
    retarget(animation.slot_tracks, slot);
    retarget(animation.ik_tracks, ik);
    animation.actions = result.actions.data();
  }
  return result;
}

void require_same_surfaces(const model::Armature& own, const model::Armature& donor) {
  for (const model::Bone& bone : donor.bones) {
    const Index index = own.bone_names.find(bone.name);
    if (bone.surface == none || index == none) continue;
    const model::Surface& theirs = donor.surfaces[bone.surface];
    const Index surface = own.bones[index].surface;
    if (surface != none && own.surfaces[surface].columns == theirs.columns &&
        own.surfaces[surface].rows == theirs.rows)
      continue;
    throw Error(
        donor.model->file,
        fmt::format("the rig {} animates {} as a surface of {} by {} cells, which it is not in the rig {}",
                    load::quote(donor.name), load::quote(bone.name), theirs.columns, theirs.rows,
                    load::quote(own.name)));
  }
}

using Loans = std::vector<std::pair<Node*, const model::Armature*>>;

/// A guest's counterpart is what the donor's default skin nests in the same place.
void plan_loans(Node& node, const model::Armature& donor, Loans& loans) {
  if (donor.default_skin == none && node.world.meets(Defect::skinless_donor)) return;
  require_same_surfaces(node.armature, donor);
  loans.emplace_back(&node, &donor);
  for (Index index = 0; index < node.slots.size(); ++index) {
    const SlotState& slot = node.slots[index];
    const std::vector<Index>* list =
        displays_in(donor, donor.default_skin, donor.slot_names.find(node.armature.slots[index].name));
    for (int i = 0; list && i < std::min(slot.display_count, static_cast<int>(list->size())); ++i) {
      const model::Armature* theirs = (*list)[i] == none ? nullptr : donor.attachments[(*list)[i]].guest;
      Node* guest = slot.displays[i].extras->guest.get();
      if (theirs && guest) plan_loans(*guest, *theirs, loans);
    }
  }
}

void take_animations(Node& node, const model::Armature& donor, bool keep_others) {
  std::vector<const model::Animation*> list;
  if (keep_others) list = animations_of(node);
  Borrowed& borrowed = node.edit_borrowed();
  const bool is_own = &donor == &node.armature;
  if (!is_own && !borrowed.repertoires.contains(&donor))
    borrowed.repertoires.emplace(&donor, repertoire_for(node.armature, donor));

  model::Names names;
  for (std::size_t i = 0; i < list.size(); ++i) names.add(list[i]->name, i);
  for (const model::Animation& animation :
       is_own ? donor.animations : borrowed.repertoires[&donor].animations) {
    if (names.add(animation.name, list.size())) list.emplace_back();
    list[names.find(animation.name)] = &animation;
  }
  borrowed.animations = std::move(list);
  borrowed.animation_names = std::move(names);
}

}  // namespace

void replace_animations(Node& node, const model::Armature& donor, bool keep_others) {
  const auto is_shared = [&](const model::Bone& bone) {
    return node.armature.bone_names.find(bone.name) != none;
  };
  if (!donor.bones.empty() && std::ranges::none_of(donor.bones, is_shared)) {
    throw Error(donor.model->file, fmt::format("the rig {} has no bone in common with the rig {}",
                                               load::quote(donor.name), load::quote(node.armature.name)));
  }
  Loans loans;
  plan_loans(node, donor, loans);
  for (const auto& [borrower, lender] : loans) take_animations(*borrower, *lender, keep_others);
}

}  // namespace rigproof::dragonbones::play
