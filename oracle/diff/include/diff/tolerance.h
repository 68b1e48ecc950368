#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rigproof::diff {

/// A number may be off by max(absolute, relative * |expected|).
struct Bound {
  double absolute = 0;
  double relative = 0;
};

/// Another bound for the vertices of slots whose detail `key` is the string `value`.
struct SlotBound {
  std::string key;
  std::string value;
  Bound position;
};

/// Another bound for the numbers under one key, in details and further groups.
struct KeyBound {
  std::string key;
  Bound bound;
};

/// How far each kind of number may be off. Names, order, indices and the sequence of events are always exact.
struct Tolerance {
  std::string name;
  /// a, b, c and d of a matrix.
  Bound linear;
  Bound position;
  Bound color;
  Bound uv;
  /// Times, user data and all else.
  Bound other;
  /// A position may also be off by this share of the largest coordinate that it is computed from.
  double position_per_extent = 0;
  /// A bone or slot may also be off by how far it moves in this share of the time that has passed.
  double clock_error = 0;
  std::vector<SlotBound> slot_bounds;
  std::vector<KeyBound> key_bounds;

  /// `exact`, `double`, `float32`, or an absolute epsilon. Throws Error on anything else.
  static Tolerance parse(std::string_view text);
};

}  // namespace rigproof::diff
