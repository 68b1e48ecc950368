#include "timing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "scenarios/derive.h"

namespace rigproof::scenarios {
namespace {

double distance_from_keys(const AnimationEntry& animation, double time) {
  time = std::fmod(time, animation.duration);
  if (time < 0) time += animation.duration;
  const auto next = std::upper_bound(animation.keys.begin(), animation.keys.end() - 1, time);
  return std::min(*next - time, time - (next == animation.keys.begin() ? 0 : *(next - 1)));
}

}  // namespace

AnimationEntry tidied(AnimationEntry animation) {
  constexpr double longest = 1e9;
  animation.duration = animation.duration > 0 ? std::min(animation.duration, longest) : 0;
  auto& keys = animation.keys;
  std::erase_if(keys, [&](double key) { return !(key > 0 && key < animation.duration); });
  keys.push_back(animation.duration);
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return animation;
}

double clearance(const AnimationEntry& animation, Frames frames, double time, double speed) {
  double least = std::numeric_limits<double>::infinity();
  for (std::size_t frame = 0; frame < frames.count && animation.duration > 0; ++frame) {
    const double played = speed * (frames.start + static_cast<double>(frame) * frames.step);
    least = std::min(least, distance_from_keys(animation, time + played));
  }
  return least;
}

double clear_start(double least, double spacing, const std::function<double(double)>& clearance_at) {
  constexpr int max_tries = 16;
  double best = least;
  double widest = 0;
  for (int tries = 0; tries < max_tries && widest < enough_clearance; ++tries) {
    const double start = least + tries * spacing;
    const double found = clearance_at(start);
    if (found > widest) best = start;
    widest = std::max(widest, found);
  }
  return best;
}

std::size_t frames_per_pass(const RigEntry& rig) {
  // Once, twice, and the boundaries.
  constexpr double passes = 4;
  const double values_per_frame =
      static_cast<double>(rig.values_per_frame) * static_cast<double>(rig.animations.size());
  const double affordable = max_values_per_rig / std::max(1.0, passes * values_per_frame);
  return std::clamp(static_cast<std::size_t>(affordable), min_frames_per_pass, max_frames_per_pass);
}

int digits_lost_to(unsigned units_per_second) {
  const unsigned odd_part = units_per_second >> std::countr_zero(units_per_second);
  return static_cast<int>(std::bit_width(odd_part - 1));
}

}  // namespace rigproof::scenarios
