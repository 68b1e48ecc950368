#include "diagnose/patterns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "diagnose/experiments.h"
#include "diagnose/geometry_guesses.h"
#include "diagnose/switch_blame.h"
#include "rigproof/support/wording.h"

namespace rigproof::diff {
namespace {

constexpr double max_noise_usage = 2;
constexpr int max_lag = 8;
constexpr std::size_t frames_to_convince = 3;
/// For how many frames after the origin a switch must go on explaining, and an experiment.
constexpr std::size_t frames_after_switch = 2;
constexpr std::size_t frames_after_experiment = 8;

/// Asks our runtime, played with a change, about one wrong thing.
class Replayer {
 public:
  /// The first of `samples` is the origin's.
  Replayer(const Witness& witness, const Difference& origin, std::span<const Sample> samples)
      : witness_(witness), origin_(origin), samples_(samples) {}

  /// Whether it gives the actual values in the origin's frame and in those after it, and leaves `peers`
  /// alone.
  [[nodiscard]] bool gives_actual(const Variation& variation, std::size_t frames_after,
                                  std::span<const Peer> peers = {}) const {
    const auto replayed = witness_.replay(origin_.frame, variation);
    if (!replayed || !explains(numbers_of(origin_, replayed->frame()), samples_.front())) return false;
    const auto judged = samples_.first(std::min(samples_.size(), frames_after + 1));
    const double allowed = residue * size_of_error(judged);
    for (const Peer& peer : peers) {
      if (distance(numbers_of(peer.thing, replayed->frame()), peer.numbers) > allowed) return false;
    }
    return std::ranges::all_of(judged.subspan(1), [&](const Sample& sample) {
      return follow_to(*replayed, sample.frame) &&
             distance(numbers_of(origin_, replayed->frame()), sample.actual) <= allowed;
    });
  }

  // Two nudges of different size both give the actual value only if the value jumps there. A port that
  // ignores the key looks the same in that frame, but does not catch up in the next.
  [[nodiscard]] bool is_boundary_flip() const {
    const bool recovers = samples_.size() < 2 || distance(samples_[1].expected, samples_[1].actual) <=
                                                     residue * size_of_error(samples_.first(1));
    const auto both_explain = [&](double nudge) {
      return gives_actual({.nudge = nudge}, recovers ? 0 : 1) && gives_actual({.nudge = 2 * nudge}, 0);
    };
    return (both_explain(1) || both_explain(-1)) && !gives_actual({}, 0);
  }

 private:
  const Witness& witness_;
  const Difference& origin_;
  std::span<const Sample> samples_;
};

/// Whether the actual values are the expected ones of `lag` frames earlier, wherever they are clearly wrong.
bool lags_by(int lag, const std::vector<Sample>& samples) {
  double largest = 0;
  for (const Sample& sample : samples) largest = std::max(largest, distance(sample.expected, sample.actual));
  std::size_t explained = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::size_t source = i - static_cast<std::size_t>(lag);
    if (source >= samples.size() || samples[source].frame + lag != samples[i].frame) continue;
    if (distance(samples[source].expected, samples[i].actual) > residue * largest) return false;
    if (explains(samples[source].expected, samples[i])) ++explained;
  }
  return explained >= frames_to_convince;
}

bool stands_still(const std::vector<Sample>& samples, std::size_t origin) {
  const Sample& first = samples[origin];
  double expected_travel = 0;
  double actual_travel = 0;
  for (std::size_t i = origin > 0 ? origin - 1 : 0; i < samples.size(); ++i) {
    expected_travel = std::max(expected_travel, distance(samples[i].expected, first.expected));
    actual_travel = std::max(actual_travel, distance(samples[i].actual, first.actual));
  }
  return samples.size() - origin >= frames_to_convince && expected_travel > 0 && actual_travel == 0;
}

}  // namespace

std::string describe_lag(int frames) {
  return counted(static_cast<std::size_t>(std::abs(frames)), "frame") + (frames > 0 ? " late" : " early");
}

void classify(Finding& finding, const Evidence& evidence, const Witness* witness) {
  const Difference& origin = finding.origin;
  const auto& samples = evidence.samples;
  const auto at_origin =
      std::find_if(samples.begin(), samples.end(), [&](const Sample& s) { return s.frame == origin.frame; });
  const auto position = static_cast<std::size_t>(at_origin - samples.begin());
  const Sample& sample = samples.at(position);
  const auto conclude = [&](Pattern pattern, std::string note) {
    finding.pattern = pattern;
    finding.note = std::move(note);
  };

  if (witness != nullptr) {
    const Replayer replayer(*witness, origin, std::span(samples).subspan(position));
    const auto is_explained = [&](const Variation& variation) {
      return replayer.gives_actual(variation, frames_after_switch);
    };
    if (!witness->switches_met().empty() && !replayer.gives_actual({}, 0) &&
        blame_switches(finding, *witness, is_explained))
      return;
    if (replayer.is_boundary_flip()) {
      return conclude(Pattern::boundary,
                      "the frame is on a key or a loop's end, and the value is that of its other side");
    }
    run_experiments(finding, *witness, [&](const Variation& variation) {
      return replayer.gives_actual(variation, frames_after_experiment, evidence.right_peers);
    });
  }
  if (evidence.peak_usage > max_noise_usage) blame_lost_shape(finding, sample, evidence.parent);
  for (int frames = 1; frames <= max_lag; ++frames) {
    for (const int lag : {frames, -frames}) {
      if (!lags_by(lag, samples)) continue;
      finding.lag = lag;
      return conclude(Pattern::lag, "the right values come " + describe_lag(lag));
    }
  }
  if (origin.subject.part == "missing")
    return conclude(Pattern::missing, "the runtime under test does not have it");
  if (origin.subject.part == "extra") return conclude(Pattern::logic, "the reference does not have it");
  if (evidence.peak_usage <= max_noise_usage) {
    return conclude(Pattern::noise,
                    fmt::format("the error never exceeds {:.2f} times the tolerance", evidence.peak_usage));
  }
  if (std::string note = sign_note(origin, sample, evidence.parent); !note.empty()) {
    return conclude(Pattern::sign, std::move(note));
  }
  if (stands_still(samples, position))
    conclude(Pattern::missing, "it does not change, while the reference's does");
}

}  // namespace rigproof::diff
