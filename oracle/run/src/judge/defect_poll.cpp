#include "judge/defect_poll.h"

#include <algorithm>
#include <limits>
#include <map>
#include <utility>

#include "adapter/fault.h"
#include "diff/frame_comparer.h"
#include "judge/expected_frames.h"
#include "pictures/picture_judge.h"

namespace rigproof::run {
namespace {

/// Each doubles the combinations. A job with more has no say, and others decide.
constexpr std::size_t max_defects_in_a_job = 8;

diff::Switches with_flipped(diff::Switches switches, const std::vector<std::string>& defects,
                            std::size_t bits) {
  for (std::size_t i = 0; i < defects.size(); ++i) {
    if ((bits >> i & 1U) != 0) switches.insert(defects[i]);
  }
  return switches;
}

/// Adds up, as the frames come, how much of them each combination finds wrong.
void count_differences(const JobSources& sources, const std::vector<std::string>& defects,
                       trace::Fields groups, std::vector<std::size_t>& differences) {
  const Settings& settings = sources.settings;
  const auto under_test = sources.under_test();
  std::erase_if(groups, [&](const std::string& word) {
    return !trace::contains(under_test->header().fields, word) || trace::contains(settings.ignored, word);
  });
  std::vector<std::unique_ptr<NativeRun>> runs;
  std::vector<diff::FrameComparer> comparers;
  for (std::size_t bits = 0; bits < differences.size(); ++bits) {
    runs.push_back(sources.native(with_flipped(settings.flipped, defects, bits)));
    comparers.emplace_back(sources.tolerance(), groups);
  }
  trace::Frame expected;
  for (trace::Frame actual; under_test->next(actual);) {
    trace::drop_ignored_events(actual, settings.ignored);
    PictureJudge* pictures = sources.pictures();
    const bool is_drawn = pictures != nullptr && pictures->draws(actual.number);
    const pixels::Image picture = is_drawn ? pictures->picture_of(actual) : pixels::Image();
    for (std::size_t i = 0; i < runs.size(); ++i) {
      if (!runs[i]->next(expected)) return;
      if (is_drawn && !pictures->shows(picture, expected)) ++differences[i];
      trace::drop_ignored_events(expected, settings.ignored);
      differences[i] += comparers[i].compare(expected, actual).differences.size();
    }
  }
}

}  // namespace

const diff::PortDefect* DefectPoll::find(const std::string& defect) const {
  const auto found = std::find_if(settled_.begin(), settled_.end(),
                                  [&](const diff::PortDefect& one) { return one.name == defect; });
  return found != settled_.end() ? &*found : nullptr;
}

std::vector<std::string> DefectPoll::open_defects_of(const JobSources& sources) const {
  const diff::Switches& all_present = sources.settings.flipped;
  diff::Switches all_absent = all_present;
  for (const diff::Defect& defect : sources.plan.format->info().defects) {
    if (!defect.is_choice && find(std::string(defect.name)) == nullptr) all_absent.emplace(defect.name);
  }
  if (all_absent == all_present) return {};
  diff::Switches met;
  for (const diff::Switches& extreme : {all_present, all_absent}) {
    const auto run = sources.native(extreme);
    for (const std::string_view name : run->final_coverage().defects) met.emplace(name);
  }
  std::vector<std::string> open;
  for (const std::string& name : met) {
    if (all_present.contains(name) || !all_absent.contains(name)) continue;
    const auto matters_beside = [&](const diff::Switches& others) {
      return play_differently(*sources.native(others), *sources.native(diff::toggled(others, {name})));
    };
    if (matters_beside(all_present) || matters_beside(all_absent)) open.push_back(name);
  }
  return open;
}

void DefectPoll::ask(const JobSources& sources) {
  if (!sources.job.playable() || watch_.has_given_up()) return;
  Ballot ballot;
  bool has_timed_out = false;
  try {
    ballot.defects = open_defects_of(sources);
    if (ballot.defects.empty() || ballot.defects.size() > max_defects_in_a_job || !sources.lacking().empty())
      return;
    const Confirmation& confirmation = confirm_with_reference(sources);
    if (confirmation.status != diff::Status::pass) return;
    ballot.differences.resize(std::size_t{1} << ballot.defects.size());
    count_differences(sources, ballot.defects, confirmation.compared, ballot.differences);
  } catch (const std::exception&) {
    // The frames so far have their say. The fault shows again when the job is judged.
    has_timed_out = current_fault().trouble() == diff::Trouble::timeout;
  }
  has_timed_out ? watch_.note_timeout() : watch_.note_answer();
  const std::lock_guard lock(mutex_);
  ballots_.push_back(std::move(ballot));
}

std::vector<std::size_t> DefectPoll::best_of(const Ballot& ballot) const {
  std::vector<std::size_t> best;
  std::size_t least = std::numeric_limits<std::size_t>::max();
  for (std::size_t bits = 0; bits < ballot.differences.size(); ++bits) {
    bool fits = ballot.differences[bits] <= least;
    for (std::size_t i = 0; fits && i < ballot.defects.size(); ++i) {
      const diff::PortDefect* known = find(ballot.defects[i]);
      fits = known == nullptr || known->present == ((bits >> i & 1U) == 0);
    }
    if (!fits) continue;
    if (std::exchange(least, ballot.differences[bits]) > ballot.differences[bits]) best.clear();
    best.push_back(bits);
  }
  return best;
}

// The defect on which most jobs agree is settled first, as that may leave others only one way to go.
void DefectPoll::settle(diff::Switches& flipped) {
  for (;;) {
    // By defect, and by whether it is absent.
    std::map<std::pair<std::string, bool>, std::size_t> votes;
    for (const Ballot& ballot : ballots_) {
      const std::vector<std::size_t> best = best_of(ballot);
      for (std::size_t i = 0; !best.empty() && i < ballot.defects.size(); ++i) {
        const auto is_absent = [&](std::size_t bits) { return (bits >> i & 1U) != 0; };
        const bool is_clear = std::all_of(best.begin(), best.end(), is_absent) ||
                              std::none_of(best.begin(), best.end(), is_absent);
        if (is_clear && find(ballot.defects[i]) == nullptr)
          ++votes[{ballot.defects[i], is_absent(best.front())}];
      }
    }
    if (votes.empty()) break;
    const auto& [name, is_absent] =
        std::max_element(votes.begin(), votes.end(), [](const auto& a, const auto& b) {
          return a.second < b.second;
        })->first;
    settled_.push_back({name, !is_absent});
    if (is_absent) flipped.insert(name);
  }
  ballots_.clear();
  std::sort(settled_.begin(), settled_.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
}

}  // namespace rigproof::run
