#pragma once

#include <memory>

#include "diff/tolerance.h"
#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

struct FramePair {
  trace::Frame expected;
  trace::Frame actual;
};

/// Compares the frames of one scenario as they stream, and diagnoses what differs. Its memory does not
/// grow with the number of frames.
class Examination {
 public:
  Examination(const Tolerance& tolerance, const trace::Fields& compared);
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
