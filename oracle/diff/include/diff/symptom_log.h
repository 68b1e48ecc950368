#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "diff/frame_comparer.h"
#include "diff/verdict.h"

namespace rigproof::diff {

/// Measures every kind of difference in a scenario, as its frames stream by.
class SymptomLog {
 public:
  /// `thing` keeps the symptoms of each bone and slot apart, with its name after the kind.
  enum class Per : std::uint8_t { kind, thing };

  SymptomLog(const Tolerance& tolerance, const trace::Fields& compared, Per per = Per::kind);

  /// `result` is what a FrameComparer made of the two frames.
  void add(const trace::Frame& expected, const trace::Frame& actual, const FrameResult& result);
  /// In the order of their kinds. It ends the log.
  std::vector<Symptom> finish();

 private:
  struct Unpaired {
    trace::Event event;
    std::size_t frame = 0;
    /// Its place among all events of its side.
    std::size_t place = 0;
  };
  struct Side {
    /// The kind of an event that the other side never has.
    const char* leftover_kind = "";
    std::size_t seen = 0;
    /// By type and name, oldest first.
    std::map<std::pair<std::string, std::string>, std::deque<Unpaired>> waiting;
  };

  void note(const std::string& kind, std::size_t frame, double error, std::size_t count,
            bool is_clear = true);
  void note(const Difference& difference);
  void pair_events(const trace::Frame& expected, const trace::Frame& actual);
  void enqueue(Side& side, const trace::Frame& frame);
  void note_pair(const Unpaired& expected, const Unpaired& actual);

  Per per_;
  FrameComparer event_comparer_;
  std::map<std::string, Symptom> symptoms_;
  Side expected_{"events/missing"};
  Side actual_{"events/extra"};
  /// The places of the latest pair of events.
  std::optional<std::pair<std::size_t, std::size_t>> latest_pair_;
};

}  // namespace rigproof::diff
