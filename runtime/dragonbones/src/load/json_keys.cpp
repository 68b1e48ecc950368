#include "load/json_keys.h"

#include <algorithm>

namespace rigproof::dragonbones::load {
namespace {

using model::Channel;
using model::Easing;

void read_easing(FileLoad& file, const Fields& source, double frames, model::Key& key) {
  constexpr double no_tween = -2;
  if (frames > 0 && source.has("curve")) return sample_curve(file, source, frames, key);
  const double amount = frames > 0 ? source.number("tweenEasing", no_tween) : no_tween;
  key.easing = amount == no_tween ? Easing::hold
               : amount == 0      ? Easing::linear
               : amount < 0       ? Easing::quad_in
               : amount <= 1      ? Easing::quad_out
                                  : Easing::sine_in_out;
  file.packing.key_words.push_back(static_cast<std::int16_t>(key.easing));
  if (key.easing == Easing::hold || key.easing == Easing::linear) return;
  key.strength = to_int16(round_half_up(std::abs(amount) * 100 - (amount > 1 ? 100 : 0)));
  file.packing.key_words.push_back(key.strength);
}

/// Adds the keys that start within the animation. It calls `ease` with each key, its index and its length in
/// frames, and then `fill`.
template <class Ease, class Fill>
model::Track place_keys(const ArmatureLoad& load, const Fields& where, std::span<const double> durations,
                        const TrackShape& shape, const Ease& ease, const Fill& fill) {
  model::Model& model = load.file.model;
  model::Track track{.channel = shape.channel,
                     .first_key = static_cast<Index>(model.keys.size()),
                     .first_value = static_cast<Index>(model.values.size()),
                     .width = shape.width};
  // Quirk: a key lasts at least one frame, so one of length 0 delays all that follow.
  const auto delay_after = [&](std::size_t key) {
    return durations[key] > 1 ? std::ceil(durations[key]) : 1;
  };
  std::size_t shown = 0;
  for (double start = 0; shown < durations.size() && start <= shape.frames;) start += delay_after(shown++);
  // Keys past the end never show, but one stands in for them: the key before it is not the last, and holds.
  const bool overhangs = shown < durations.size();
  track.key_count = static_cast<Index>(shown + overhangs);
  load.file.spend(std::size_t{track.key_count} * (shape.width + 8), where);
  model.values.resize(model.values.size() + std::size_t{track.key_count} * shape.width);

  double start = 0;
  for (std::size_t i = 0; i < shown; start += delay_after(i++)) {
    model::Key& key = model.keys.emplace_back();
    key.frame = key.shown_from = static_cast<std::int32_t>(start);
    load.file.packing.key_words.push_back(to_int16(key.frame));
    const double last_length = durations.size() == 1 ? 0 : shape.frames - key.frame;
    // A curve's samples may move the values.
    ease(key, i, i + 1 == durations.size() ? last_length : durations[i]);
    fill(KeyDraft{i, key, {model.values.data() + track.first_value + i * shape.width, shape.width}});
  }
  if (overhangs) model.keys.emplace_back().shown_from = INT32_MAX;
  return track;
}

/// The reference keeps in 16 bits where a track's floats start within its animation. Returns how far before
/// them it reads.
std::size_t wrap_offset(FileLoad& file, model::Track& track, std::size_t count) {
  std::vector<float>& stored = file.packing.animation_floats;
  const std::size_t offset = stored.size();
  const std::size_t wrapped = offset % 65536;
  float* values = file.model.values.data() + track.first_value;
  stored.insert(stored.end(), values, values + count);
  if (wrapped == offset) return 0;
  track.flaws.add(Defect::wrapped_offset);
  if (!file.model.defects.has(Defect::wrapped_offset)) return 0;
  std::copy_n(stored.data() + wrapped, count, values);
  return offset - wrapped;
}

void note_packing(const ArmatureLoad& load, model::Track& track) {
  Packing& packing = load.file.packing;
  const bool overhangs = load.file.model.keys_of(track).back().shown_from == INT32_MAX;
  const bool integers = !is_stored_as_floats(track.channel);
  std::size_t& stored = integers ? packing.integers : packing.floats;
  const auto count =
      std::size_t{track.key_count - overhangs} * (track.channel == Channel::tint ? 1 : track.width);
  stored += count;
  const std::size_t lag = integers ? 0 : wrap_offset(load.file, track, count);
  if (overhangs) packing.overhangs.push_back({track, integers, stored - lag});
  if (track.channel == Channel::deform || track.channel == Channel::surface) packing.integers += 5;
}

}  // namespace

model::Track read_keys(const ArmatureLoad& load, const Fields& timeline, std::string_view list,
                       const TrackShape& shape,
                       const std::function<void(const Fields&, const KeyDraft&)>& fill) {
  std::vector<json::View>& sources = load.file.scratch.sources;
  timeline.items(list, sources);
  if (sources.empty()) return {};
  std::vector<double>& durations = load.file.scratch.durations;
  durations.clear();
  for (const json::View& source : sources) durations.push_back(timeline.wrap(source).number("duration", 1));

  const auto ease = [&](model::Key& key, std::size_t index, double frames) {
    if (can_ease(shape.channel)) read_easing(load.file, timeline.wrap(sources[index]), frames, key);
  };
  model::Track track = place_keys(load, timeline, durations, shape, ease, [&](const KeyDraft& draft) {
    fill(timeline.wrap(sources[draft.index]), draft);
  });
  if (can_ease(shape.channel)) note_packing(load, track);
  // Quirk: both are kept as unsigned hundredths.
  const auto hundredths = [&](std::string_view key, double fallback) {
    return static_cast<std::uint16_t>(to_int16(round_half_up(timeline.number(key, fallback) * 100)));
  };
  if (timeline.has("timelineConfig")) note_timeline_config(timeline, list);
  set_pace(track, hundredths("scale", 1), hundredths("offset", 0));
  return track;
}

model::Track lay_out_cues(const ArmatureLoad& load, const Fields& animation,
                          std::span<const double> durations, double frames,
                          const std::function<void(const KeyDraft&)>& fill) {
  return place_keys(
      load, animation, durations, {Channel::cues, 2, frames}, [](const auto&...) {}, fill);
}

void settle_overhangs(FileLoad& file) {
  model::Model& model = file.model;
  const std::size_t padded_integers = (file.packing.integers + 1) / 2 * 2;
  for (const auto& [track, integers, position] : file.packing.overhangs) {
    model::Key& last_shown = model.keys[track.first_key + track.key_count - 2];
    float* missing = model.values.data() + track.first_value + std::size_t{track.key_count - 1} * track.width;
    for (Index i = 0; i < track.width && last_shown.easing != Easing::hold; ++i) {
      // The reference takes whatever follows in its storage, times 0. Past the end, that is not a number.
      const std::size_t read_at = position + (track.channel == Channel::tint ? 0 : i);
      if (read_at < (integers ? padded_integers : file.packing.floats)) continue;
      last_shown.flaws.add(Defect::keys_past_end);
      if (model.defects.has(Defect::keys_past_end)) missing[i] = std::numeric_limits<float>::quiet_NaN();
    }
  }
}

}  // namespace rigproof::dragonbones::load
