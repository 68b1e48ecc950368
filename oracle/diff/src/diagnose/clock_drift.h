#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "diff/examination.h"
#include "diff/frame_comparer.h"

namespace rigproof::diff {

/// Finds the channels in which all that is wrong, in every frame, is what a drifting float32 clock gives.
class ClockDrift {
 public:
  /// Takes each frame. `witness`, which may be null, has just played it. Returns
  /// the channels that had only drifted until this frame, and now show something else.
  std::vector<std::string> add(const FramePair& pair, const FrameResult& result, const Witness* witness);
  /// Makes those channels' findings `clock`, and puts them last, so that they hide no bug. `last_frame` is
  /// the scenario's.
  void claim(std::vector<Finding>& findings, std::size_t last_frame) const;

 private:
  bool explains_value(const Difference& difference, const FramePair& pair, const DriftedFrames& ours);
  bool explains_events(const FramePair& pair, const DriftedFrames& ours);

  /// The channels with a difference that drift does not account for.
  std::set<std::string> refuted_;
  /// Those in which a value was off by a part of what drift allows. One that has jumped may only be on a key.
  std::set<std::string> drifting_;
  /// By label, the events that have come early, or, below 0, are still to come.
  std::map<std::string, int> events_ahead_;
  std::size_t last_wrong_events_ = 0;
};

}  // namespace rigproof::diff
