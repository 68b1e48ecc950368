#pragma once

#include <functional>
#include <optional>

#include "diff/examination.h"
#include "diff/tolerance.h"
#include "diff/verdict.h"
#include "diff/witness.h"
#include "trace/source.h"

namespace rigproof::run {

class PictureJudge;

/// What to compare, and by which rules.
struct Match {
  trace::FrameSource& expected;
  trace::FrameSource& actual;
  diff::Tolerance tolerance;
  trace::Fields required;
  /// Groups, and `events:TYPE`.
  trace::Fields ignored;
  /// For messages: "the port", "our runtime".
  std::string actual_name;
  /// How many frames the scenario yields, where it is known.
  std::optional<std::size_t> frames;
  trace::Fields cumulative_groups;
  /// Called once for each frame of the actual side. Returns our runtime at that frame, or null.
  std::function<const diff::Witness*()> witness;
  /// Storage to use again, or null.
  diff::RecentFrames* recent = nullptr;
  /// Set to compare the group `pixels`, which is then not among `required`.
  PictureJudge* pictures = nullptr;
};

/// Reads both sides frame by frame, and fills in the verdict. The status is `pass` only if both traces were
/// whole and every compared group agreed; any fault of the expected side makes it `error`. It is `skipped` if
/// the compared groups held nothing.
void run_lockstep(const Match& match, diff::ScenarioVerdict& verdict);

}  // namespace rigproof::run
