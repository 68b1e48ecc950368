#include "play/sample.h"

#include <algorithm>
#include <cmath>

#include "play/playhead.h"

namespace rigproof::spriter {
namespace {

/// The share of the time between the sample's keys that has passed.
double time_ratio(const Moment& moment, const Sample& sample, const Defects& defects) {
  const double start = sample.from->time;
  double end = sample.to->time;
  if (end < start) end = moment.animation->length + (defects.late_timeline ? 0 : end);
  // The reference divides here too, and gets NaN exactly on the key.
  if (end == start && moment.eased_time == start && !defects.zero_span) return 0;
  const double ratio = (moment.eased_time - start) / (end - start);
  // A mainline curve may overshoot on purpose.
  const bool overshoots = moment.eased_time != moment.time && start <= moment.time && moment.time < end;
  return overshoots ? ratio : std::clamp(ratio, 0.0, 1.0);
}

bool turns(const Key& from, const Key& to, double least_change) {
  return from.spin != 0 && std::abs(from.pose.angle - to.pose.angle) > least_change;
}

double end_angle(const Key& from, const Key& to) {
  const double change = to.pose.angle - from.pose.angle;
  // Rounding in the file must not become a whole turn.
  if (std::abs(change) <= least_tweened_change) return to.pose.angle;
  if (from.spin > 0 && change > 0) return to.pose.angle - 360;
  if (from.spin < 0 && change < 0) return to.pose.angle + 360;
  return to.pose.angle;
}

/// What does not change has a change of -0, which leaves every number as it is, even a zero's sign.
Tween tween_between(const Key& from, const Key& to, double duration, double least_change) {
  const auto change = [&](double Pose::*part) {
    const double difference = to.pose.*part - from.pose.*part;
    return std::abs(difference) > least_change ? difference : -0.0;
  };
  return {{change(&Pose::x), change(&Pose::y)},
          {change(&Pose::scale_x), change(&Pose::scale_y)},
          turns(from, to, least_change) ? end_angle(from, to) - from.pose.angle : -0.0,
          change(&Pose::alpha),
          duration};
}

std::size_t changes_between(const Key& from, const Key& to, double least_change) {
  std::size_t count = turns(from, to, least_change) ? 1 : 0;
  for (const auto part : {&Pose::x, &Pose::y, &Pose::scale_x, &Pose::scale_y, &Pose::alpha})
    count += std::abs(to.pose.*part - from.pose.*part) > least_change ? 1 : 0;
  return count;
}

void prepare_key(Animation& animation, Key& key, const Key& next) {
  const bool wraps = next.time < key.time;
  const double duration = (wraps ? animation.length : next.time) - key.time;
  // The end of a wrap to a late key depends on the defect `late_timeline`.
  const bool is_regular = key.curve.type == CurveType::linear && duration > 0 && !(wraps && next.time != 0);
  const auto add = [&](std::size_t changes, double least_change) {
    if (changes == 0 || !is_regular) return changes == 0 ? held : irregular;
    animation.tweens.push_back(tween_between(key, next, duration, least_change));
    return static_cast<Index>(animation.tweens.size() - 1);
  };
  const std::size_t all = changes_between(key, next, 0);
  const std::size_t coarse = all == 0 ? 0 : changes_between(key, next, least_tweened_change);
  key.tween = add(all, 0);
  key.coarse_tween = coarse == all ? key.tween : add(coarse, least_tweened_change);
}

/// From -180 to 180.
double short_way(double degrees) {
  return std::abs(degrees) <= 180 ? degrees : std::remainder(degrees, 360);
}

}  // namespace

void prepare_tweens(Animation& animation) {
  for (Timeline& timeline : animation.timelines) {
    for (Key& key : timeline.keys) prepare_key(animation, key, next_key(animation, timeline, key));
  }
}

Moment Sampler::moment(const Animation& animation, double time) const {
  if (animation.mainline.empty()) return {&animation, nullptr, time, time};
  const std::size_t reached = keys_until(animation.mainline, time);
  return moment(animation, time, animation.mainline[reached == 0 ? 0 : reached - 1]);
}

Moment Sampler::moment(const Animation& animation, double time, const MainlineKey& key) const {
  Moment result{&animation, &key, time, time};
  if (key.curve.type == CurveType::linear || defects.mainline_curves) return result;
  result.is_eased = true;
  const double end = &key != &animation.mainline.back()
                         ? (&key)[1].time
                         : animation.length + (animation.loops ? animation.mainline.front().time : 0);
  if (key.time <= time && time <= end && key.time < end) {
    const double ratio = (time - key.time) / (end - key.time);
    result.eased_time = mix(key.time, end, ease(key.curve, ratio, defects.coarse_bezier));
  }
  return result;
}

Point Sampler::pivot_of(const Timeline& timeline, const Key& key) const {
  if (key.own_pivot_x && key.own_pivot_y) return key.pivot;
  Point fallback = timeline.box_pivot;
  if (timeline.kind == Kind::sprite || (defects.box_pivot && key.file != none)) {
    const Index shown = timeline.kind == Kind::sprite && !defects.map_pivot ? mapped(key.file) : none;
    const File& file = project.files[shown == none ? key.file : shown];
    fallback = {file.pivot.x, defects.missing_pivot && !file.states_pivot_y ? 1 : file.pivot.y};
  }
  return {key.own_pivot_x ? key.pivot.x : fallback.x, key.own_pivot_y ? key.pivot.y : fallback.y};
}

Sample Sampler::sample(const Moment& moment, const Ref& ref) const {
  const Timeline& timeline = moment.animation->timelines[ref.timeline];
  const Key& from = timeline.keys[ref.key];
  const Key& to = next_key(*moment.animation, timeline, from);
  Sample result{&ref, &timeline, &from, &to};
  if (&from != &to)
    result.share = ease(from.curve, time_ratio(moment, result, defects), defects.coarse_bezier);

  const double least_change = defects.small_changes ? least_tweened_change : 0;
  const auto tween = [&](double start, double end) {
    return std::abs(start - end) > least_change ? mix(start, end, result.share) : start;
  };
  result.pose = {tween(from.pose.x, to.pose.x),
                 tween(from.pose.y, to.pose.y),
                 turns(from, to, least_change) ? mix(from.pose.angle, end_angle(from, to), result.share)
                                               : from.pose.angle,
                 tween(from.pose.scale_x, to.pose.scale_x),
                 tween(from.pose.scale_y, to.pose.scale_y),
                 tween(from.pose.alpha, to.pose.alpha)};

  if (timeline.kind == Kind::entity) result.progress = mix(from.progress, to.progress, result.share);
  if (timeline.kind == Kind::sprite) result.file = mapped(from.file);
  if (timeline.kind == Kind::sprite || timeline.kind == Kind::box) {
    result.pivot = pivot_of(timeline, from);
    // A pivot holds until the next key, whose position already allows for the new one.
    if (tweens_pivot(from, to)) {
      const Point end = pivot_of(timeline, to);
      result.pivot = {tween(result.pivot.x, end.x), tween(result.pivot.y, end.y)};
    }
  }
  return result;
}

void blend_towards(Sample& sample, const Sample& other, double share) {
  const Pose& own = sample.pose;
  sample.pose = {mix(own.x, other.pose.x, share),
                 mix(own.y, other.pose.y, share),
                 own.angle + short_way(other.pose.angle - own.angle) * share,
                 mix(own.scale_x, other.pose.scale_x, share),
                 mix(own.scale_y, other.pose.scale_y, share),
                 mix(own.alpha, other.pose.alpha, share)};
  if (sample.timeline->kind != other.timeline->kind) return;
  if (sample.file == other.file) {
    sample.pivot = {mix(sample.pivot.x, other.pivot.x, share), mix(sample.pivot.y, other.pivot.y, share)};
  }
  if (sample.from->entity == other.from->entity && sample.from->animation == other.from->animation) {
    sample.progress = mix(sample.progress, other.progress, share);
  }
}

}  // namespace rigproof::spriter
