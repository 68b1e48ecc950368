#pragma once

#include <vector>

#include "scenarios/catalog.h"
#include "scenarios/scenario.h"
#include "timing.h"

namespace rigproof::scenarios {

/// Writes the steps of a scenario. It follows the clocks of what plays, and bends each stretch of frames a
/// little, so that they keep clear of keys and their sums are exact in float32.
class StepWriter {
 public:
  /// The scenario lasts at most about `seconds`.
  StepWriter(double seconds, unsigned units_per_second);

  void add(json::Object step) { steps_.push_back(Step::of(std::move(step))); }
  /// In place of all else. The tidied animation outlives the writer.
  void play(const AnimationEntry& animation, int times);
  /// Adds to what plays.
  void fade(const AnimationEntry& animation, double seconds, int layer = 0);
  /// To a time just after this one, in the first animation.
  void seek(double seconds);
  /// Tells it of a step that has changed the speed of what plays.
  void note_speed(double factor) { speed_ = factor; }

  /// `frames` frames that are about `step` apart.
  void advance(double step, std::size_t frames = 1);
  /// One frame, just after this time of the first animation, unless that is past.
  void advance_to(double seconds);

  std::vector<Step> finish() { return std::move(steps_); }

 private:
  struct Clock {
    const AnimationEntry* animation;
    double time = 0;
  };

  /// Returns the length of the first frame: theirs, or a few grains more.
  [[nodiscard]] double first_step(Frames frames) const;
  void append(double step, std::size_t frames);

  /// Every time is a multiple of it.
  double grain_;
  double speed_ = 1;
  std::vector<Clock> clocks_;
  std::vector<Step> steps_;
};

}  // namespace rigproof::scenarios
