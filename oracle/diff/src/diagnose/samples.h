#pragma once

#include <span>
#include <vector>

#include "diff/difference.h"
#include "trace/frame.h"

// A thing in a frame as a list of numbers, so that one test of a guess serves every kind of thing.
namespace rigproof::diff {

using Numbers = std::vector<double>;

/// The numbers of the wrong thing on both sides, in one frame. Empty where a side lacks the thing.
struct Sample {
  std::size_t frame = 0;
  Numbers expected;
  Numbers actual;
};

/// A guess explains an error if it leaves less than this share of it.
inline constexpr double residue = 0.05;

/// The thing that is wrong in `origin`, in any frame. For a name or the list of slots, a digest of it.
Numbers numbers_of(const Difference& origin, const trace::Frame& frame);

/// The largest gap between two numbers. It is the largest double if the lists cannot be compared.
double distance(const Numbers& one, const Numbers& other);
/// The largest distance between the two sides, or 1 where the first sample has none that can be measured.
double size_of_error(std::span<const Sample> samples);
bool explains(const Numbers& guess, const Sample& sample);

}  // namespace rigproof::diff
