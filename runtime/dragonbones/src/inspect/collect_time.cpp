#include <algorithm>

#include "inspect/collect.h"

namespace rigproof::dragonbones::inspection {
namespace {

struct TrackKind {
  Feature feature;
  std::string_view word;
};

TrackKind kind_of(Channel channel) {
  switch (channel) {
    case Channel::transform:
      return {Feature::all_in_one, "all-in-one"};
    case Channel::translate:
      return {Feature::translate, "translate"};
    case Channel::rotate:
      return {Feature::rotate, "rotate"};
    case Channel::scale:
      return {Feature::scale, "scale"};
    case Channel::display:
      return {Feature::display, "display"};
    case Channel::tint:
      return {Feature::color, "colour"};
    case Channel::deform:
      return {Feature::deform, "deform"};
    case Channel::z_index:
      return {Feature::z_index, "z-index"};
    case Channel::slot_alpha:
    case Channel::bone_alpha:
      return {Feature::alpha, "alpha"};
    case Channel::ik:
      return {Feature::ik_timeline, "IK"};
    case Channel::surface:
      return {Feature::surface, "surface"};
    case Channel::progress:
      return {Feature::blend_node, "progress"};
    case Channel::weight:
      return {Feature::blend_node, "weight"};
    case Channel::parameter:
      return {Feature::blend_node, "parameter"};
    default:
      return {Feature::z_order, "z-order"};
  }
}

std::string_view target_name(const Node& node, const Run& run, const model::Track& track) {
  const model::Armature& armature = node.armature;
  const Channel channel = track.channel;
  if (channel == Channel::z_order) return armature.name;
  if (channel == Channel::ik) return armature.iks[track.target].name;
  if (channel >= Channel::display && channel <= Channel::slot_alpha) return armature.slots[track.target].name;
  if (channel >= Channel::progress && channel <= Channel::parameter)
    return run.animation->owner->animations[track.target].name;
  return armature.bones[track.target].name;
}

/// The keys on either side of a cursor.
struct KeyPair {
  const model::Key& from;
  double end_frame;
  std::span<const float> from_values;
  std::span<const float> to_values;
};

KeyPair keys_around(const model::Model& model, const Run& run, const Cursor& cursor) {
  const model::Track& track = *cursor.track;
  const Index index = cursor.head.key;
  const auto keys = model.keys_of(track);
  const bool ends = index + 1 == keys.size() || keys[index + 1].shown_from > run.animation->frames;
  return {keys[index],
          ends ? run.animation->frames : keys[index + 1].frame,
          {model.values_of(track, index), track.width},
          {model.values_of(track, (index + 1) % track.key_count), track.width}};
}

std::string list_values(Channel channel, std::span<const float> values) {
  if (channel == Channel::deform || channel == Channel::surface || channel == Channel::z_order) return "...";
  std::string text;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const bool angle = channel == Channel::rotate || (channel == Channel::transform && (i == 2 || i == 3));
    text += fmt::format("{}{:g}{}", i > 0 ? ", " : "", values[i] / (angle ? radians_per_degree : 1),
                        angle ? "°" : "");
  }
  return text;
}

std::string describe_keys(const model::Model& model, const Cursor& cursor, const KeyPair& keys) {
  const std::string from =
      fmt::format("frame {} ({})", keys.from.frame, list_values(cursor.channel, keys.from_values));
  if (!cursor.tweening) return "holds " + from;
  return fmt::format("from {} to frame {} ({}): {:.4f} of the time, eased to {:.4f}", from, keys.end_frame,
                     list_values(cursor.channel, keys.to_values), play::time_share(cursor),
                     play::progress_of(model, cursor));
}

void collect_tween(Collector& found, const Cursor& cursor, const KeyPair& keys, std::string_view timeline) {
  using model::Easing;
  const model::Key& key = keys.from;
  const auto add = [&](Feature feature, std::string_view what) {
    found.add(feature, "{} between frames {} and {} of {}", what, key.frame, keys.end_frame, timeline);
  };
  if (!cursor.tweening) {
    if (key.easing == Easing::hold && cursor.head.key + 1 < cursor.track->key_count)
      add(Feature::stepped, "the held key");
  } else if (key.easing == Easing::linear) {
    add(Feature::linear, "the linear tween");
  } else if (key.easing != Easing::curve && key.easing != Easing::misread_curve) {
    add(Feature::easing, key.easing == Easing::quad_in    ? "the ease in"
                         : key.easing == Easing::quad_out ? "the ease out"
                                                          : "the ease in and out");
  } else {
    if (key.flaws.has(Defect::curve_segments) || key.flaws.has(Defect::curve_ends))
      add(Feature::multi_bezier, "the curve");
    add(Feature::bezier, "the curve");
  }
}

void collect_turns(Collector& found, const model::Model& model, const Cursor& cursor, const KeyPair& keys,
                   Components components, std::string_view timeline) {
  const bool all = cursor.channel == Channel::transform;
  const Index angle = all ? 2 : 0;
  if ((!all && cursor.channel != Channel::rotate) || components.end <= angle) return;
  // Keys of a binary file do not say that they spin, but their angles do.
  const bool is_far = std::abs(keys.to_values[angle] - keys.from_values[angle]) > pi + 1e-6;
  // Back to the first key, it may go any way.
  const bool wraps = cursor.head.key + 1 == cursor.track->key_count;
  if (cursor.tweening && (keys.from.spins || (is_far && !wraps))) {
    found.add(Feature::extra_turns, "the turn from frame {} of {}", keys.from.frame, timeline);
  }
  if (is_skewed(model, cursor)) found.add(Feature::skew, "the skew in {}", timeline);
}

}  // namespace

bool is_skewed(const model::Model& model, const Cursor& cursor) {
  const bool all = cursor.channel == Channel::transform;
  if ((!all && cursor.channel != Channel::rotate) || cursor.track == nullptr || cursor.head.key == none)
    return false;
  const Index skew = all ? 3 : 1;
  // Most tracks have no skew at all, which their keys show sooner than a tween does.
  if (cursor.paired && model.values[cursor.first_value + 1] == 0 && model.values[cursor.first_value + 3] == 0)
    return false;
  return std::abs(play::values_of(model, cursor)[skew]) > 1e-9;
}

void collect_clock(Collector& found, const Node& node, const Run& run) {
  const model::Animation& animation = *run.animation;
  const std::string_view name = animation.name;
  collect_game_run(found, node, run);
  if (run.parent != nullptr) {
    found.add(Feature::blend_node, "\"{}\" is steered by the blend node \"{}\"", name,
              run.parent->animation->name);
    if (run.parent->animation->blends_1d) {
      found.add(Feature::blend_1d, "the 1D node \"{}\" at parameter {:g}", run.parent->animation->name,
                run.parent->parameter);
    }
  } else {
    if (run.sought) found.add(Feature::seek, "a seek in \"{}\"", name);
    if (run.stopped || run.resumed)
      found.add(Feature::stop, "\"{}\" {}", name, run.stopped ? "is stopped" : "has been resumed");
    if (run.speed * node.total_speed < 0) found.add(Feature::reverse, "\"{}\" plays backwards", name);
    if (std::abs(node.total_speed) != 1 || std::abs(run.speed) != std::abs(1 / animation.stretch)) {
      found.add(Feature::speed, "\"{}\" plays at speed {:g}, its rig at {:g}", name, run.speed,
                node.total_speed);
    }
    if (animation.stretch != 1)
      found.add(Feature::animation_scale, "\"{}\" has the scale {:g}", name, animation.stretch);
    if (run.head.passes >= 1)
      found.add(Feature::loop, "\"{}\" has reached its end {} times", name, run.head.passes);
  }
  if (found.in_words()) state_playhead(found, node, run);
}

void state_playhead(Collector& found, const Node& node, const Run& run) {
  const model::Animation& animation = *run.animation;
  found.add_fact(
      fmt::format("playhead of \"{}{}\"", node.nesting->path, animation.name),
      fmt::format("{:.6g} s, frame {:.4f} of {}, after {} of {} passes; weight {:g} on layer {}",
                  run.head.time, run.head.time * animation.frame_rate, animation.frames, run.head.passes,
                  run.times == 0 ? "endless" : fmt::format("{}", run.times), run.share, run.layer));
}

void collect_mixing(Collector& found, const Node& node, const Run& run) {
  const std::string_view name = run.animation->name;
  if (run.fade.way != play::Fade::Way::neither && run.fade.duration > 0 && run.parent == nullptr) {
    found.add(Feature::fade, "\"{}\" fades {}, and has {:.4f} of its weight", name,
              run.fade.way == play::Fade::Way::in ? "in" : "out", run.fade.level);
  }
  if (node.active.front()->layer != node.active.back()->layer)
    found.add(Feature::layer, "\"{}\" is on layer {}", name, run.layer);
  if (run.weight != 1 && run.parent == nullptr)
    found.add(Feature::weight, "\"{}\" has the weight {:g}", name, run.weight);
  if (run.additive) found.add(Feature::additive, "\"{}\" is additive", name);
  if (!run.extras->mask.empty()) found.add(Feature::bone_mask, "\"{}\" has a bone mask", name);
  if (run.remasked) found.add(Feature::mask_change, "the game has changed the mask of \"{}\"", name);
}

void collect_cursor(Collector& found, const Node& node, const Run& run, const Cursor& cursor,
                    Components components) {
  if (cursor.track == nullptr || cursor.head.key == none) return;
  const model::Track& track = *cursor.track;
  const TrackKind kind = kind_of(track.channel);
  const KeyPair keys = keys_around(*run.animation->model, run, cursor);
  std::string timeline;
  if (found.in_words()) {
    timeline = fmt::format("the {} timeline of \"{}\" in \"{}\"", kind.word, target_name(node, run, track),
                           run.animation->name);
    found.add_fact(fmt::format("{} keys of \"{}\" in \"{}\"", kind.word, target_name(node, run, track),
                               run.animation->name),
                   describe_keys(*run.animation->model, cursor, keys));
  }
  found.add(kind.feature, "{}", timeline);
  collect_turns(found, *run.animation->model, cursor, keys, components, timeline);
  if (track.key_count == 1) return;
  if (track.speed != 1) found.add(Feature::timeline_scale, "the scale {:g} of {}", 1 / track.speed, timeline);
  if (track.shift != 0) found.add(Feature::timeline_offset, "the offset {:g} of {}", track.shift, timeline);
  if (cursor.tweening && cursor.head.key + 1 == track.key_count) {
    found.add(Feature::loop, "the tween from the last key back to the first in {}", timeline);
  }
  // Between equal keys, no tween can go wrong.
  const auto end = std::min(components.end, track.width);
  const bool moves = !std::equal(keys.from_values.begin() + components.first, keys.from_values.begin() + end,
                                 keys.to_values.begin() + components.first);
  const bool eases =
      track.channel != Channel::display && track.channel != Channel::z_order && track.channel != Channel::ik;
  if (moves && eases) collect_tween(found, cursor, keys, timeline);
}

void collect_channel(Collector& found, const Node& node, Channel channel, Index target,
                     Components components) {
  for (const Run* run : node.active) {
    // A mask or a weight of 0 acts on a thing by keeping a run from it.
    if (run->bound &&
        (!run->extras->mask.empty() || run->remasked || (run->weight == 0 && run->parent == nullptr)))
      collect_mixing(found, node, *run);
    // So does an animation from another rig, by lacking a track for it.
    if (run->animation->owner != &node.armature) collect_game_run(found, node, *run);
    if (!has_say(*run)) continue;
    for_each_cursor(*run, [&](const Cursor& cursor) {
      if (cursor.channel != channel || cursor.target != target) return;
      if (cursor.track != nullptr) collect_clock(found, node, *run);
      collect_cursor(found, node, *run, cursor, components);
      collect_mixing(found, node, *run);
      // A blend node's own fade reaches its children.
      for (const Run* above = run->parent; above != nullptr; above = above->parent)
        collect_mixing(found, node, *above);
    });
  }
}

}  // namespace rigproof::dragonbones::inspection
