#pragma once

#include <array>
#include <memory>

#include "diff/tolerance.h"
#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

struct FramePair {
  trace::Frame expected;
  trace::Frame actual;
};

/// Room for the latest frames. Using it for one examination after another spares allocating them anew.
using RecentFrames = std::array<FramePair, 9>;

/// Compares the frames of one scenario as they stream, and diagnoses what differs. Its memory does not
/// grow with the number of frames.
class Examination {
 public:
  /// It empties `recent`, which outlives it. Without one, it has its own.
  Examination(const Tolerance& tolerance, const trace::Fields& compared, RecentFrames* recent = nullptr);
  ~Examination();

  /// Where to put the next two frames.
  FramePair& next_pair();
  /// Compares them. `witness`, which may be null, has just played the same frame.
  void examine(const Witness* witness);

  /// Fills in the tally, the findings and the replay. There is a finding if anything differed.
  void conclude(ScenarioVerdict& verdict, const Witness* witness);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace rigproof::diff
