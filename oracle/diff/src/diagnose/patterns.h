#pragma once

#include <optional>
#include <vector>

#include "diagnose/samples.h"
#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

/// Another thing in the origin's frame, with its expected numbers.
struct Peer {
  Difference thing;
  Numbers numbers;
};

/// What was seen of a wrong thing around its first wrong frame.
struct Evidence {
  /// In order. One of them is at the origin's frame.
  std::vector<Sample> samples;
  /// The expected matrix of the bone that it hangs on, in the origin's frame.
  std::optional<Matrix> parent;
  /// Things of its kind that are right. A guess that makes them wrong is refuted.
  std::vector<Peer> right_peers;
  /// The highest usage of the finding's channel in the whole scenario. Infinite if more than numbers differ.
  double peak_usage = 0;
};

/// Sets the finding's pattern and note, and tests its suspects. Events have their own rules, in
/// event_findings.
void classify(Finding& finding, const Evidence& evidence, const Witness* witness);

/// "2 frames late", "1 frame early".
std::string describe_lag(int frames);

}  // namespace rigproof::diff
