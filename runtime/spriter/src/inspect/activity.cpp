#include "inspect/activity.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rigproof::spriter::inspection {
namespace {

std::array<double, 9> changes_between_keys(const State& state, const Sample& sample) {
  const Pose& from = sample.from->pose;
  const Pose& to = sample.to->pose;
  const bool has_pivot = sample.timeline->kind == Kind::sprite || sample.timeline->kind == Kind::box;
  const Point start = has_pivot ? state.sampler().pivot_of(*sample.timeline, *sample.from) : Point{};
  const Point end = has_pivot ? state.sampler().pivot_of(*sample.timeline, *sample.to) : Point{};
  return {end.x - start.x,
          end.y - start.y,
          to.x - from.x,
          to.y - from.y,
          to.scale_x - from.scale_x,
          to.scale_y - from.scale_y,
          to.alpha - from.alpha,
          sample.to->progress - sample.from->progress,
          sample.from->spin == 0 ? 0 : to.angle - from.angle};
}

/// For something that is being tweened at this moment.
void add_mainline_curve_activity(const Moment& moment, bool nested, Activity& activity) {
  if (moment.key == nullptr || moment.key->curve.type == CurveType::linear) return;
  activity.add(Defect::mainline_curves, !nested);
  activity.add(Defect::coarse_bezier, moment.key->curve.type == CurveType::bezier && moment.is_eased);
}

void add_tween_activity(const State& state, const PosedPart& part, Activity& activity) {
  static constexpr std::array<Feature, 7> curves{Feature::linear, Feature::instant, Feature::quadratic,
                                                 Feature::cubic,  Feature::quartic, Feature::quintic,
                                                 Feature::bezier};
  constexpr double noise = 1e-11;
  const Key& from = *part.sample.from;
  const Key& to = *part.sample.to;
  const std::array<double, 9> changes = changes_between_keys(state, part.sample);
  const double turn = to.pose.angle - from.pose.angle;
  activity.add(Feature::spin, std::abs(turn) > noise && (from.spin != 1 || turn > 0 || std::abs(turn) > 180));
  const double end = to.time < from.time ? part.moment.animation->length : to.time;
  const bool spans_nothing = end == from.time && (part.moment.time == end || part.moment.eased_time == end);
  const bool changes_any =
      std::any_of(changes.begin(), changes.end(), [](double change) { return change != 0; });
  activity.add(Defect::zero_span, spans_nothing && (changes_any || part.kind == Kind::entity));
  if (!changes_any) return;

  const bool wraps = &to < &from;
  activity.add(curves.at(static_cast<std::size_t>(from.curve.type)));
  activity.add(Defect::coarse_bezier, from.curve.type == CurveType::bezier);
  activity.add(Feature::loop_tween, wraps);
  activity.add(Defect::late_timeline, wraps && to.time > 0);
  activity.add(Feature::pivot_tween, changes[0] != 0 || changes[1] != 0);
  activity.add(Defect::small_changes, std::any_of(changes.begin(), changes.end(), [](double change) {
                 return change != 0 && std::abs(change) <= least_tweened_change;
               }));
  add_mainline_curve_activity(part.moment, part.nested, activity);
  // Where the defect ignores the curve, a pass proves nothing about the feature.
  activity.add(Feature::mainline_curve, part.moment.is_eased);
}

void add_pivot_activity(const State& state, const PosedPart& part, Activity& activity) {
  const std::vector<File>& files = state.project->files;
  const Key& from = *part.sample.from;
  const Key& to = *part.sample.to;
  const auto has_own = [](const Key& key) { return key.own_pivot_x || key.own_pivot_y; };
  activity.add(has_own(from) ? Feature::key_pivot : Feature::default_pivot);
  for (const Key* key : {&from, &to}) {
    if ((key->own_pivot_x && key->own_pivot_y) || key->file == none) continue;
    const File& file = files[key->file];
    activity.add(Defect::missing_pivot, !key->own_pivot_y && !file.states_pivot_y);
    if (part.kind == Kind::box) {
      activity.add(Defect::box_pivot, file.pivot != part.sample.timeline->box_pivot || !file.states_pivot_y);
    } else if (const Index shown = state.sampler().mapped(key->file); shown != none) {
      const File& other = files[shown];
      activity.add(Defect::map_pivot,
                   other.pivot != file.pivot || other.states_pivot_y != file.states_pivot_y);
      activity.add(Defect::missing_pivot, !key->own_pivot_y && !other.states_pivot_y);
    }
  }
  activity.add(swaps_default_pivots(from, to) ? Defect::sliding_pivot : Defect::tweened_pivot,
               activity.has(Feature::pivot_tween));
}

void add_sample_activity(const State& state, const PosedPart& part, Activity& activity) {
  if (part.sample.from != part.sample.to) add_tween_activity(state, part, activity);
  if (part.kind == Kind::sprite || part.kind == Kind::box) add_pivot_activity(state, part, activity);
}

/// The defects that act on what the lesser animation of a mix adds to the part.
void add_mixed_in_defects(const State& state, const PosedPart& part, Activity& activity) {
  if (state.lesser.animation == nullptr || part.nested) return;
  const Ref* ref = state.lesser_refs[part.sample.timeline->object];
  if (ref == nullptr) return;
  PosedPart lesser;
  lesser.moment = state.lesser;
  lesser.sample = state.sampler().sample(state.lesser, *ref);
  lesser.kind = lesser.sample.timeline->kind;
  Activity mixed_in;
  add_sample_activity(state, lesser, mixed_in);
  activity.defects |= mixed_in.defects;
}

void add_sprite_activity(const State& state, const PosedPart& part, Activity& activity) {
  const Sample& sample = part.sample;
  activity.add(Feature::character_map, sample.file != sample.from->file);
  if (sample.file != none) {
    const File& file = state.project->files[sample.file];
    activity.add(file.in_stated_region ? Feature::project_region : Feature::atlas, file.in_atlas);
    activity.add(Feature::unsized_atlas, file.uvs_in_pixels && !file.in_stated_region);
    activity.add(Defect::zero_size, file.lacks_size && file.size != Point{});
  }
  activity.add(Feature::image_swap, sample.from->file != sample.to->file ||
                                        sample.from->file != sample.timeline->keys.front().file);
  activity.add(Feature::alpha, part.alpha != 1);
}

/// Whether the part hangs from another bone than in the animation's first mainline key.
bool is_reparented(const PosedPart& part) {
  const MainlineKey& first = part.moment.animation->mainline.front();
  const MainlineKey& now = *part.moment.key;
  const auto list = part.kind == Kind::bone ? &MainlineKey::bones : &MainlineKey::objects;
  const std::vector<Ref>& refs = first.*list;
  const auto parent_of = [](const MainlineKey& key, const Ref& ref) {
    return ref.parent == none ? none : key.bones[ref.parent].timeline;
  };
  const Ref& own = *part.sample.ref;
  // Most parts keep their place in the list, so the search starts there.
  const auto place = static_cast<std::size_t>(&own - (now.*list).data());
  for (std::size_t i = 0; i < refs.size(); ++i) {
    const Ref& ref = refs[(place + i) % refs.size()];
    if (ref.timeline == own.timeline) return parent_of(first, ref) != parent_of(now, own);
  }
  return false;
}

void add_parent_activity(const PosedPart& part, Activity& activity) {
  activity.add(Feature::reparenting, is_reparented(part));
  const Pose& own = part.sample.pose;
  activity.add(Feature::negative_scale, part.kind != Kind::bone && (own.scale_x < 0 || own.scale_y < 0));
  if (part.parent == none) return;
  const Point outer = part.parent_scale;
  activity.add(Feature::parenting);
  activity.add(Feature::negative_scale, outer.x < 0 || outer.y < 0);
  activity.add(Feature::parent_scale, std::abs(outer.x) != 1 || std::abs(outer.y) != 1);
  activity.add(Defect::zero_scale, !(std::abs(outer.x) > 0 && std::abs(outer.y) > 0));
}

/// Whether the latest step has reached two keys at one time, where the reference stalls.
template <class Timed>
bool stalls(const std::vector<Timed>& keys, const Sweep& sweep) {
  const std::size_t reached = sweep.wraps > 0 ? keys.size() : keys_until(keys, sweep.to);
  for (std::size_t i = 1; i < reached; ++i) {
    if (keys[i].time == keys[i - 1].time) return true;
  }
  return false;
}

/// Whether the latest step wraps in a way that the reference does not notice on this line.
bool misses_loop(const std::vector<LineKey>& keys, const State& state) {
  const Sweep& sweep = state.sweep;
  if (sweep.wraps == 0) return false;
  // After a jump, the keys at its own time are still to be taken.
  const std::size_t taken =
      keys_until(keys, sweep.includes_from ? std::nextafter(sweep.from, -1.0) : sweep.from);
  return sweep.wraps > 1 || taken == 0 || sweep.to >= keys[taken - 1].time ||
         keys.back().time > state.playhead.animation->length;
}

bool is_tweened(const State& state, const Line& line) {
  return line.kind == LineKind::variable && line.keys.size() > 1 &&
         state.entity->variables[line.variable].type != VariableType::text;
}

void add_line_activity(const State& state, const Line& line, Activity& activity) {
  const Animation& animation = *state.playhead.animation;
  const bool loses_keys = stalls(line.keys, state.sweep) || misses_loop(line.keys, state);
  activity.add(Defect::lost_keys, loses_keys);
  if (line.kind != LineKind::variable && line.kind != LineKind::tag) return;
  const bool before_first =
      animation.loops && std::min(state.sweep.from, state.sweep.to) < line.keys.front().time;
  const bool replays = !animation.loops && state.playhead.has_wrapped;
  activity.add(Defect::stepped_variables, is_tweened(state, line) || before_first || replays || loses_keys);
}

/// Variables are read at the eased time too.
void add_variable_activity(const State& state, const Playhead& playhead, Activity& activity) {
  if (playhead.animation == nullptr) return;
  for (const auto* lines : {&playhead.animation->lines, &playhead.animation->object_lines}) {
    if (std::any_of(lines->begin(), lines->end(), [&](const Line& line) { return is_tweened(state, line); }))
      add_mainline_curve_activity(state.sampler().moment(*playhead.animation, playhead.time), false,
                                  activity);
  }
}

void add_mainline_activity(const State& state, Activity& activity) {
  const std::vector<MainlineKey>& keys = state.playhead.animation->mainline;
  if (keys.size() < 2) return;
  const bool before_first = state.playhead.has_wrapped && state.playhead.time < keys.front().time;
  activity.add(Defect::lost_keys, before_first || stalls(keys, state.sweep));
  const Moment moment = state.sampler().moment(*state.playhead.animation, state.playhead.time);
  const std::vector<Ref>& first = keys.front().objects;
  activity.add(Feature::z_order,
               !std::equal(first.begin(), first.end(), moment.key->objects.begin(), moment.key->objects.end(),
                           [](const Ref& a, const Ref& b) { return a.timeline == b.timeline; }));
}

}  // namespace

std::span<const PosedPart> PosedParts::of(const State& state) {
  if (std::exchange(frame_, state.frame) == state.frame) return parts_;
  worlds_.resize(state.joints.size() + 1);
  angles_.resize(state.joints.size());
  pose_joints(state, worlds_.data(), angles_.data());
  parts_.clear();
  for (const Part& part : state.parts) {
    const World& outer = worlds_[part.parent == none ? 0 : state.parts[part.parent].world];
    const World& own = worlds_[part.world];
    const Sample sample = sample_of(state, part);
    const Point scale = outer.scaled.scale;
    const bool is_sprite = part.kind == Kind::sprite;
    parts_.push_back(
        {part, state.name_of(part), part.guest != nullptr, state.moment_of(part), sample,
         is_sprite ? Point{sample.pose.scale_x * scale.x, sample.pose.scale_y * scale.y} : own.scaled.scale,
         scale, sample.pose.alpha * outer.alpha});
  }
  return parts_;
}

Activity activity_of(const State& state, const PosedPart& part) {
  Activity activity;
  const std::vector<Key>& keys = part.sample.timeline->keys;
  const Key* from = part.sample.from;
  add_sample_activity(state, part, activity);
  add_mixed_in_defects(state, part, activity);
  add_parent_activity(part, activity);
  activity.add(Defect::z_index_order, !part.moment.key->listed_order.empty());
  if (part.kind == Kind::sprite) add_sprite_activity(state, part, activity);
  const bool shares_time = (from != keys.data() && from[-1].time == from->time) ||
                           (from != &keys.back() && from[1].time == from->time);
  activity.add(Feature::shared_key_time, shares_time);
  activity.add(Feature::late_timeline, keys.front().time > 0);
  activity.add(Feature::bone_offset, state.offset_of(part) != nullptr);
  activity.add(Feature::box, part.kind == Kind::box);
  activity.add(Feature::point, part.kind == Kind::point);
  activity.add(Feature::sub_entity, part.nested || part.kind == Kind::entity);
  activity.add(Defect::no_sub_entities, part.kind == Kind::entity);
  activity.add(Feature::blend, state.mix.playhead.animation != nullptr);
  activity.add(Feature::placement, state.placement_matrix != Matrix{});
  return activity;
}

Activity activity_of(const State& state) {
  Activity activity;
  const Animation* animation = state.playhead.animation;
  if (animation == nullptr) return activity;
  static constexpr std::array<Feature, 6> of_events{Feature::event, Feature::sound, Feature::variable,
                                                    Feature::tag,   Feature::loop,  Feature::finish};
  for (const Event& event : state.events) activity.add(of_events.at(static_cast<std::size_t>(event.type)));
  activity.add(Defect::metadata_events, activity.has(Feature::variable) || activity.has(Feature::tag));
  activity.add(Defect::silent_sound, state.met_silent_sound);
  for (const Line& line : animation->lines) add_line_activity(state, line, activity);
  for (const Playhead* playhead : {&state.playhead, &state.mix.playhead})
    add_variable_activity(state, *playhead, activity);
  add_mainline_activity(state, activity);
  const Sweep& sweep = state.sweep;
  activity.add(Feature::finish, state.playhead.finished);
  activity.add(Feature::seek, sweep.includes_from && sweep.from > 0);
  activity.add(Feature::speed, state.speed != 1 || state.paused);
  activity.add(Feature::reverse, sweep.backward);
  activity.add(Defect::no_reverse, sweep.backward);
  activity.add(Defect::long_step, sweep.wraps > 1 || sweep.to > animation->length ||
                                      (sweep.wraps > 0 && (sweep.finishes || animation->length == 0)));
  activity.add(Defect::no_blending, state.mix.playhead.animation != nullptr);
  activity.add(Feature::object_metadata, !animation->object_lines.empty());
  activity.add(Defect::object_metadata, !animation->object_lines.empty());
  for (const CharacterMap* map : state.character_maps) {
    activity.add(Defect::empty_character_map, map->swaps.empty());
  }
  return activity;
}

}  // namespace rigproof::spriter::inspection
