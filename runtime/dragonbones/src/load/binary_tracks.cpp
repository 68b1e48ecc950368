#include <fmt/core.h>

#include <algorithm>

#include "load/json_keys.h"

namespace rigproof::dragonbones::load {
namespace {

using model::Channel;
using model::Easing;

/// The fields of an entry in the array of timelines. The places of its keys follow.
enum TrackField : std::uint8_t {
  stretch_field,
  shift_field,
  count_field,
  layout_field,
  values_field,
  keys_field
};

class BinaryTrackReader {
 public:
  BinaryTrackReader(ArmatureLoad& load, const Fields& source, AnimationLoad& target)
      : load_(load), model_(load.file.model), blocks_(*load.file.blocks), source_(source), target_(target) {
    const std::vector<double> starts = source.numbers("offset");
    if (starts.size() < 3 || *std::min_element(starts.begin(), starts.end()) < 0) {
      source.fail("offset", "expected \"offset\" to say where the animation starts in three arrays");
    }
    integers_ = static_cast<std::size_t>(starts[0]);
    floats_ = static_cast<std::size_t>(starts[1]);
    keys_ = static_cast<std::size_t>(starts[2]);
  }

  void read() {
    if (source_.has("action")) target_.animation.cues = track(Channel::cues, source_.number("action", -1));
    if (source_.has("zOrder"))
      target_.animation.z_order = track(Channel::z_order, source_.number("zOrder", -1));
    for (const std::string_view group : {"bone", "slot", "constraint"}) {
      if (const auto lists = source_.object(group)) read_group(*lists);
    }
    for (const Fields& timeline : source_.objects("timeline")) {
      const double at = timeline.number("offset", 0);
      const auto channel = Channel(timeline.integer("type", 0, 0, 255));
      if (at < 0) continue;
      if (channel <= Channel::transform) {
        note_unknown_channel(timeline, static_cast<int>(channel));
        continue;
      }
      model::Track numbered = track(channel, at);
      numbered.position = timeline.number("x", 0);
      target_.add(load_, numbered, timeline.text("name"));
    }
  }

 private:
  /// Under each name, pairs of a channel and a place in the array of timelines.
  void read_group(const Fields& lists) {
    std::vector<double> pairs;
    for (const json::ViewMember member : lists.view().members()) {
      TrackTarget named{std::string(member.key)};
      pairs.clear();
      if (!member.value.append_numbers(pairs)) member.value.fail("expected a list of numbers");
      for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
        if (pairs[i] < static_cast<int>(Channel::transform) || pairs[i] > 255) {
          note_unknown_channel(source_, to_int16(pairs[i]));
          continue;
        }
        target_.add(load_, track(Channel(static_cast<int>(pairs[i])), pairs[i + 1]), named);
      }
    }
  }

  [[nodiscard]] std::optional<Index> width_of(Channel channel, std::size_t at) const {
    switch (channel) {
      case Channel::display:
      case Channel::z_index:
      case Channel::slot_alpha:
      case Channel::bone_alpha:
      case Channel::progress:
      case Channel::weight:
        return 1;
      case Channel::cues:
      case Channel::translate:
      case Channel::rotate:
      case Channel::scale:
      case Channel::ik:
      case Channel::parameter:
        return 2;
      case Channel::transform:
        return 6;
      case Channel::tint:
        return 8;
      case Channel::z_order:
        return static_cast<Index>(load_.armature.slots.size() + 1);
      case Channel::deform:
      case Channel::surface:
        return blocks_.key_integers.count(deform_layout(at) + 1);
    }
    return std::nullopt;
  }

  /// Five integers: the geometry, the width, the size and start of the run that varies, the other numbers.
  [[nodiscard]] std::size_t deform_layout(std::size_t at) const {
    return integers_ + blocks_.tracks.uint16(at + layout_field);
  }

  model::Track track(Channel channel, double place) {
    if (place < 0 || place > INT32_MAX)
      source_.view().fail(fmt::format("a timeline is said to be at {}", place));
    const auto at = static_cast<std::size_t>(place);
    const auto width = width_of(channel, at);
    if (!width) {
      note_unknown_channel(source_, static_cast<int>(channel));
      return {};
    }
    model::Track result{.channel = channel,
                        .first_key = static_cast<Index>(model_.keys.size()),
                        .key_count = blocks_.tracks.uint16(at + count_field),
                        .first_value = static_cast<Index>(model_.values.size()),
                        .width = *width};
    set_pace(result, blocks_.tracks.uint16(at + stretch_field), blocks_.tracks.uint16(at + shift_field));
    if (channel == Channel::deform) {
      const auto found = load_.geometry_at_offset.find(blocks_.key_integers.uint16(deform_layout(at)));
      if (found == load_.geometry_at_offset.end()) return {};
      result.geometry = found->second;
    }
    load_.file.spend(std::size_t{result.key_count} * (result.width + 8), source_);
    model_.values.resize(result.first_value + std::size_t{result.key_count} * result.width);
    for (Index i = 0; i < result.key_count; ++i) read_values(result, at, i);
    const bool eases = result.key_count > 1 && can_ease(channel);
    std::int32_t shown_from = 0;
    for (Index i = 0; i < result.key_count; ++i) {
      const std::size_t word = key_place(at, i);
      model::Key& key = model_.keys.emplace_back();
      key.frame = blocks_.keys.int16(word);
      if (i > 0) key.shown_from = shown_from = std::max(key.frame, shown_from + 1);
      if (eases) read_easing(word, key);
    }
    return result;
  }

  [[nodiscard]] std::size_t key_place(std::size_t at, Index key) const {
    return keys_ + blocks_.tracks.uint16(at + keys_field + key);
  }

  void read_easing(std::size_t word, model::Key& key) {
    const Block& words = blocks_.keys;
    const int code = words.int16(word + 1);
    const bool is_known = code >= 0 && code <= static_cast<int>(Easing::sine_in_out);
    if (!is_known) source_.unread("offset", fmt::format("a tween of type {}", code));
    key.easing = is_known ? Easing(code) : Easing::linear;
    if (key.easing == Easing::hold || key.easing == Easing::linear) return;
    if (key.easing != Easing::curve) {
      key.strength = words.int16(word + 2);
      return;
    }
    // A negative count marks samples that include both ends.
    const int signed_count = words.int16(word + 2);
    const std::size_t count = std::abs(signed_count);
    const std::size_t first = word + 3;
    if (signed_count == 0 || signed_count == -1) words.fail((word + 2) * 2, "a curve has too few samples");
    load_.file.spend(count * 2 + 2, source_);
    key.first_sample = static_cast<Index>(model_.values.size());
    if (signed_count > 0) model_.values.push_back(0);
    for (std::size_t i = 0; i < count; ++i) model_.values.push_back(words.int16(first + i));
    if (signed_count > 0) model_.values.push_back(10000);
    key.sample_count = static_cast<Index>(model_.values.size() - key.first_sample);
    if (signed_count > 0) return;
    std::vector<float> before(count + 1, std::numeric_limits<float>::quiet_NaN());
    for (std::size_t back = 0; back <= std::min(count, first); ++back)
      before[count - back] = words.int16(first - back);
    misread_curve(model_, before, key);
  }

  void read_values(const model::Track& track, std::size_t at, Index key) {
    const std::size_t width = track.width;
    const std::span<float> values(model_.values.data() + track.first_value + key * width, width);
    const std::size_t word = key_place(at, key) + 1;
    const std::size_t first = blocks_.tracks.uint16(at + values_field);
    const auto read_integers = [&](const Block& block, std::size_t from) {
      for (float& value : values) value = block.int16(from++);
    };
    switch (track.channel) {
      case Channel::cues:
        return read_cue(word, values);
      case Channel::display:
        return read_integers(blocks_.keys, word);
      case Channel::z_order:
        if (blocks_.keys.int16(word) > 0) read_integers(blocks_.keys, word);
        return;
      case Channel::tint:
        return read_integers(blocks_.colors, blocks_.key_integers.uint16(integers_ + first + key));
      case Channel::deform:
      case Channel::surface:
        return read_deform(deform_layout(at), floats_ + first, key, values);
      default:
        std::size_t from = first + key * width;
        if (!is_stored_as_floats(track.channel)) return read_integers(blocks_.key_integers, integers_ + from);
        for (float& value : values) value = blocks_.key_floats.float32(floats_ + from++);
    }
  }

  void read_cue(std::size_t word, std::span<float> values) {
    std::vector<Index>& actions = target_.animation.cue_actions;
    const std::size_t count = blocks_.keys.count(word);
    load_.file.spend(count * 2, source_);
    values[0] = static_cast<float>(actions.size());
    values[1] = static_cast<float>(count);
    for (std::size_t i = word + 1; i <= word + count; ++i) {
      actions.push_back(blocks_.keys.count(i));
      if (actions.back() >= load_.armature.actions.size()) {
        blocks_.keys.fail(i * 2, fmt::format("a key names action {}, but there are {}", actions.back(),
                                             load_.armature.actions.size()));
      }
    }
  }

  void read_deform(std::size_t layout, std::size_t first, Index key, std::span<float> values) const {
    const std::size_t run = blocks_.key_integers.count(layout + 2);
    const std::size_t run_start = blocks_.key_integers.count(layout + 3);
    const std::size_t constants = floats_ + blocks_.key_integers.uint16(layout + 4);
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t place = i < run_start         ? constants + i
                                : i < run_start + run ? first + key * run + i - run_start
                                                      : constants + i - run;
      values[i] = blocks_.key_floats.float32(place);
    }
  }

  ArmatureLoad& load_;
  model::Model& model_;
  const Blocks& blocks_;
  const Fields& source_;
  AnimationLoad& target_;
  std::size_t integers_ = 0;
  std::size_t floats_ = 0;
  std::size_t keys_ = 0;
};

}  // namespace

void read_binary_tracks(ArmatureLoad& load, const Fields& source, AnimationLoad& target) {
  BinaryTrackReader(load, source, target).read();
}

}  // namespace rigproof::dragonbones::load
