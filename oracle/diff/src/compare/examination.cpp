#include "diff/examination.h"

#include <algorithm>
#include <limits>

#include "diagnose/clock_drift.h"
#include "diagnose/event_findings.h"
#include "diagnose/origins.h"
#include "diagnose/patterns.h"
#include "diff/symptom_log.h"
#include "replay/replay_recorder.h"

namespace rigproof::diff {
namespace {

constexpr std::size_t frames_shown_before = 3;
constexpr std::size_t max_samples = 40;

/// A finding whose evidence is still coming in.
struct Lead {
  std::string channel;
  Finding finding;
  Evidence evidence;
};

bool earlier(const Finding& one, const Finding& other) {
  return one.origin.frame < other.origin.frame;
}

/// A source leaves alone the groups that it does not write, so nothing of another trace may stay there. The
/// slots keep only their storage.
void blank(trace::Frame& frame) {
  std::vector<trace::Slot> slots = std::move(frame.slots);
  for (trace::Slot& slot : slots) {
    for (std::string* text : {&slot.name, &slot.texture, &slot.blend}) text->clear();
    slot.vertices.clear();
    slot.uvs = slot.indices = {};
    slot.color = {};
    slot.color_offset = {0, 0, 0, 0};
    slot.details = {};
  }
  frame = {.slots = std::move(slots)};
}

Sample sample_of(const Difference& origin, const FramePair& pair) {
  return {pair.expected.number, numbers_of(origin, pair.expected), numbers_of(origin, pair.actual)};
}

std::optional<Matrix> parent_of(const Difference& origin, const trace::Frame& expected,
                                const Witness* witness) {
  const std::string channel = channel_of(origin);
  if (witness == nullptr || (channel != "bones" && channel != "slots/vertices")) return std::nullopt;
  const auto inputs = witness->inspect(origin.subject).inputs;
  for (const auto* bones : {&expected.bones, &expected.nested_bones}) {
    for (const trace::Bone& bone : *bones) {
      if (!inputs.empty() && bone.name == inputs.front()) return bone.world;
    }
  }
  return std::nullopt;
}

}  // namespace

class Examination::State {
 public:
  State(const Tolerance& tolerance, const trace::Fields& compared, RecentFrames* recent)
      : comparer_(tolerance, compared),
        recent_(recent != nullptr ? *recent : own_frames_),
        compares_events_(trace::Groups(compared).events),
        events_(trace::Groups(compared).event_details),
        symptoms_(tolerance, compared),
        replay_(compared) {
    for (FramePair& pair : recent_) {
      blank(pair.expected);
      blank(pair.actual);
    }
  }

  FramePair& pair_at(std::size_t count) { return recent_[count % recent_.size()]; }
  FramePair& latest() { return pair_at(examined_); }

  void examine(const Witness* witness) {
    const FramePair& pair = latest();
    const FrameResult& result = comparer_.compare(pair.expected, pair.actual, witness);
    tally_ += result.tally;
    symptoms_.add(pair.expected, pair.actual, result);
    replay_.plot(pair.expected.number, result);
    for (Lead& lead : leads_) {
      auto& samples = lead.evidence.samples;
      if (samples.size() < max_samples) samples.push_back(sample_of(lead.finding.origin, pair));
    }

    // A bug that comes after drift has its origin here, and not where the drift began.
    for (const std::string& channel : drift_.add(pair, result, witness))
      std::erase_if(leads_, [&](const Lead& lead) { return lead.channel == channel; });
    const std::size_t known = leads_.size() + (first_event_ ? 1 : 0);
    if (!result.differences.empty()) follow(result, witness);
    if (trace::contains(wrong_groups_, "events") || (compares_events_ && !pair.expected.events.empty())) {
      events_.add(pair.expected, pair.actual, first_event_.has_value());
    }
    if (leads_.size() + (first_event_ ? 1 : 0) > known) open_replay(witness);
    if (replay_.wants(pair.expected.number))
      replay_.keep(pair.expected, pair.actual, result.differences, witness);
    ++examined_;
  }

  void conclude(ScenarioVerdict& verdict, const Witness* witness) {
    verdict.frames = examined_;
    verdict.tally = tally_;
    verdict.wrong_groups = wrong_groups_;
    if (wrong_groups_.empty()) return;
    verdict.symptoms = symptoms_.finish();

    for (Lead& lead : leads_) {
      if (lead.channel != "event_details") classify(lead.finding, lead.evidence, witness);
      verdict.findings.push_back(std::move(lead.finding));
    }
    const std::vector<AlignedEvent> rows = events_.aligned();
    verdict.event_differences = static_cast<std::size_t>(std::count_if(
        rows.begin(), rows.end(), [](const AlignedEvent& row) { return row.fault != EventFault::none; }));
    if (first_event_) {
      std::vector<Finding> found = events_.findings(witness);
      if (found.empty()) found.push_back({.origin = *first_event_});
      // Alignment may pin a lost event of a run of like ones on a later frame than the first wrong one.
      std::min_element(found.begin(), found.end(), earlier)->origin.frame = first_event_->frame;
      verdict.findings.insert(verdict.findings.end(), found.begin(), found.end());
    }
    std::stable_sort(verdict.findings.begin(), verdict.findings.end(), earlier);
    drift_.claim(verdict.findings, pair_at(examined_ - 1).expected.number);
    verdict.replay = replay_.finish(rows, events_.is_partial());
    verdict.replay_textures = replay_.textures();
  }

 private:
  Lead* lead_for(const std::string& channel) {
    const auto lead =
        std::find_if(leads_.begin(), leads_.end(), [&](const Lead& l) { return l.channel == channel; });
    return lead != leads_.end() ? &*lead : nullptr;
  }

  void follow(const FrameResult& result, const Witness* witness) {
    const bool bones_wrong =
        lead_for("bones") != nullptr || channel_of(result.differences.front()) == "bones";
    const Origins origins(result, latest().expected, witness, bones_wrong, known_inputs_);
    const std::string leading = channel_of(result.differences.front());
    for (const Difference& difference : result.differences) {
      if (!trace::contains(wrong_groups_, difference.group)) wrong_groups_.push_back(difference.group);
      if (difference.group == "events") {
        if (!first_event_) first_event_ = difference;
      } else if (difference.group == "event_details" && first_event_) {
        continue;  // Once the sequences have parted, the events side by side may not be the same ones.
      } else if (lead_for(channel_of(difference)) == nullptr && origins.is_origin(difference)) {
        open_lead(difference, origins, witness);
      }
    }
    // Inputs can form a cycle, as when two bones aim at each other, and then none of them looks like the
    // origin.
    if (leading != "events" && lead_for(leading) == nullptr && (leads_.empty() || leading == "bones")) {
      open_lead(result.differences.front(), origins, witness);
      std::rotate(leads_.begin(), leads_.end() - 1, leads_.end());
    }
    for (const Difference& difference : result.differences) {
      Lead* lead = lead_for(channel_of(difference));
      if (lead == nullptr) continue;
      const double usage = difference.usage > 0 ? difference.usage : std::numeric_limits<double>::infinity();
      lead->evidence.peak_usage = std::max(lead->evidence.peak_usage, usage);
    }
  }

  void open_lead(const Difference& origin, const Origins& origins, const Witness* witness) {
    Lead& lead = leads_.emplace_back(Lead{channel_of(origin), origins.describe(origin), {}});
    lead.evidence.parent = parent_of(origin, latest().expected, witness);
    for (Difference& peer : origins.right_peers(origin)) {
      Numbers numbers = numbers_of(peer, latest().expected);
      lead.evidence.right_peers.push_back({std::move(peer), std::move(numbers)});
    }
    for (std::size_t count = examined_ - std::min(examined_, recent_.size() - 1); count <= examined_;
         ++count) {
      lead.evidence.samples.push_back(sample_of(origin, pair_at(count)));
    }
  }

  void open_replay(const Witness* witness) {
    replay_.open_window();
    for (std::size_t count = examined_ - std::min(examined_, frames_shown_before); count < examined_;
         ++count) {
      const FramePair& pair = pair_at(count);
      // Frames from before the first difference are the only ones known to have none.
      if (!replay_opened_) replay_.keep(pair.expected, pair.actual, {}, witness);
    }
    replay_opened_ = true;
  }

  FrameComparer comparer_;
  RecentFrames own_frames_;
  RecentFrames& recent_;
  std::size_t examined_ = 0;
  Tally tally_;
  trace::Fields wrong_groups_;
  std::vector<Lead> leads_;
  KnownInputs known_inputs_;
  std::optional<Difference> first_event_;
  bool compares_events_;
  EventLog events_;
  ClockDrift drift_;
  SymptomLog symptoms_;
  ReplayRecorder replay_;
  bool replay_opened_ = false;
};

Examination::Examination(const Tolerance& tolerance, const trace::Fields& compared, RecentFrames* recent)
    : state_(std::make_unique<State>(tolerance, compared, recent)) {}

Examination::~Examination() = default;

FramePair& Examination::next_pair() {
  return state_->latest();
}

void Examination::examine(const Witness* witness) {
  state_->examine(witness);
}

void Examination::conclude(ScenarioVerdict& verdict, const Witness* witness) {
  state_->conclude(verdict, witness);
}

}  // namespace rigproof::diff
