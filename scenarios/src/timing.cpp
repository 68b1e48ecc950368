#include "timing.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "scenarios/derive.h"

namespace rigproof::scenarios {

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

double distance_from_keys(const AnimationEntry& animation, double time) {
  time = std::fmod(time, animation.duration);
  if (time < 0) time += animation.duration;
  const auto next = std::upper_bound(animation.keys.begin(), animation.keys.end() - 1, time);
  return std::min(*next - time, time - (next == animation.keys.begin() ? 0 : *(next - 1)));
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
