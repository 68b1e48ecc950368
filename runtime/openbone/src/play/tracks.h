#pragma once

#include <optional>
#include <vector>

#include "play/playhead.h"

namespace rigproof::openbone {

/// Animations on numbered tracks, with their queues and cross-fades.
class Tracks {
 public:
  struct Entry {
    Index animation = none;
    Playhead playhead;
    double weight = 1;
    double passes_completed = 0;
    /// It was put at its end, and completes once it moves forwards.
    bool end_owed = false;
    /// Only diagnosis asks.
    bool was_queued = false;
  };
  struct Waiting {
    Entry entry;
    double delay;
    double fade;
  };
  struct Track {
    std::optional<Entry> current;
    std::optional<Entry> outgoing;
    Fade fade;
    std::vector<Waiting> queue;
  };

  Tracks(const model::Document& doc, Mixer& mixer, Outbox& outbox)
      : doc_(doc), mixer_(mixer), outbox_(outbox) {}

  void play(Index animation, const Playback& playback);
  void queue(Index animation, const Playback& playback, double delay);
  void stop(unsigned number);
  /// Leaves the sounds to the caller.
  void clear() { tracks_.clear(); }

  void advance(double seconds, bool backwards);
  /// Moves every track to a time, without firing anything, and ends the fades.
  void jump(double seconds);
  /// After a jump: what is at or past its end has yet to complete.
  void owe_completions();
  void apply(Rig& rig) const;

  /// Nullptr if the track is empty.
  [[nodiscard]] Entry* current(unsigned number);
  [[nodiscard]] const std::vector<Track>& all() const { return tracks_; }

 private:
  Entry new_entry(Index animation, const Playback& playback);
  void start(unsigned number, const Entry& entry, double fade, bool keep_outgoing);
  void advance_track(unsigned number, double seconds, bool backwards);
  void announce(TrackChange::Kind kind, unsigned number, bool last = false);

  const model::Document& doc_;
  Mixer& mixer_;
  Outbox& outbox_;
  std::vector<Track> tracks_;
};

}  // namespace rigproof::openbone
