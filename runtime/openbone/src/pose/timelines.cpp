#include <algorithm>
#include <utility>

#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

double easing_coordinate(double first_handle, double second_handle, double s) {
  const double rest = 1 - s;
  return 3 * rest * rest * s * first_handle + 3 * rest * s * s * second_handle + s * s * s;
}

/// The format prescribes this search, with its first guess and its precision.
double ease(const std::array<double, 4>& handles, double progress) {
  double low = 0;
  double high = 1;
  double guess = progress;
  for (int round = 0; round < 24; ++round) {
    const double miss = easing_coordinate(handles[0], handles[2], guess) - progress;
    if (std::abs(miss) < 1e-6) break;
    (miss > 0 ? high : low) = guess;
    guess = (low + high) / 2;
  }
  return easing_coordinate(handles[1], handles[3], guess);
}

/// A timeline's value at one time.
struct Sample {
  const model::Timeline& timeline;
  KeySpan span;

  [[nodiscard]] double held(const model::Key& key, Index element = 0) const {
    return element < key.size ? timeline.numbers[key.begin + element] : 0;
  }
  [[nodiscard]] double number(Index element = 0) const {
    return mix(held(*span.from, element), held(*span.to, element), span.share);
  }
  [[nodiscard]] Color color() const { return {number(0), number(1), number(2), number(3)}; }
  [[nodiscard]] std::span<const Index> choices() const {
    return std::span(timeline.choices).subspan(span.from->begin, span.from->size);
  }
};

template <class Value>
Value laid_over(const Value& below, const Value& keyed, double weight) {
  return weight >= 1 ? keyed : mix(below, keyed, weight);
}

void blend_deform(Rig& rig, const Sample& sample, double weight) {
  std::vector<double>& offsets = rig.deforms[sample.timeline.object];
  if (!std::exchange(rig.pose.labels[sample.timeline.object].deformed, true)) offsets.clear();
  offsets.resize(std::max(sample.span.from->size, sample.span.to->size));
  // Keys nearly always have the same size, and this far the loop needs no test of it.
  const std::span<const double> from = sample.timeline.numbers_of(*sample.span.from);
  const std::span<const double> to = sample.timeline.numbers_of(*sample.span.to);
  const double share = sample.span.share;
  const std::size_t both = std::min(from.size(), to.size());
  for (std::size_t i = 0; i < both; ++i)
    offsets[i] = laid_over(offsets[i], mix(from[i], to[i], share), weight);
  for (auto i = static_cast<Index>(both); i < offsets.size(); ++i)
    offsets[i] = laid_over(offsets[i], sample.number(i), weight);
}

void blend_rate(Rig& rig, Index slot, double keyed, double weight) {
  const model::Attachment* attachment = rig.attachment(slot);
  const auto* emitter = attachment != nullptr ? std::get_if<model::Emitter>(&attachment->more) : nullptr;
  std::optional<double>& rate = rig.pose.slots[slot].rate;
  rate = mix(rate.value_or(emitter != nullptr ? emitter->rate : 0), keyed, weight);
}

void blend_value(Rig& rig, const Sample& sample, double weight) {
  model::Pose& pose = rig.pose;
  const Index object = sample.timeline.object;
  const std::size_t channel = sample.timeline.channel;
  switch (sample.timeline.target) {
    case model::Target::bone: {
      double& value = pose.bones[object][channel];
      // Between keys a rotation takes the written way; only a partial weight takes the short one.
      const bool short_way = channel == ch_rotation && weight < 1;
      value = short_way ? value + wrap_degrees(sample.number() - value) * weight
                        : laid_over(value, sample.number(), weight);
      return;
    }
    case model::Target::color:
      pose.slots[object].color = laid_over(pose.slots[object].color, sample.color(), weight);
      return;
    case model::Target::dark:
      pose.slots[object].dark =
          laid_over(pose.slots[object].dark.value_or(Color{0, 0, 0, 1}), sample.color(), weight);
      return;
    case model::Target::constraint:
      pose.constraints[object][channel] = mix(pose.constraints[object][channel], sample.number(), weight);
      return;
    case model::Target::rate:
      return blend_rate(rig, object, sample.number(), weight);
    default:
      return blend_deform(rig, sample, weight);
  }
}

void switch_value(model::Pose& pose, const Sample& sample) {
  const Index object = sample.timeline.object;
  switch (sample.timeline.target) {
    case model::Target::inherit:
      pose.bones[object].inherit = static_cast<Inherit>(sample.choices()[0]);
      return;
    case model::Target::attachment:
      pose.slots[object].label = sample.choices()[0];
      return;
    case model::Target::constraint_switch:
      pose.constraints[object][sample.timeline.channel] = sample.held(*sample.span.from);
      return;
    case model::Target::emitting:
      pose.slots[object].emitting = sample.held(*sample.span.from) != 0;
      return;
    case model::Target::frame:
      pose.labels[object].frame = sample.number();
      return;
    default:
      std::copy_n(sample.choices().begin(), pose.draw_order.size(), pose.draw_order.begin());
  }
}

}  // namespace

KeySpan locate(const model::Timeline& timeline, double time) {
  const model::Key* from = &timeline.keys.front();
  const model::Key* to = &timeline.keys.back();
  if (time <= from->time) return {from, from, 0};
  if (time >= to->time) return {to, to, 0};
  // Not std::upper_bound, because a document's keys need not be in order.
  while (to - from > 1) {
    const model::Key* middle = from + (to - from) / 2;
    (middle->time <= time ? from : to) = middle;
  }
  if (from->curve == model::Curve::stepped) return {from, from, 0};
  const double progress = (time - from->time) / or_one(to->time - from->time);
  return {from, to, from->curve == model::Curve::linear ? progress : ease(from->handles, progress)};
}

void apply_timeline(Rig& rig, const model::Timeline& timeline, double time, double weight) {
  if (timeline.blends()) {
    if (weight > 0) blend_value(rig, {timeline, locate(timeline, time)}, weight);
  } else if (weight >= 0.5) {
    switch_value(rig.pose, {timeline, locate(timeline, time)});
  }
}

double weight_of(const model::Document& doc, const Layering& layering, const model::Timeline& timeline) {
  if (!layering.fading_out || !timeline.blends()) return layering.weight;
  for (const Index successor : layering.successors) {
    if (successor == none) continue;
    const std::vector<std::uint64_t>& keyed = doc.animations[successor].properties;
    if (std::binary_search(keyed.begin(), keyed.end(), timeline.property())) return layering.weight;
  }
  return layering.weight_alone;
}

[[gnu::flatten]] void apply_animation(Rig& rig, const Layering& layering) {
  if (layering.animation == none || !(layering.weight > 0)) return;
  rig.layerings.push_back(layering);
  if (layering.weight >= 0.5 || !rig.pose.animation_time) rig.pose.animation_time = layering.time;
  for (const model::Timeline& timeline : rig.doc.animations[layering.animation].timelines) {
    apply_timeline(rig, timeline, layering.time, weight_of(rig.doc, layering, timeline));
  }
}

}  // namespace rigproof::openbone
