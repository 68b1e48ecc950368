#include <fmt/core.h>

#include "inspect/activity.h"
#include "rigproof/support/collector.h"
#include "rigproof/support/text.h"

namespace rigproof::spriter::inspection {
namespace {

/// The name of each part in the trace, where repeated names of bones are numbered.
std::vector<std::string> trace_names(std::span<const PosedPart> parts) {
  std::vector<std::string> names;
  for (const PosedPart& part : parts) names.emplace_back(part.name);
  for (const bool nested : {false, true}) {
    const auto counts = [&](std::size_t i) {
      return parts[i].kind == Kind::bone && parts[i].nested == nested;
    };
    std::vector<std::string> bones;
    for (std::size_t i = 0; i < names.size(); ++i) {
      if (counts(i)) bones.push_back(names[i]);
    }
    number_repeats(bones);
    for (std::size_t i = 0, next = 0; i < names.size(); ++i) {
      if (counts(i)) names[i] = bones[next++];
    }
  }
  return names;
}

bool is_subject(const inspect::Subject& subject, Kind kind, const std::string& name) {
  if (kind == Kind::bone) {
    return (subject.kind == "bone" || subject.kind == "nested_bones") && subject.name == name;
  }
  if (kind == Kind::sprite) {
    const bool of_slot = subject.kind == "slot" || subject.kind == "texture" || subject.kind == "uvs" ||
                         subject.kind == "indices" || subject.kind == "slot_details";
    return of_slot && subject.name == name;
  }
  // The subject's name is a path within the group.
  return subject.kind == (kind == Kind::box ? "boxes" : "points") && subject.name.starts_with(name) &&
         (subject.name.size() == name.size() ||
          std::string_view("./[").find(subject.name[name.size()]) != std::string::npos);
}

/// Whether the feature can cause what is wrong in the subject.
bool bears_on(Feature feature, const inspect::Subject& subject) {
  const bool of_presence = feature == Feature::character_map || feature == Feature::sub_entity ||
                           feature == Feature::blend || feature == Feature::late_timeline ||
                           feature == Feature::z_order;
  const bool of_time = feature >= Feature::reverse;
  const bool of_lines = feature >= Feature::event && feature <= Feature::object_metadata;
  if (subject.kind == "event" || subject.kind == "event_details") {
    return of_lines ? feature_name(feature) == subject.part : of_time;
  }
  if (subject.kind == "time") return of_time;
  if (subject.kind == "variables") return of_time || feature == Feature::variable;
  if (subject.kind == "tags") return of_time || feature == Feature::tag;
  if (subject.kind == "sounds") return of_time || feature == Feature::sound;
  if (of_lines) return subject.kind == "object_metadata" && feature == Feature::object_metadata;
  if (subject.kind == "order" || subject.is_one_sided()) return of_presence || of_time;
  if (subject.part == "color") {
    const bool of_tween = feature >= Feature::mainline_curve && feature <= Feature::late_timeline;
    return feature == Feature::alpha || feature == Feature::loop_tween || feature <= Feature::sub_entity ||
           of_tween || of_time;
  }
  // The page's size scales nothing but the uvs.
  if (feature == Feature::unsized_atlas) return subject.kind == "uvs";
  const bool turns_only = feature == Feature::spin && subject.kind == "bone" && subject.part == "position";
  return feature != Feature::alpha && feature != Feature::z_order && !turns_only;
}

std::string describe(const Curve& curve) {
  const std::string_view name = curve_names.at(static_cast<std::size_t>(curve.type));
  if (curve.type <= CurveType::instant) return std::string(name);
  const auto [c1, c2, c3, c4] = curve.controls;
  return fmt::format("{} ({}, {}, {}, {})", name, c1, c2, c3, c4);
}

std::string describe_keys(const Sample& sample) {
  const Key* first = sample.timeline->keys.data();
  const std::string from = fmt::format("key {} at {} ms", sample.from - first, sample.from->time);
  if (sample.from == sample.to) return from + ", held";
  return fmt::format("{} to key {} at {} ms, {}", from, sample.to - first, sample.to->time,
                     describe(sample.from->curve));
}

std::string detail_of(Feature feature, const State& state, const PosedPart& part) {
  const Sample& sample = part.sample;
  const auto file_name = [&](Index file) {
    return file == none ? "nothing" : excerpt(state.project->files[file].name, 100);
  };
  switch (feature) {
    case Feature::blend:
      return fmt::format("{} mixed in at {:.4g}", excerpt(state.mix.playhead.animation->name, 100),
                         state.mix.weight);
    case Feature::sub_entity:
      return fmt::format("{} at {:.6g} ms", excerpt(part.moment.animation->name, 100), part.moment.time);
    case Feature::character_map:
      return fmt::format("{} shown as {}", file_name(sample.from->file), file_name(sample.file));
    case Feature::mainline_curve:
      return fmt::format("mainline key at {} ms, {}", part.moment.key->time,
                         describe(part.moment.key->curve));
    case Feature::spin:
      return fmt::format("spin {} from {:.6g} to {:.6g} degrees", int{sample.from->spin},
                         360 - sample.from->pose.angle, 360 - sample.to->pose.angle);
    case Feature::bone_offset: {
      const BoneOffset& offset = *state.offset_of(part);
      return fmt::format("{} {:.6g}, {:.6g}, {:.6g} radians, scale {:.6g}, {:.6g}",
                         offset.mode == OffsetMode::override ? "put at" : "moved by", offset.position.x,
                         offset.position.y, offset.rotation, offset.scale.x, offset.scale.y);
    }
    case Feature::project_region:
    case Feature::unsized_atlas:
    case Feature::atlas:
    case Feature::image_swap:
    case Feature::default_pivot:
      return "the image " + file_name(sample.from->file);
    case Feature::negative_scale:
    case Feature::parent_scale:
      return fmt::format("scale {:.6g}, {:.6g} with its parents'", part.scale.x, part.scale.y);
    case Feature::reparenting:
    case Feature::parenting:
      return part.parent == none ? "no parent"
                                 : "under " + excerpt(state.name_of(state.parts[part.parent]), 100);
    case Feature::placement:
      return fmt::format("the rig turned by {} and scaled by {}, {}", state.placement.angle,
                         state.placement.scale.x, state.placement.scale.y);
    default:
      return describe_keys(sample);
  }
}

void add_part_facts(const PosedPart& part, std::vector<inspect::Fact>& facts) {
  const Sample& sample = part.sample;
  const Pose& pose = sample.pose;
  facts.push_back(
      {"mainline key", fmt::format("{} at {} ms", part.moment.key - part.moment.animation->mainline.data(),
                                   part.moment.key->time)});
  facts.push_back({"keys", fmt::format("{}; {:.6g} of the way", describe_keys(sample), sample.share)});
  facts.push_back({"local pose, as in the file",
                   fmt::format("x {:.6g}, y {:.6g}, angle {:.6g}, scale {:.6g}, {:.6g}, alpha {:.6g}", pose.x,
                               0 - pose.y, 360 - pose.angle, pose.scale_x, pose.scale_y, pose.alpha)});
  if (part.kind != Kind::sprite && part.kind != Kind::box) return;
  facts.push_back(
      {"pivot, as in the file", fmt::format("{:.6g}, {:.6g}", sample.pivot.x, 1 - sample.pivot.y)});
}

/// What may be behind a subject that is no part of this frame: an event, the order, something missing.
Activity rig_activity(const State& state, std::span<const PosedPart> parts, const inspect::Subject& subject) {
  Activity activity = activity_of(state);
  for (const PosedPart& part : parts) {
    const Activity own = activity_of(state, part);
    for (const Feature feature : {Feature::blend, Feature::sub_entity, Feature::character_map})
      activity.add(feature, own.has(feature));
  }
  activity.add(Feature::z_order, subject.kind == "order");
  activity.add(Feature::variable, subject.kind == "variables");
  activity.add(Feature::tag, subject.kind == "tags");
  // An event that only the other side has is not in our frame.
  for (const Feature feature :
       {Feature::event, Feature::sound, Feature::variable, Feature::tag, Feature::finish, Feature::loop}) {
    activity.add(feature, feature_name(feature) == subject.part);
  }
  return activity;
}

/// `names` are the parts' names in the trace.
inspect::Inspection inspect_subject(const State& state, std::span<const PosedPart> parts,
                                    const std::vector<std::string>& names, const inspect::Subject& subject) {
  inspect::Collector<Feature, feature_count> found({.in_words = true});
  const Animation* animation = state.playhead.animation;
  if (animation == nullptr) return {};
  const std::string playhead =
      fmt::format("{} at {:.10g} of {} ms{}", excerpt(animation->name, 100), state.playhead.time,
                  animation->length, state.playhead.finished ? ", finished" : "");
  found.add_fact("playhead", playhead);
  const auto add_influences = [&](const Activity& activity, const auto& detail) {
    for (std::size_t i = 0; i < feature_count; ++i) {
      const auto feature = static_cast<Feature>(i);
      if (activity.has(feature) && bears_on(feature, subject))
        found.add(feature, [&] { return detail(feature); });
    }
  };

  for (std::size_t i = 0; i < names.size(); ++i) {
    const PosedPart& part = parts[i];
    if (!is_subject(subject, part.kind, names[i])) continue;
    Index bone = part.parent;
    while (bone != none && parts[bone].kind != Kind::bone) bone = parts[bone].parent;
    if (bone != none) found.add_input(names[bone]);
    add_influences(activity_of(state, part),
                   [&](Feature feature) { return detail_of(feature, state, part); });
    add_influences(activity_of(state), [&](Feature) -> const std::string& { return playhead; });
    add_part_facts(part, found.facts);
    return found.take();
  }
  add_influences(rig_activity(state, parts, subject),
                 [&](Feature) -> const std::string& { return playhead; });
  return found.take();
}

class EntityInspector final : public inspect::Inspector {
 public:
  explicit EntityInspector(const State& state) : state_(state) {}

  void note_coverage(inspect::Coverage& coverage) const override {
    Activity all = activity_of(state_);
    for (const PosedPart& part : parts_.of(state_)) {
      const Activity own = activity_of(state_, part);
      all.features |= own.features;
      all.defects |= own.defects;
    }
    for (std::size_t i = 0; i < feature_count; ++i) {
      if (all.features[i]) coverage.features.insert(feature_name(Feature(i)));
    }
    for (std::size_t i = 0; i < defect_count; ++i) {
      if (all.defects[i]) coverage.defects.insert(defect_name(Defect(i)));
    }
  }

  [[nodiscard]] inspect::Inspection inspect(const inspect::Subject& subject) const override {
    if (named_frame_ != state_.frame) names_ = trace_names(parts_.of(state_));
    named_frame_ = state_.frame;
    return inspect_subject(state_, parts_.of(state_), names_, subject);
  }

 private:
  const State& state_;
  mutable PosedParts parts_;
  mutable std::vector<std::string> names_;
  mutable std::optional<std::uint64_t> named_frame_;
};

}  // namespace

std::unique_ptr<inspect::Inspector> make_inspector(const Instance& instance) {
  return std::make_unique<EntityInspector>(Access::state(instance));
}

}  // namespace rigproof::spriter::inspection
