#pragma once

#include <optional>
#include <vector>

#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

/// The numbers of the wrong thing on both sides, in one frame. Empty where a side lacks the thing.
struct Sample {
  std::size_t frame = 0;
  std::vector<double> expected;
  std::vector<double> actual;
};

/// What was seen of a wrong thing around its first wrong frame.
struct Evidence {
  /// In order. One of them is at the origin's frame.
  std::vector<Sample> samples;
  /// For a bone, its parent's expected matrix in the origin's frame.
  std::optional<Matrix> parent;
  /// The highest usage of the finding's channel in the whole scenario. Infinite if more than numbers differ.
  double peak_usage = 0;
};

/// The thing that is wrong in `origin`, as numbers, in any frame. For the list of slots, a digest of it.
std::vector<double> numbers_of(const Difference& origin, const trace::Frame& frame);

/// Sets the finding's pattern and note. Events have their own rules, in event_findings.
void classify(Finding& finding, const Evidence& evidence, const Witness* witness);

/// "2 frames late", "1 frame early".
std::string describe_lag(int frames);

}  // namespace rigproof::diff
