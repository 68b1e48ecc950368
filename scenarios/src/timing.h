#pragma once

#include <functional>

#include "scenarios/catalog.h"

// What both suites need to place their frames.
namespace rigproof::scenarios {

/// No sum of steps equals this, so the end of a fade is never on a frame.
inline constexpr double fade_seconds = 0.3;
/// Seconds between a frame and a key that no clock's rounding bridges.
inline constexpr double enough_clearance = 2e-4;

/// The animation with a length that can be played and its keys in order, ending with its length.
AnimationEntry tidied(AnimationEntry animation);

/// `count` frames, `step` apart, of which the first lasts `start`.
struct Frames {
  double start = 0;
  double step = 0;
  std::size_t count = 0;
};

/// How near they come to a key or a loop's end of a tidied animation that stands at `time` before them.
double clearance(const AnimationEntry& animation, Frames frames, double time = 0, double speed = 1);
/// A length for the first frame that keeps all frames off the keys, where rounding would decide which key
/// applies: `least`, or a few `spacing` more.
double clear_start(double least, double spacing, const std::function<double(double)>& clearance_at);

/// The most frames that the budget allows one pass of an animation of this rig.
std::size_t frames_per_pass(const RigEntry& rig);

/// How many more digits a binary number takes in the format's unit than in seconds: 7 in milliseconds, since
/// 1000 is 125 times a power of two.
int digits_lost_to(unsigned units_per_second);

}  // namespace rigproof::scenarios
