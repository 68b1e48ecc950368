#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace rigproof::scenarios {

enum class FieldType : std::uint8_t {
  boolean,
  number,
  /// A number, 0 or more.
  seconds,
  /// A whole number that fits 32 bits.
  integer,
  /// As `integer`, 0 or more.
  count,
  string,
  string_or_null,
  /// The name of one of the rig's animations.
  animation,
  strings,
  /// Strings that lead to a nested rig, whose animations the catalog does not know.
  rig_path,
  numbers,
  /// Only `true`, for a verb that takes no argument.
  yes,
  /// A rig of this file or another: see donor.h. As a verb's argument it lends its animations, so that the
  /// catalog no longer knows those of the rig.
  donor,
  /// Any JSON. The format checks it when the step is applied.
  any,
};

struct FieldRule {
  std::string_view key;
  FieldType type;
  bool required = false;
};

/// What one kind of step may hold. The reader checks each step against its format's rules, so players need
/// no checks of type. Where a step has the keys of two verbs, the rule that allows all its keys applies.
struct StepRule {
  FieldRule verb;
  std::vector<FieldRule> options;
};

}  // namespace rigproof::scenarios
