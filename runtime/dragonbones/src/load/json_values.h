#pragma once

#include <algorithm>

#include "load/json_keys.h"

// From what one key of a JSON file says to the numbers that are kept for it.
namespace rigproof::dragonbones::load {

/// Rounded to 16 bits.
float whole(double value);

/// Makes each key's angle continue from the one before: the short way, or with the turns that it asks for.
class Unwinder {
 public:
  double next(double angle, double turns_after, model::Key& key) {
    if (key.frame != 0 && turns_ == 0) {
      angle = before_ + wrap_angle(angle - before_);
    } else if (key.frame != 0) {
      // Reaching the angle in the asked direction already counts as one turn.
      if (turns_ > 0 ? angle >= before_ : angle <= before_) turns_ += turns_ > 0 ? -1 : 1;
      angle = before_ + angle - before_ + 2 * pi * turns_;
    }
    turns_ = turns_after;
    key.spins = turns_after != 0;
    return before_ = angle;
  }

 private:
  double before_ = 0;
  double turns_ = 0;
};

/// "zOrder" pairs a slot with how far it moves; the other slots fill the gaps in their own order.
void fill_z_order(const Fields& source, std::span<float> order);
void fill_tint(const Fields& source, const KeyDraft& draft);

/// A deform key lists only a run of its numbers, from "offset" on. The others stay as they are.
template <class Number>
void read_offsets(const Fields& source, std::string_view key, std::span<Number> offsets) {
  const std::vector<double> run = source.numbers(key);
  const std::int64_t start = source.integer("offset", 0, INT32_MIN, INT32_MAX);
  const std::int64_t first = std::max<std::int64_t>(start, 0);
  const std::int64_t end = std::min<std::int64_t>(start + std::ssize(run), std::ssize(offsets));
  if (first < end) std::copy_n(run.data() + (first - start), end - first, offsets.data() + first);
}

/// Turns an offset for each vertex into one for each weight, in its bone's space.
void fill_skinned_offsets(const model::Geometry& geometry, const BindPose& pose,
                          const std::vector<double>& offsets, std::span<float> values);

}  // namespace rigproof::dragonbones::load
