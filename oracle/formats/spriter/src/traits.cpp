#include "traits.h"

#include <algorithm>
#include <cmath>

namespace rigproof::formats::spriter_parts {
namespace {

using spriter::Animation;
using spriter::CurveType;
using spriter::Key;
using spriter::Kind;
using spriter::LineKind;
using spriter::none;
using spriter::Part;
using spriter::State;

std::array<double, 8> changes_between_keys(const State& state, const spriter::Sample& sample) {
  const spriter::Pose& from = sample.from->pose;
  const spriter::Pose& to = sample.to->pose;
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
          sample.from->spin == 0 ? 0 : to.angle - from.angle};
}

void add_tween_traits(const State& state, const Part& part, Traits& traits) {
  static constexpr std::array<Trait, 7> curves{Trait::linear,  Trait::instant, Trait::quadratic, Trait::cubic,
                                               Trait::quartic, Trait::quintic, Trait::bezier};
  constexpr double noise = 1e-11;
  const Key& from = *part.sample.from;
  const Key& to = *part.sample.to;
  const std::array<double, 8> changes = changes_between_keys(state, part.sample);
  const double turn = to.pose.angle - from.pose.angle;
  traits.add(Trait::spin, std::abs(turn) > noise && (from.spin != 1 || turn > 0 || std::abs(turn) > 180));
  if (std::all_of(changes.begin(), changes.end(), [](double change) { return std::abs(change) <= noise; }))
    return;

  const bool wraps = &to < &from;
  const double end = to.time < from.time ? part.moment.animation->length : to.time;
  traits.add(curves.at(static_cast<std::size_t>(from.curve.type)));
  traits.add(Trait::coarse_bezier_defect, from.curve.type == CurveType::bezier);
  traits.add(Trait::loop_tween, wraps);
  traits.add(Trait::late_timeline_defect, wraps && to.time > 0);
  traits.add(Trait::zero_span_defect, end == from.time && part.moment.time == end);
  traits.add(Trait::pivot_tween, changes[0] != 0 || changes[1] != 0);
  traits.add(Trait::small_changes_defect, std::any_of(changes.begin(), changes.end(), [](double change) {
               return std::abs(change) > noise && std::abs(change) <= spriter::least_tweened_change;
             }));
  const bool is_eased = part.moment.key->curve.type != CurveType::linear;
  traits.add(Trait::mainline_curves_defect, is_eased);
  // With the defect on, a pass proves nothing about the feature.
  traits.add(Trait::mainline_curve, is_eased && !state.defects.mainline_curves);
}

void add_pivot_traits(const State& state, const Part& part, Traits& traits) {
  const std::vector<spriter::File>& files = state.project->files;
  const Key& from = *part.sample.from;
  const Key& to = *part.sample.to;
  const auto has_own = [](const Key& key) { return key.own_pivot_x || key.own_pivot_y; };
  traits.add(has_own(from) ? Trait::key_pivot : Trait::default_pivot);
  for (const Key* key : {&from, &to}) {
    if ((key->own_pivot_x && key->own_pivot_y) || key->file == none) continue;
    const spriter::File& file = files[key->file];
    traits.add(Trait::missing_pivot_defect, !key->own_pivot_y && !file.states_pivot_y);
    if (part.kind == Kind::box) {
      traits.add(Trait::box_pivot_defect, file.pivot != part.sample.timeline->box_pivot);
    } else if (const spriter::Index shown = state.sampler().mapped(key->file); shown != none) {
      traits.add(Trait::map_pivot_defect, files[shown].pivot != file.pivot);
    }
  }
  traits.add(Trait::sliding_pivot_defect,
             from.file != to.file && !has_own(from) && !has_own(to) && traits.has(Trait::pivot_tween));
}

void add_sprite_traits(const State& state, const Part& part, Traits& traits) {
  const spriter::Sample& sample = part.sample;
  traits.add(Trait::character_map, sample.file != sample.from->file);
  traits.add(Trait::atlas, sample.file != none && state.project->files[sample.file].in_atlas);
  traits.add(Trait::image_swap,
             sample.from->file != sample.to->file || sample.from->file != sample.timeline->keys.front().file);
  traits.add(Trait::alpha, part.world.alpha != 1);
}

/// Whether the part hangs from another bone than in the animation's first mainline key.
bool is_reparented(const Part& part) {
  const spriter::MainlineKey& first = part.moment.animation->mainline.front();
  const spriter::MainlineKey& now = *part.moment.key;
  const auto list = part.kind == Kind::bone ? &spriter::MainlineKey::bones : &spriter::MainlineKey::objects;
  const std::vector<spriter::Ref>& refs = first.*list;
  const auto parent_of = [](const spriter::MainlineKey& key, const spriter::Ref& ref) {
    return ref.parent == none ? none : key.bones[ref.parent].timeline;
  };
  const spriter::Ref& own = *part.sample.ref;
  // Most parts keep their place in the list, so the search starts there.
  const auto place = static_cast<std::size_t>(&own - (now.*list).data());
  for (std::size_t i = 0; i < refs.size(); ++i) {
    const spriter::Ref& ref = refs[(place + i) % refs.size()];
    if (ref.timeline == own.timeline) return parent_of(first, ref) != parent_of(now, own);
  }
  return false;
}

void add_parent_traits(const State& state, const Part& part, Traits& traits) {
  traits.add(Trait::reparenting, is_reparented(part));
  const spriter::Pose& own = part.sample.pose;
  traits.add(Trait::negative_scale, part.kind != Kind::bone && (own.scale_x < 0 || own.scale_y < 0));
  if (part.parent == none) return;
  const spriter::Pose& outer = state.parts[part.parent].world;
  traits.add(Trait::parenting);
  traits.add(Trait::negative_scale, outer.scale_x < 0 || outer.scale_y < 0);
  traits.add(Trait::parent_scale, std::abs(outer.scale_x) != 1 || std::abs(outer.scale_y) != 1);
  traits.add(Trait::zero_scale_defect, outer.scale_x == 0 || outer.scale_y == 0);
}

/// Whether the latest step has reached two keys at one time, where the reference stalls.
template <class Timed>
bool stalls(const std::vector<Timed>& keys, const spriter::Sweep& sweep) {
  const std::size_t reached = sweep.wraps > 0 ? keys.size() : spriter::keys_until(keys, sweep.to);
  for (std::size_t i = 1; i < reached; ++i) {
    if (keys[i].time == keys[i - 1].time) return true;
  }
  return false;
}

/// Whether the latest step wraps in a way that the reference does not notice on this line.
bool misses_loop(const std::vector<spriter::LineKey>& keys, const State& state) {
  const spriter::Sweep& sweep = state.sweep;
  if (sweep.wraps == 0) return false;
  const std::size_t taken =
      sweep.includes_from && sweep.from == 0 ? 0 : spriter::keys_until(keys, sweep.from);
  return taken == 0 || sweep.to >= keys[taken - 1].time ||
         keys.back().time > state.playhead.animation->length;
}

void add_line_traits(const State& state, const spriter::Line& line, Traits& traits) {
  const Animation& animation = *state.playhead.animation;
  traits.add(Trait::lost_keys_defect, stalls(line.keys, state.sweep) || misses_loop(line.keys, state));
  if (line.kind == LineKind::sound) {
    spriter::for_keys_crossed(line.keys, state.sweep, animation.length, [&](const spriter::LineKey& key) {
      traits.add(Trait::silent_sound_defect, !key.triggers);
    });
  } else if (line.kind != LineKind::event) {
    const bool is_number = line.kind == LineKind::variable &&
                           state.entity->variables[line.variable].type != spriter::VariableType::text;
    const bool before_first = animation.loops && state.playhead.time < line.keys.front().time;
    const bool replays = !animation.loops && state.playhead.has_wrapped;
    traits.add(Trait::stepped_variables_defect,
               (is_number && line.keys.size() > 1) || before_first || replays);
  }
}

void add_mainline_traits(const State& state, Traits& traits) {
  const std::vector<spriter::MainlineKey>& keys = state.playhead.animation->mainline;
  if (keys.size() < 2) return;
  const bool before_first = state.playhead.has_wrapped && state.playhead.time < keys.front().time;
  traits.add(Trait::lost_keys_defect, before_first || stalls(keys, state.sweep));
  const spriter::Moment moment = state.sampler().moment(*state.playhead.animation, state.playhead.time);
  const std::vector<spriter::Ref>& first = keys.front().objects;
  traits.add(
      Trait::z_order,
      !std::equal(first.begin(), first.end(), moment.key->objects.begin(), moment.key->objects.end(),
                  [](const spriter::Ref& a, const spriter::Ref& b) { return a.timeline == b.timeline; }));
}

}  // namespace

Traits traits_of(const State& state, const Part& part) {
  Traits traits;
  const std::vector<Key>& keys = part.sample.timeline->keys;
  const Key* from = part.sample.from;
  if (from != part.sample.to) add_tween_traits(state, part, traits);
  add_parent_traits(state, part, traits);
  if (part.kind == Kind::sprite || part.kind == Kind::box) add_pivot_traits(state, part, traits);
  if (part.kind == Kind::sprite) add_sprite_traits(state, part, traits);
  const bool shares_time = (from != keys.data() && from[-1].time == from->time) ||
                           (from != &keys.back() && from[1].time == from->time);
  traits.add(Trait::shared_key_time, shares_time);
  traits.add(Trait::late_timeline, keys.front().time > 0);
  traits.add(Trait::box, part.kind == Kind::box);
  traits.add(Trait::point, part.kind == Kind::point);
  traits.add(Trait::sub_entity, part.nested || part.kind == Kind::entity);
  traits.add(Trait::no_sub_entities_defect, part.kind == Kind::entity);
  traits.add(Trait::blend, state.mix.playhead.animation != nullptr);
  traits.add(Trait::placement, state.placement_matrix != Matrix{});
  return traits;
}

Traits traits_of(const State& state) {
  Traits traits;
  const Animation* animation = state.playhead.animation;
  if (animation == nullptr) return traits;
  static constexpr std::array<Trait, 6> of_events{Trait::event, Trait::sound, Trait::variable,
                                                  Trait::tag,   Trait::loop,  Trait::finish};
  for (const spriter::Event& event : state.events)
    traits.add(of_events.at(static_cast<std::size_t>(event.type)));
  for (const spriter::Line& line : animation->lines) add_line_traits(state, line, traits);
  add_mainline_traits(state, traits);
  const spriter::Sweep& sweep = state.sweep;
  traits.add(Trait::finish, state.playhead.finished);
  traits.add(Trait::seek, sweep.includes_from && sweep.from > 0);
  traits.add(Trait::speed, state.speed != 1 || state.paused);
  traits.add(Trait::reverse, sweep.backward);
  traits.add(Trait::no_reverse_defect, sweep.backward);
  traits.add(Trait::long_step_defect, sweep.wraps > 1 || sweep.to > animation->length ||
                                          (sweep.wraps > 0 && (sweep.finishes || animation->length == 0)));
  traits.add(Trait::no_blending_defect, state.mix.playhead.animation != nullptr);
  traits.add(Trait::object_metadata, !animation->object_lines.empty());
  traits.add(Trait::object_metadata_defect, !animation->object_lines.empty());
  for (const spriter::CharacterMap* map : state.character_maps) {
    traits.add(Trait::empty_character_map_defect, map->swaps.empty());
  }
  return traits;
}

}  // namespace rigproof::formats::spriter_parts
