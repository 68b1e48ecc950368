#include "diagnose/clock_drift.h"

#include <algorithm>
#include <cmath>

#include "compare/event_alignment.h"
#include "diagnose/origins.h"
#include "diagnose/samples.h"

namespace rigproof::diff {
namespace {

/// Finding a thing takes time in proportion to the rig. A channel with more wrong ones is not put down to
/// drift.
constexpr std::size_t max_weighed_per_frame = 1024;
/// The share of the tolerance that is left to the runtime's other rounding.
constexpr double other_rounding = 0.5;
/// A value that is off by more than this share of the most that drift allows has jumped.
constexpr double share_of_a_jump = 0.95;

/// Where the difference's worst number stands among those of its thing.
std::optional<std::size_t> place_of(const Difference& difference, const std::vector<double>& expected,
                                    const std::vector<double>& actual) {
  for (std::size_t i = 0; i < std::min(expected.size(), actual.size()); ++i) {
    if (difference.expected == json::Value(expected[i]) && difference.actual == json::Value(actual[i]))
      return i;
  }
  return std::nullopt;
}

std::vector<std::string> event_labels(const trace::Frame& frame) {
  std::vector<std::string> labels;
  labels.reserve(frame.events.size());
  for (const trace::Event& event : frame.events) labels.push_back(label_of(event, false));
  return labels;
}

}  // namespace

std::vector<std::string> ClockDrift::add(const FramePair& pair, const FrameResult& result,
                                         const Witness* witness) {
  const std::set<std::string> drifted_before = drifting_;
  std::vector<std::string> worsened;
  std::optional<DriftedFrames> ours;
  std::map<std::string, std::size_t> inspected;
  for (const auto* differences : {&result.differences, &result.further_differences}) {
    for (const Difference& difference : *differences) {
      const std::string channel = channel_of(difference);
      if (refuted_.contains(channel)) continue;
      if (!ours && witness != nullptr) ours = witness->drifted();
      const bool explained =
          ours && ++inspected[channel] <= max_weighed_per_frame &&
          (channel == "events" ? explains_events(pair, *ours) : explains_value(difference, pair, *ours));
      if (explained) continue;
      refuted_.insert(channel);
      if (drifted_before.contains(channel)) worsened.push_back(channel);
    }
  }
  return worsened;
}

bool ClockDrift::explains_value(const Difference& difference, const FramePair& pair,
                                const DriftedFrames& ours) {
  const auto numbers = [&](const trace::Frame& frame) { return numbers_of(difference, frame); };
  const auto expected = numbers(pair.expected);
  const auto actual = numbers(pair.actual);
  const auto on_time = numbers(*ours.on_time);
  const auto place = difference.usage > 0 ? place_of(difference, expected, actual) : std::nullopt;
  for (const trace::Frame* side : {ours.behind, ours.ahead}) {
    const auto drifted = numbers(*side);
    if (!place) {
      // More than a number is wrong, such as the order, an image's name or the count of sounds.
      if (on_time == expected && drifted != expected && drifted == actual) return true;
    } else if (on_time.size() == expected.size() && drifted.size() == expected.size()) {
      const double error = actual[*place] - expected[*place];
      const double reach = (drifted[*place] - on_time[*place]) * std::copysign(1.0, error);
      if (!(std::abs(error) <= reach + other_rounding * difference.error / difference.usage)) continue;
      if (std::abs(error) < share_of_a_jump * reach) drifting_.insert(channel_of(difference));
      return true;
    }
  }
  return false;
}

bool ClockDrift::explains_events(const FramePair& pair, const DriftedFrames& ours) {
  const auto expected = event_labels(pair.expected);
  const auto actual = event_labels(pair.actual);
  for (const std::string& label : expected) --events_ahead_[label];
  for (const std::string& label : actual) ++events_ahead_[label];
  last_wrong_events_ = pair.expected.number;
  return event_labels(*ours.on_time) == expected && actual != expected &&
         (event_labels(*ours.behind) == actual || event_labels(*ours.ahead) == actual);
}

void ClockDrift::claim(std::vector<Finding>& findings, std::size_t last_frame) const {
  std::set<std::string> refuted = refuted_;
  // Drift moves an event, but loses none before the scenario ends.
  const auto is_open = [](const auto& count) { return count.second != 0; };
  if (last_wrong_events_ != last_frame && std::any_of(events_ahead_.begin(), events_ahead_.end(), is_open))
    refuted.insert("events");
  // A channel without a finding was taken to follow wrong bones, so theirs must account for it too.
  for (const std::string& channel : refuted_) {
    const auto is_own = [&](const Finding& finding) { return channel_of(finding.origin) == channel; };
    if (std::none_of(findings.begin(), findings.end(), is_own)) refuted.insert("bones");
  }
  for (Finding& finding : findings) {
    const bool is_settled = finding.pattern == Pattern::defect || finding.pattern == Pattern::choice ||
                            (finding.pattern == Pattern::boundary && drifting_.empty());
    if (is_settled || refuted.contains(channel_of(finding.origin))) continue;
    finding.pattern = Pattern::clock;
    finding.note = "in every frame it is right for a time that is off by no more than a float32 clock drifts";
    finding.lag = 0;
    finding.suspects.clear();
  }
  std::stable_partition(findings.begin(), findings.end(),
                        [](const Finding& finding) { return finding.pattern != Pattern::clock; });
}

}  // namespace rigproof::diff
