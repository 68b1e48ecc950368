#include <fmt/core.h>

#include <algorithm>

#include "inspect/collect.h"

namespace rigproof::openbone {
namespace {

std::string describe_local(const Local& local) {
  return fmt::format("x {:g}, y {:g}, rotation {:g}, scale {:g} {:g}, shear {:g} {:g}, inherit {}",
                     local[ch_x], local[ch_y], local[ch_rotation], local[ch_scale_x], local[ch_scale_y],
                     local[ch_shear_x], local[ch_shear_y],
                     model::inherit_words.at(static_cast<std::size_t>(local.inherit)));
}

bool any_positive(std::span<const double> values) {
  return std::any_of(values.begin(), values.end(), [](double value) { return value > 0; });
}

/// Whether the constraint ran with a weight above 0.
bool took_effect(const Rig& rig, Index index) {
  const model::Constraint& constraint = rig.doc.constraints[index];
  const std::span<const double> values = rig.pose.constraints[index];
  if (!rig.constraint_active[index]) return false;
  if (std::holds_alternative<model::Path>(constraint.kind)) {
    const model::Attachment* path = rig.attachment(constraint.target);
    return path != nullptr && path->kind == AttachmentKind::path &&
           any_positive(values.subspan(model::Path::mix_rotate));
  }
  return values[0] > 0 &&
         (!std::holds_alternative<model::Transform>(constraint.kind) || any_positive(values.subspan(1)));
}

}  // namespace

void FrameCollector::input(Index bone) {
  if (in_words() && bone != none && std::ranges::find(input_bones, bone) == input_bones.end())
    input_bones.push_back(bone);
}

std::string FrameCollector::describe_constraint(Index index) const {
  const model::Constraint& data = doc_.constraints[index];
  std::string text = fmt::format("{} constraint {} (", model::constraint_words.at(data.kind.index()),
                                 in_quotes(doc_.constraint_names.name(index)));
  if (data.target != none) {
    const model::Names& names =
        std::holds_alternative<model::Path>(data.kind) ? doc_.slot_names : doc_.bone_names;
    text += fmt::format("target {}, ", in_quotes(names.name(data.target)));
  }
  const auto words = model::value_words(data.kind.index());
  for (std::size_t i = 0; i < words.size(); ++i) {
    text += fmt::format("{} {:g}{}", words[i], rig_.pose.constraints[index].at(i),
                        i + 1 < words.size() ? ", " : ")");
  }
  return text;
}

void FrameCollector::constraint(Index index) {
  const model::Constraint& data = doc_.constraints[index];
  const model::ConstraintValues& values = rig_.pose.constraints[index];
  const auto words = [&] { return describe_constraint(index); };
  if (data.skin_only) {
    add(Feature::skin_bone, [&] {
      return fmt::format("this skin switches {} {}", rig_.constraint_active[index] ? "on" : "off", words());
    });
  }
  if (!took_effect(rig_, index)) return;

  if (std::holds_alternative<model::Ik>(data.kind)) {
    const bool chain = data.bones.size() > 1;
    add(chain ? Feature::ik_two_bones : Feature::ik_one_bone, words);
    if (chain && values[model::Ik::softness] > 0) add(Feature::ik_softness, words);
    const bool elastic = values[model::Ik::stretch] > 0 || (!chain && values[model::Ik::compress] > 0);
    const Local& animated = rig_.pose.bones[data.bones[0]];
    // Under the other inherit modes a stretch does not show in the applied pose.
    const bool rescaled = animated.inherit != Inherit::normal ||
                          rig_.applied_copy(data.bones[0])[ch_scale_x] != animated[ch_scale_x];
    if (elastic && rescaled) add(Feature::ik_stretch, words);
  } else if (const auto* transform = std::get_if<model::Transform>(&data.kind)) {
    const Feature copy = transform->local ? Feature::transform_local : Feature::transform_world;
    add(transform->mappings.empty() ? copy : Feature::transform_mapping, words);
  } else {
    add(std::holds_alternative<model::Path>(data.kind) ? Feature::path : Feature::physics, words);
  }
  if (!std::is_sorted(doc_.solve_order.begin(), doc_.solve_order.end())) {
    add(Feature::constraint_order, [] { return "the document sets the order of its constraints"; });
  }
}

void FrameCollector::bone_setting(Index bone, BonePart part) {
  const model::Bone& data = doc_.bones[bone];
  const Local& local = rig_.pose.bones[bone];
  if (data.skin_only || !rig_.bone_active[bone]) {
    add(Feature::skin_bone, [&] {
      return rig_.bone_active[bone] ? "this skin switches the bone on"
                                    : "this skin leaves the bone off, so it keeps its last matrix";
    });
  }
  if (!rig_.bone_active[bone]) return;
  if (part != BonePart::position) {
    constexpr std::array modes{Feature::hierarchy, Feature::inherit_only_translation,
                               Feature::inherit_no_rotation, Feature::inherit_no_scale};
    const auto mode = static_cast<std::size_t>(local.inherit);
    if (data.parent != none && mode > 0)
      add(modes.at(mode), [&] { return fmt::format("inherit {}", model::inherit_words.at(mode)); });
    if (local[ch_shear_x] != 0 || local[ch_shear_y] != 0) {
      add(Feature::shear,
          [&] { return fmt::format("shear {:g}, {:g}", local[ch_shear_x], local[ch_shear_y]); });
    }
  }
  if (data.parent == none && rig_.placement != Matrix{}) {
    const Matrix& m = rig_.placement;
    add(Feature::placement, [&] {
      return fmt::format("the rig stands at {:g}, {:g} with scale {:g}, {:g}", m.x, m.y, m.a, m.d);
    });
  }
  add(Feature::hierarchy, [&] {
    return data.parent == none ? "a root bone" : "a child of " + in_quotes(doc_.bone_names.name(data.parent));
  });
}

void FrameCollector::bone(Index bone, BonePart part) {
  if (bone >= doc_.bones.size()) return whole_rig();
  input(doc_.bones[bone].parent);
  for (auto index = doc_.solve_order.rbegin(); index != doc_.solve_order.rend(); ++index) {
    const model::Constraint& data = doc_.constraints[*index];
    if (std::find(data.bones.begin(), data.bones.end(), bone) == data.bones.end()) continue;
    // IK turns and stretches a bone; a wrong position comes from its parent.
    if (part == BonePart::position && std::holds_alternative<model::Ik>(data.kind)) continue;
    constraint(*index);
    if (took_effect(rig_, *index) && std::holds_alternative<model::Path>(data.kind)) {
      geometry(data.target, *rig_.attachment(data.target));
    } else if (took_effect(rig_, *index)) {
      input(data.target);
    }
    bindings(model::Binding::Target::constraint, *index);
    timelines([&](const model::Timeline& timeline) {
      return timeline.object == *index && (timeline.target == model::Target::constraint ||
                                           timeline.target == model::Target::constraint_switch);
    });
  }
  bindings(model::Binding::Target::bone, bone);
  if (engine_.overrides.bones.contains(bone))
    add(Feature::script, [] { return "a script has set this bone"; });
  timelines([&](const model::Timeline& timeline) {
    if (timeline.object != bone ||
        (timeline.target != model::Target::bone && timeline.target != model::Target::inherit))
      return false;
    const bool moves =
        timeline.target == model::Target::bone && (timeline.channel == ch_x || timeline.channel == ch_y);
    return part == BonePart::any || moves == (part == BonePart::position);
  });
  bone_setting(bone, part);
  std::erase(input_bones, bone);
  add_fact("local pose", describe_local(rig_.pose.bones[bone]));
  if (const Local applied = rig_.applied_copy(bone); applied.values != rig_.pose.bones[bone].values)
    add_fact("after constraints", describe_local(applied));
}

}  // namespace rigproof::openbone
