#include "step_writer.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rigproof::scenarios {

StepWriter::StepWriter(double seconds, unsigned units_per_second) {
  // Fine enough for 144 frames a second to within 0.2%.
  constexpr int finest = -13;
  const int digits = std::numeric_limits<float>::digits - digits_lost_to(units_per_second);
  grain_ = std::ldexp(1.0, std::max(finest, std::ilogb(std::max(1.0, seconds)) + 1 - digits));
}

void StepWriter::play(const AnimationEntry& animation, int times) {
  add({{"play", animation.name}, {"times", times}});
  clocks_ = {{&animation}};
}

void StepWriter::fade(const AnimationEntry& animation, double seconds, int layer) {
  add({{"fade", animation.name}, {"duration", seconds}, {"times", 0}, {"layer", layer}});
  clocks_.push_back({&animation});
}

void StepWriter::seek(double seconds) {
  Clock& clock = clocks_.front();
  clock.time = std::ceil((seconds + enough_clearance) / grain_) * grain_;
  add({{"seek", clock.time}});
}

void StepWriter::advance(double step, std::size_t frames) {
  // A clock that starts later, in a nested rig or after a fade, is not followed. With an odd number of grains
  // it takes a thousand frames to meet a key.
  step = (2 * std::floor(step / grain_ / 2) + 1) * grain_;
  const double first = first_step({step, step, frames});
  if (first == step) return append(step, frames);
  append(first, 1);
  if (frames > 1) append(step, frames - 1);
}

void StepWriter::advance_to(double seconds) {
  const double way = seconds - clocks_.front().time;
  if (way >= 0) append(first_step({(std::floor(way / grain_) + 1) * grain_, 0, 1}), 1);
}

double StepWriter::first_step(Frames frames) const {
  if (speed_ == 0) return frames.start;
  return clear_start(frames.start, grain_, [&](double start) {
    double least = std::numeric_limits<double>::infinity();
    for (const Clock& clock : clocks_)
      least = std::min(least,
                       clearance(*clock.animation, {start, frames.step, frames.count}, clock.time, speed_));
    return least;
  });
}

void StepWriter::append(double step, std::size_t frames) {
  steps_.push_back(Step::advance(step, frames));
  for (Clock& clock : clocks_) clock.time += speed_ * step * static_cast<double>(frames);
}

}  // namespace rigproof::scenarios
