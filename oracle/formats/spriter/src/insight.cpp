#include <fmt/core.h>

#include "rigproof/support/text.h"
#include "trace/frame.h"
#include "traits.h"

namespace rigproof::formats::spriter_parts {
namespace {

/// The name of each part in the trace, where repeated names of bones are numbered.
std::vector<std::string> trace_names(const spriter::State& state) {
  std::vector<std::string> names;
  for (const spriter::Part& part : state.parts) names.emplace_back(part.name);
  for (const bool nested : {false, true}) {
    const auto counts = [&](std::size_t i) {
      return state.parts[i].kind == spriter::Kind::bone && state.parts[i].nested == nested;
    };
    std::vector<std::string> bones;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (counts(i)) bones.push_back(names[i]);
    }
    trace::number_repeats(bones);
    for (std::size_t i = 0, next = 0; i < names.size(); ++i) {
      if (counts(i)) names[i] = bones[next++];
    }
  }
  return names;
}

bool is_subject(const diff::Subject& subject, spriter::Kind kind, const std::string& name) {
  if (kind == spriter::Kind::bone) {
    return (subject.kind == "bone" || subject.kind == "nested_bones") && subject.name == name;
  }
  if (kind == spriter::Kind::sprite) {
    const bool of_slot = subject.kind == "slot" || subject.kind == "texture" || subject.kind == "uvs" ||
                         subject.kind == "indices" || subject.kind == "slot_details";
    return of_slot && subject.name == name;
  }
  // The subject's name is a path within the group.
  return subject.kind == (kind == spriter::Kind::box ? "boxes" : "points") &&
         subject.name.starts_with(name) &&
         (subject.name.size() == name.size() ||
          std::string_view("./[").find(subject.name[name.size()]) != std::string::npos);
}

/// Whether the feature can cause what is wrong in the subject.
bool bears_on(Trait trait, const diff::Subject& subject) {
  const bool of_presence = trait == Trait::character_map || trait == Trait::sub_entity ||
                           trait == Trait::blend || trait == Trait::late_timeline || trait == Trait::z_order;
  const bool of_time = trait >= Trait::reverse;
  const bool of_lines = trait >= Trait::event && trait <= Trait::object_metadata;
  if (subject.kind == "event" || subject.kind == "event_details") {
    return of_lines ? features()[static_cast<std::size_t>(trait)].name == subject.part : of_time;
  }
  if (subject.kind == "time") return of_time;
  if (subject.kind == "variables") return of_time || trait == Trait::variable;
  if (subject.kind == "tags") return of_time || trait == Trait::tag;
  if (subject.kind == "sounds") return of_time || trait == Trait::sound;
  if (of_lines) return subject.kind == "object_metadata" && trait == Trait::object_metadata;
  if (subject.kind == "order" || subject.part == "missing" || subject.part == "extra")
    return of_presence || of_time;
  if (subject.part == "color") {
    const bool of_tween = trait >= Trait::mainline_curve && trait <= Trait::late_timeline;
    return trait == Trait::alpha || trait == Trait::loop_tween || trait <= Trait::sub_entity || of_tween ||
           of_time;
  }
  const bool turns_only = trait == Trait::spin && subject.kind == "bone" && subject.part == "position";
  return trait != Trait::alpha && trait != Trait::z_order && !turns_only;
}

std::string describe(const spriter::Curve& curve) {
  const std::string_view name = spriter::curve_names.at(static_cast<std::size_t>(curve.type));
  if (curve.type <= spriter::CurveType::instant) return std::string(name);
  const auto [c1, c2, c3, c4] = curve.controls;
  return fmt::format("{} ({}, {}, {}, {})", name, c1, c2, c3, c4);
}

std::string describe_keys(const spriter::Sample& sample) {
  const spriter::Key* first = sample.timeline->keys.data();
  const std::string from = fmt::format("key {} at {} ms", sample.from - first, sample.from->time);
  if (sample.from == sample.to) return from + ", held";
  return fmt::format("{} to key {} at {} ms, {}", from, sample.to - first, sample.to->time,
                     describe(sample.from->curve));
}

std::string detail_of(Trait trait, const spriter::State& state, const spriter::Part& part) {
  const spriter::Sample& sample = part.sample;
  const auto file_name = [&](spriter::Index file) {
    return file == spriter::none ? "nothing" : excerpt(state.project->files[file].name, 100);
  };
  switch (trait) {
    case Trait::blend:
      return fmt::format("{} mixed in at {:.4g}", excerpt(state.mix.playhead.animation->name, 100),
                         state.mix.weight);
    case Trait::sub_entity:
      return fmt::format("{} at {:.6g} ms", excerpt(part.moment.animation->name, 100), part.moment.time);
    case Trait::character_map:
      return fmt::format("{} shown as {}", file_name(sample.from->file), file_name(sample.file));
    case Trait::mainline_curve:
      return fmt::format("mainline key at {} ms, {}", part.moment.key->time,
                         describe(part.moment.key->curve));
    case Trait::spin:
      return fmt::format("spin {} from {:.6g} to {:.6g} degrees", int{sample.from->spin},
                         360 - sample.from->pose.angle, 360 - sample.to->pose.angle);
    case Trait::atlas:
    case Trait::image_swap:
    case Trait::default_pivot:
      return "the image " + file_name(sample.from->file);
    case Trait::negative_scale:
    case Trait::parent_scale:
      return fmt::format("scale {:.6g}, {:.6g} with its parents'", part.world.scale_x, part.world.scale_y);
    case Trait::reparenting:
    case Trait::parenting:
      return part.parent == spriter::none ? "no parent"
                                          : "under " + excerpt(state.parts[part.parent].name, 100);
    case Trait::placement:
      return fmt::format("the rig turned by {} and scaled by {}, {}", state.placement.angle,
                         state.placement.scale.x, state.placement.scale.y);
    default:
      return describe_keys(sample);
  }
}

void add_part_facts(const spriter::Part& part, std::vector<diff::Fact>& facts) {
  const spriter::Sample& sample = part.sample;
  const spriter::Pose& pose = sample.pose;
  facts.push_back(
      {"mainline key", fmt::format("{} at {} ms", part.moment.key - part.moment.animation->mainline.data(),
                                   part.moment.key->time)});
  facts.push_back({"keys", fmt::format("{}; {:.6g} of the way", describe_keys(sample), sample.share)});
  facts.push_back({"local pose, as in the file",
                   fmt::format("x {:.6g}, y {:.6g}, angle {:.6g}, scale {:.6g}, {:.6g}, alpha {:.6g}", pose.x,
                               0 - pose.y, 360 - pose.angle, pose.scale_x, pose.scale_y, pose.alpha)});
  if (part.kind != spriter::Kind::sprite && part.kind != spriter::Kind::box) return;
  facts.push_back(
      {"pivot, as in the file", fmt::format("{:.6g}, {:.6g}", sample.pivot.x, 1 - sample.pivot.y)});
}

/// What may be behind a subject that is no part of this frame: an event, the order, something missing.
Traits rig_traits(const spriter::State& state, const diff::Subject& subject) {
  Traits traits = traits_of(state);
  for (const spriter::Part& part : state.parts) {
    const Traits own = traits_of(state, part);
    for (const Trait trait : {Trait::blend, Trait::sub_entity, Trait::character_map})
      traits.add(trait, own.has(trait));
  }
  traits.add(Trait::z_order, subject.kind == "order");
  traits.add(Trait::variable, subject.kind == "variables");
  traits.add(Trait::tag, subject.kind == "tags");
  // An event that only the other side has is no trait of our frame.
  for (const Trait trait :
       {Trait::event, Trait::sound, Trait::variable, Trait::tag, Trait::finish, Trait::loop}) {
    traits.add(trait, features()[static_cast<std::size_t>(trait)].name == subject.part);
  }
  return traits;
}

}  // namespace

diff::Insight inspect(const spriter::State& state, const diff::Subject& subject) {
  diff::Insight insight;
  const spriter::Animation* animation = state.playhead.animation;
  if (animation == nullptr) return insight;
  const std::string playhead =
      fmt::format("{} at {:.10g} of {} ms{}", excerpt(animation->name, 100), state.playhead.time,
                  animation->length, state.playhead.finished ? ", finished" : "");
  insight.facts.push_back({"playhead", playhead});
  const auto add_influences = [&](const Traits& traits, const auto& detail) {
    for (std::size_t i = 0; i < feature_count; ++i) {
      const auto trait = static_cast<Trait>(i);
      if (!traits.has(trait) || !bears_on(trait, subject)) continue;
      insight.influences.push_back({std::string(features()[i].name), detail(trait)});
    }
  };

  const std::vector<std::string> names = trace_names(state);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const spriter::Part& part = state.parts[i];
    if (!is_subject(subject, part.kind, names[i])) continue;
    spriter::Index bone = part.parent;
    while (bone != spriter::none && state.parts[bone].kind != spriter::Kind::bone)
      bone = state.parts[bone].parent;
    if (bone != spriter::none) insight.inputs.push_back(names[bone]);
    add_influences(traits_of(state, part), [&](Trait trait) { return detail_of(trait, state, part); });
    add_influences(traits_of(state), [&](Trait) -> const std::string& { return playhead; });
    add_part_facts(part, insight.facts);
    return insight;
  }
  add_influences(rig_traits(state, subject), [&](Trait) -> const std::string& { return playhead; });
  return insight;
}

}  // namespace rigproof::formats::spriter_parts
