#include "judge/lockstep.h"

#include <fmt/core.h>

#include "adapter/fault.h"
#include "pictures/picture_judge.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "trace/groups.h"

namespace rigproof::run {
namespace {

using diff::Trouble;

/// Marks a fault as the expected side's.
struct ReferenceFault : Fault {
  explicit ReferenceFault(const Fault& fault) : Fault(fault) {}
};

template <class Read>
auto from_reference(Read read) -> decltype(read()) {
  try {
    return read();
  } catch (const std::exception&) {
    throw ReferenceFault(current_fault());
  }
}

bool declares(const trace::Header& header, const std::string& word) {
  return trace::contains(header.fields, word) && trace::contains(header.fields, trace::holder_of(word));
}

trace::Fields lacking(const trace::Header& header, const trace::Fields& required) {
  trace::Fields missing;
  std::copy_if(required.begin(), required.end(), std::back_inserter(missing),
               [&](const std::string& word) { return !declares(header, word); });
  return missing;
}

/// Puts the events and cumulative groups of a frame that is not compared before those of the next.
void carry_over(const trace::Frame& skipped, const trace::Fields& cumulative, trace::Frame& frame) {
  frame.events.insert(frame.events.begin(), skipped.events.begin(), skipped.events.end());
  for (const std::string& word : cumulative) {
    const json::Value* before = json::member(skipped.groups, word);
    const json::Value* now = json::member(frame.groups, word);
    if (before == nullptr || now == nullptr || json::items_of(*before).empty()) continue;
    json::Array joined = json::items_of(*before);
    joined.insert(joined.end(), json::items_of(*now).begin(), json::items_of(*now).end());
    frame.groups[word] = std::move(joined);
  }
}

class Lockstep {
 public:
  Lockstep(const Match& match, diff::ScenarioVerdict& verdict) : match_(match), verdict_(verdict) {}

  void run() {
    try {
      read_expected_header();
      compare();
      // The reference is read to its end even after the other side broke off: its faults come first.
      for (trace::Frame frame; next_expected(frame);) {
      }
      if (examination_) examination_->conclude(verdict_, witness_);
      if (examination_ && match_.pictures != nullptr) conclude_pictures();
      const bool agrees = verdict_.trouble == Trouble::none && verdict_.wrong_groups.empty();
      verdict_.status = agrees ? diff::Status::pass : diff::Status::fail;
      if (agrees && !saw_content_ && verdict_.tally.values + verdict_.tally.events == 0) {
        verdict_.status = diff::Status::skipped;
        verdict_.message =
            !verdict_.compared.empty()   ? "there is nothing to compare in " + join(verdict_.compared, ", ")
            : match_.pictures != nullptr ? "nothing is drawn, so there is no picture to compare"
                                         : "no group is left to compare";
      }
    } catch (const ReferenceFault& fault) {
      verdict_.status = diff::Status::error;
      verdict_.trouble = Trouble::none;
      verdict_.message = reference_failure(fault);
      verdict_.compared.clear();
    }
  }

 private:
  void read_expected_header() {
    expected_ = from_reference([&] { return &match_.expected.header(); });
    verdict_.reference = expected_->producer;
    verdict_.not_compared = expected_->fields;
    if (const auto missing = lacking(*expected_, match_.required); !missing.empty()) {
      throw ReferenceFault(
          {Trouble::missing_group, fmt::format("does not write {}, which --fields requires; it writes {}",
                                               join(missing, ", "), join(expected_->fields, ", "))});
    }
  }

  bool next_expected(trace::Frame& frame) {
    if (expected_ended_) return false;
    expected_ended_ = !from_reference([&] { return match_.expected.next(frame); });
    if (!expected_ended_) expected_frames_ = frame.number + 1;
    const bool too_many = match_.frames && expected_frames_ > *match_.frames;
    const bool too_few =
        expected_ended_ && expected_frames_ < (expected_->sparse ? 1 : match_.frames.value_or(1));
    if (too_many || too_few) {
      throw ReferenceFault(
          {Trouble::protocol, match_.frames ? fmt::format("gave {} where the scenario has {}",
                                                          counted(expected_frames_, "frame"), *match_.frames)
                                            : "has no frame, so there is nothing to compare"});
    }
    return !expected_ended_;
  }

  void compare() {
    try {
      agree_on_groups(match_.actual.header());
      diff::Examination& examination =
          examination_.emplace(match_.tolerance, verdict_.compared, match_.recent);
      while (next_expected(examination.next_pair().expected)) {
        read_actual_up_to(examination.next_pair().expected.number, examination.next_pair().actual);
        drop_ignored_events(examination.next_pair());
        saw_content_ = saw_content_ || has_further_content(examination.next_pair().expected);
        if (match_.pictures != nullptr) examine_picture(examination.next_pair());
        examination.examine(witness_);
      }
      read_actual_end();
    } catch (const ReferenceFault&) {
      throw;
    } catch (const std::exception&) {
      const Fault fault = current_fault();
      verdict_.trouble = fault.trouble();
      verdict_.message = match_.actual_name + " " + fault.what();
    }
  }

  void examine_picture(const diff::FramePair& pair) {
    from_reference([&] { match_.pictures->expect(pair.expected); });
    match_.pictures->examine(pair.actual, verdict_.compared);
  }

  void conclude_pictures() {
    const bool is_only_group = verdict_.compared.empty();
    verdict_.compared.emplace_back(trace::pixels_group);
    const std::size_t pictures = match_.pictures->conclude(verdict_);
    if (is_only_group && verdict_.trouble == Trouble::none)
      verdict_.frames_not_compared += std::exchange(verdict_.frames, pictures) - pictures;
  }

  void agree_on_groups(const trace::Header& actual) {
    verdict_.producer = actual.producer;
    if (actual.format != expected_->format) {
      throw Fault(Trouble::protocol, fmt::format("gave a trace of the format {}, not {}",
                                                 excerpt(actual.format, 40), expected_->format));
    }
    // Two recordings may be compared with each other.
    if (actual.sparse && (match_.frames || !expected_->sparse)) {
      throw Fault(Trouble::protocol, "gave a sparse trace, which only a recording may be");
    }
    trace::Fields required = match_.required;
    if (match_.pictures != nullptr && match_.pictures->needs_screenshots())
      required.emplace_back(trace::pixels_group);
    if (const auto missing = lacking(actual, required); !missing.empty()) {
      throw Fault(
          Trouble::missing_group,
          fmt::format("lacks {}, which --fields requires; its header declares {}", join(missing, ", "),
                      actual.fields.empty() ? "nothing" : join(actual.fields, ", ")));
    }
    verdict_.not_compared.clear();
    for (const trace::Fields* fields : {&expected_->fields, &actual.fields}) {
      for (const std::string& word : *fields) {
        if (match_.pictures != nullptr && word == trace::pixels_group) continue;
        const bool is_compared =
            declares(*expected_, word) && declares(actual, word) && !trace::is_ignored(word, match_.ignored);
        auto& list = is_compared ? verdict_.compared : verdict_.not_compared;
        if (!trace::contains(list, word)) list.push_back(word);
      }
    }
  }

  void drop_ignored_events(diff::FramePair& pair) {
    for (trace::Frame* frame : {&pair.expected, &pair.actual}) {
      for (const std::string& word : trace::drop_ignored_events(*frame, match_.ignored)) {
        if (!trace::contains(verdict_.not_compared, word)) verdict_.not_compared.push_back(word);
      }
    }
  }

  /// A further group may hold only names, which the tally does not count.
  [[nodiscard]] bool has_further_content(const trace::Frame& frame) const {
    return std::any_of(verdict_.compared.begin(), verdict_.compared.end(), [&](const std::string& word) {
      const json::Value* group = json::member(frame.groups, word);
      return group != nullptr && !(group->is_structured() && group->empty());
    });
  }

  bool next_actual(trace::Frame& frame) {
    if (!match_.actual.next(frame)) return false;
    ++actual_frames_;
    if (match_.witness) witness_ = match_.witness();
    return true;
  }

  [[noreturn]] void fail_short() const {
    throw Fault(Trouble::protocol,
                fmt::format("gave a short trace: it ends after {}{}", counted(actual_frames_, "frame"),
                            match_.frames ? fmt::format(" of {}", *match_.frames) : ""));
  }

  void read_actual_up_to(std::size_t number, trace::Frame& frame) {
    if (!next_actual(frame)) fail_short();
    while (frame.number < number) {
      std::swap(skipped_, frame);
      if (!next_actual(frame)) fail_short();
      carry_over(skipped_, match_.cumulative_groups, frame);
      ++verdict_.frames_not_compared;
    }
    if (frame.number != number) throw Fault(Trouble::protocol, fmt::format("lacks frame {}", number));
  }

  void read_actual_end() {
    const bool open_ended = expected_->sparse && !match_.frames;
    const std::size_t frames = match_.frames.value_or(expected_frames_);
    while (match_.actual.next(skipped_)) {
      if (++actual_frames_ > frames && !open_ended) {
        throw Fault(Trouble::protocol,
                    fmt::format("gave too many frames: more than the {} that are due", frames));
      }
      ++verdict_.frames_not_compared;
    }
    if (actual_frames_ < frames && !open_ended) fail_short();
  }

  const Match& match_;
  diff::ScenarioVerdict& verdict_;
  const trace::Header* expected_ = nullptr;
  std::optional<diff::Examination> examination_;
  const diff::Witness* witness_ = nullptr;
  trace::Frame skipped_;
  std::size_t expected_frames_ = 0;
  std::size_t actual_frames_ = 0;
  bool expected_ended_ = false;
  bool saw_content_ = false;
};

}  // namespace

void run_lockstep(const Match& match, diff::ScenarioVerdict& verdict) {
  verdict.tolerance = match.tolerance.name;
  Lockstep(match, verdict).run();
}

}  // namespace rigproof::run
