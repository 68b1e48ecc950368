#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/names.h"

namespace rigproof::openbone::model {

enum class Curve : std::uint8_t { linear, stepped, bezier };

struct Key {
  double time = 0;
  /// For the span up to the next key.
  Curve curve = Curve::linear;
  /// x1, y1, x2, y2.
  std::array<double, 4> handles{};
  /// Its value: a run of the timeline's numbers, or of its choices.
  Index begin = 0;
  Index size = 0;
};

/// What a timeline keys. Those up to `deform` blend; the others switch.
enum class Target : std::uint8_t {
  bone,
  color,
  dark,
  constraint,
  rate,
  deform,
  inherit,
  attachment,
  constraint_switch,
  emitting,
  frame,
  draw_order,
};

struct Timeline {
  Target target = Target::bone;
  /// A bone, slot or constraint; for `deform` and `frame`, a label.
  Index object = 0;
  /// A bone's Channel, or a place in ConstraintValues.
  std::uint8_t channel = 0;
  /// Never empty.
  std::vector<Key> keys;
  std::vector<double> numbers;
  /// The values of `inherit`, `attachment` (labels) and `draw_order` (every slot).
  std::vector<Index> choices;

  [[nodiscard]] bool blends() const { return target <= Target::deform; }
  /// Equal for timelines that key the same thing.
  [[nodiscard]] std::uint64_t property() const {
    return std::uint64_t{object} << 16 | static_cast<std::uint64_t>(target) << 8 | channel;
  }
  [[nodiscard]] std::span<const double> numbers_of(const Key& key) const {
    return std::span(numbers).subspan(key.begin, key.size);
  }
};

struct Payload {
  double int_value = 0;
  double float_value = 0;
  std::string string_value;
};

struct EventType {
  Payload payload;
  /// As written, for scripts to read, and the sound that it means.
  std::string audio;
  Index sound = none;
  std::optional<double> volume;
  std::string audio_source;
};

struct EventKey {
  double time = 0;
  Index event = none;
  double int_value = 0;
  double float_value = 0;
  /// Unset where it is the event's own.
  std::optional<std::string> string_value;
};

struct AudioKey {
  double time = 0;
  Index sound = none;
  double volume = 1;
  std::optional<double> rate;
  std::optional<bool> loop;
};

struct Animation {
  double duration = 0;
  std::vector<Timeline> timelines;
  /// Of all its timelines, sorted.
  std::vector<std::uint64_t> properties;
  std::vector<double> key_times;
  std::vector<EventKey> events;
  std::vector<AudioKey> audio;
  std::string audio_source;
  /// About how many steps it takes to apply.
  double work = 0;
};

struct Sound {
  std::string id;
  std::string file;
  std::string bus;
  double volume = 1;
  double rate = 1;
  bool loop = false;
  double fade_in = 0;
  double fade_out = 0;
  double duration = 0;
};

}  // namespace rigproof::openbone::model
