#include "play/sample.h"

#include <algorithm>

namespace rigproof::dragonbones::play {
namespace {

using model::Channel;
using model::Easing;

/// Says whether the playhead moved. At its start and at each new pass, it arrives at its key anew.
bool settle(Playhead& head, const Playhead& before) {
  if (head.passes == before.passes && head.time == before.time) return false;
  const bool started = before.phase == Phase::waiting && head.phase != Phase::waiting;
  if (started || (head.phase != Phase::done && head.passes != before.passes)) head.key = none;
  return true;
}

bool has_own_pace(const model::Track& track) {
  return track.speed != 1 || track.shift != 0;
}

bool follow_run(Playhead& head, const Run& run, const model::Track* track) {
  const bool constant = track == nullptr || track->key_count <= 1;
  if (!constant && has_own_pace(*track)) return place_playhead(head, run, *track);
  const Playhead before = head;
  head.time = run.head.time;
  head.passes = constant ? 1 : run.head.passes;
  head.phase = constant && run.head.phase == Phase::running ? Phase::done : run.head.phase;
  return settle(head, before);
}

/// What one stored step of a channel is worth.
double unit_of(Channel channel) {
  switch (channel) {
    case Channel::slot_alpha:
    case Channel::bone_alpha:
    case Channel::ik:
      return 0.01;
    case Channel::progress:
    case Channel::weight:
    case Channel::parameter:
      return 0.0001;
    default:
      return 1;
  }
}

/// Where a key of a rotate or an all-in-one track has its skew.
Index skew_place(Channel channel) {
  return channel == Channel::rotate ? 1 : 3;
}

/// After the last key comes the first.
const float* next_values(const model::Model& model, const Cursor& cursor) {
  const model::Track& track = *cursor.track;
  return model.values_of(track, cursor.head.key + 1 < track.key_count ? cursor.head.key + 1 : 0);
}

bool skews_long_way(const model::Model& model, const Cursor& cursor, bool last) {
  // The way back to the first key of a rotate track is short in any case.
  if (cursor.channel != Channel::transform && (cursor.channel != Channel::rotate || last)) return false;
  // Half a turn, with room for the rounding of keys to floats. That has no shorter way.
  constexpr double half_turn = pi + 1e-5;
  const Index skew = skew_place(cursor.channel);
  return std::abs(double{next_values(model, cursor)[skew]} - model.values[cursor.first_value + skew]) >
         half_turn;
}

[[gnu::always_inline]] inline void arrive(const Node& node, const Run& run, Cursor& cursor, bool keeps_pace) {
  cursor.changed = true;
  if (cursor.track == nullptr) return;
  const model::Track& track = *cursor.track;
  const model::Animation& animation = *run.animation;
  const Index index = cursor.head.key;
  const model::Key* key = &animation.model->keys[track.first_key + index];
  const bool last = index + 1 == track.key_count;
  cursor.first_value = track.first_value + index * track.width;
  if (keeps_pace) {
    cursor.first_frame = index == 0 ? 0 : key->shown_from;
    cursor.end_frame = last ? std::numeric_limits<std::int32_t>::max() : key[1].shown_from;
  }
  // The last key tweens back to the first, if another pass follows.
  const bool goes_on = !last || (index > 0 && (run.times == 0 || run.head.passes < run.times - 1));
  const bool tweening = goes_on && key->easing != Easing::hold;
  const bool wraps_skew =
      tweening && skews_long_way(*animation.model, cursor, last) && !node.world.meets(Defect::skew_long_way);
  cursor.tweening = tweening;
  cursor.paired = tweening && !last && !wraps_skew && cursor.channel >= Channel::translate &&
                  cursor.channel <= Channel::scale;
  cursor.linear = key->easing == Easing::linear;
  cursor.wraps_skew = wraps_skew;
  cursor.unwound = false;
  if (!tweening) return;
  cursor.key_start = key->frame * animation.frame_seconds;
  const double span = (last ? animation.duration : key[1].frame * animation.frame_seconds) - cursor.key_start;
  cursor.inverse_span = last || span > 0 ? 1 / span : 0;
}

void tween_values(const model::Model& model, const Cursor& cursor, Values& values) {
  const model::Track& track = *cursor.track;
  const bool last = cursor.head.key + 1 == track.key_count;
  const float* from = model.values.data() + cursor.first_value;
  const float* to = next_values(model, cursor);
  const double unit = unit_of(cursor.channel);
  const double progress = progress_of(model, cursor);
  // Quirk: an all-in-one track does not take the short way back to its first key.
  const bool short_way = last && cursor.channel == Channel::rotate;
  for (Index i = 0; i < track.width; ++i) {
    const double change = to[i] * unit - from[i] * unit;
    values[i] = from[i] * unit + (short_way ? wrap_angle(change) : change) * progress;
  }
  if (!cursor.wraps_skew) return;
  const Index skew = skew_place(cursor.channel);
  values[skew] = from[skew] + wrap_angle(double{to[skew]} - from[skew]) * progress;
}

double read_curve(const model::Model& model, const model::Key& key, double progress) {
  if (progress <= 0) return 0;
  if (!(progress < 1)) return progress >= 1 ? 1 : progress;
  const float* samples = model.values.data() + key.first_sample;
  const double last = key.sample_count - 1;
  // The misread curve has a negative number of segments, and so walks back from the end of its samples.
  const bool misread = key.easing == Easing::misread_curve;
  const double place = progress * (misread ? 2 - static_cast<double>(key.sample_count) : last);
  const double whole = std::floor(place);
  const auto at = static_cast<std::size_t>(std::clamp(misread ? whole + last - 1 : whole, 0.0, last - 1));
  return (samples[at] + (double{samples[at + 1]} - samples[at]) * (place - whole)) * 0.0001;
}

/// How far a key's tween has come, given how far its time has.
inline double ease(const model::Model& model, const model::Key& key, double progress) {
  double eased = progress;
  switch (key.easing) {
    case Easing::curve:
    case Easing::misread_curve:
      return read_curve(model, key, progress);
    case Easing::quad_in:
      eased = progress * progress;
      break;
    case Easing::quad_out:
      eased = 1 - (1 - progress) * (1 - progress);
      break;
    case Easing::sine_in_out:
      eased = 0.5 * (1 - unit_vector(progress * pi).x);
      break;
    default:
      return progress;
  }
  return (eased - progress) * (key.strength * 0.01) + progress;
}

}  // namespace

bool place_playhead(Playhead& head, const Run& run, const model::Track& track) {
  const Playhead before = head;
  const double duration = run.pass_seconds();
  const double clock = run.clock * track.speed + track.shift * run.animation->duration;
  if (run.times > 0 && std::abs(clock) >= run.times * duration) {
    if (run.ticking()) head.phase = Phase::done;
    head.passes = run.times;
    // A little past the end, so that rounding cannot lose the last frame.
    head.time = clock < 0 ? 0 : head.phase == Phase::done ? duration + 0.000001 : duration;
  } else {
    if (run.ticking()) head.phase = Phase::running;
    const bool first_pass = std::abs(clock) < duration;
    const double within = first_pass ? std::abs(clock) : left_over(std::abs(clock), duration);
    head.passes = first_pass ? 0 : std::floor(std::abs(clock) / duration);
    head.time = clock < 0 ? duration - within : within;
  }
  head.time += run.from;
  return settle(head, before);
}

Index key_at(const Run& run, const model::Track& track, double seconds) {
  const std::int32_t frame = frame_at(run, seconds);
  const auto keys = run.animation->model->keys_of(track);
  const auto after = std::partition_point(keys.begin() + 1, keys.end(),
                                          [&](const model::Key& key) { return key.shown_from <= frame; });
  return static_cast<Index>(after - keys.begin() - 1);
}

double eased_progress(const model::Model& model, const Cursor& cursor) {
  return ease(model, model.keys[cursor.track->first_key + cursor.head.key], time_share(cursor));
}

Values values_of(const model::Model& model, const Cursor& cursor) {
  Values values{};
  if (cursor.track == nullptr || cursor.head.key == none) return values;
  if (cursor.tweening) {
    tween_values(model, cursor, values);
  } else {
    const double unit = unit_of(cursor.channel);
    for (Index i = 0; i < cursor.track->width; ++i) values[i] = model.values[cursor.first_value + i] * unit;
  }
  if (!cursor.unwound) return values;
  const Index skew = skew_place(cursor.channel);
  for (const Index angle : {skew - 1, skew}) values[angle] = wrap_angle(values[angle]);
  return values;
}

double value_of(const model::Model& model, const Cursor& cursor) {
  if (cursor.track == nullptr || cursor.head.key == none) return 0;
  const double unit = unit_of(cursor.channel);
  const double from = model.values[cursor.first_value] * unit;
  return cursor.tweening ? from + (*next_values(model, cursor) * unit - from) * progress_of(model, cursor)
                         : from;
}

void step_to_next_key(const Node& node, const Run& run, Cursor& cursor) {
  cursor.head.time = run.head.time;
  ++cursor.head.key;
  arrive(node, run, cursor, true);
}

Sampled sample_anew(const Node& node, const Run& run, Cursor& cursor) {
  if (!follow_run(cursor.head, run, cursor.track)) return {};
  const model::Track* track = cursor.track;
  const bool varies = track != nullptr && track->key_count > 1;
  const bool keeps_pace = varies && !has_own_pace(*track);
  Index key = 0;
  if (keeps_pace && cursor.head.key != none && run.frame == cursor.end_frame) {
    key = cursor.head.key + 1;
  } else if (varies) {
    key = key_at(run, *track, cursor.head.time);
  }
  const bool arrived = key != cursor.head.key;
  cursor.head.key = key;
  if (arrived) arrive(node, run, cursor, keeps_pace);
  if (cursor.tweening) {
    cursor.changed = true;
    cursor.unwound = false;
  }
  return {arrived, cursor.changed};
}

}  // namespace rigproof::dragonbones::play
