#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "diff/inspection.h"
#include "diff/switches.h"
#include "trace/frame.h"

namespace rigproof::diff {

/// One thing that our runtime can leave out or change, to see whether it then gives a port's value.
struct Experiment {
  std::string feature;
  /// What it shows if it does, as a sentence.
  std::string outcome;
  /// It takes slots away, so it may explain a missing one whatever the suspects.
  bool hides_slots = false;
};

/// A change to a scenario that tests a guess about a divergence.
struct Variation {
  /// Moves the time of the last frame by this many times float32's rounding error, roughly.
  double nudge = 0;
  /// The switches to set otherwise than on the expected side.
  Switches toggled;
  /// An index into the witness's experiments.
  std::optional<std::size_t> experiment;
};

struct SwitchMet {
  std::string name;
  bool is_choice = false;
  /// On the expected side.
  bool is_flipped = false;
};

/// One frame with the expected side's switches, by a true clock and by two that have drifted as far as a
/// float32 clock may have.
struct DriftedFrames {
  const trace::Frame* behind;
  const trace::Frame* on_time;
  const trace::Frame* ahead;
};

/// Our own runtime playing the scenario that is being judged. It explains, and tells what a thing is
/// computed from. Its numbers never decide a verdict.
class Witness {
 public:
  virtual ~Witness() = default;

  /// The latest frame.
  [[nodiscard]] virtual const trace::Frame& frame() const = 0;
  [[nodiscard]] virtual Inspection inspect(const Subject& subject) const = 0;
  /// Whether `inspect` can tell what such a subject is computed from.
  [[nodiscard]] virtual bool knows_inputs(std::string_view /*kind*/, std::string_view /*name*/) const {
    return true;
  }
  /// The defects and choices whose conditions have arisen so far.
  [[nodiscard]] virtual std::vector<SwitchMet> switches_met() const = 0;
  [[nodiscard]] virtual std::vector<Experiment> experiments() const { return {}; }
  /// Plays the scenario anew, up to and including `frame`. Null if that fails, or if the experiment changes
  /// nothing.
  [[nodiscard]] virtual std::unique_ptr<Witness> replay(std::size_t frame,
                                                        const Variation& variation) const = 0;
  /// Plays the next frame for its own sake. Returns false if it cannot, and from then on.
  virtual bool follow() { return false; }
  /// Of the latest frame, until the next. Nothing if a float32 clock is still exact there.
  [[nodiscard]] virtual std::optional<DriftedFrames> drifted() const { return std::nullopt; }
};

}  // namespace rigproof::diff
