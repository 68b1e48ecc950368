#pragma once

#include <algorithm>

#include "play/node.h"

// From a run's clock to the values of its tracks.
namespace rigproof::dragonbones::play {

/// Puts a playhead where the run's clock says, at the track's own pace. Says whether it moved.
bool place_playhead(Playhead& head, const Run& run, const model::Track& track);

/// The frame that shows at a time within the pass, or -1.
inline std::int32_t frame_at(const Run& run, double seconds) {
  // Quirk: keys change on whole frames of the file's rate, after rounding down.
  const double frame = std::min(seconds * run.animation->frame_rate, run.animation->frames);
  return frame >= 0 ? static_cast<std::int32_t>(frame) : -1;
}

Index key_at(const Run& run, const model::Track& track, double seconds);

/// How far a tweening cursor has come, in time.
inline double time_share(const Cursor& cursor) {
  return (cursor.head.time - cursor.key_start) * cursor.inverse_span;
}

double eased_progress(const model::Model& model, const Cursor& cursor);

/// The same, after easing.
inline double progress_of(const model::Model& model, const Cursor& cursor) {
  return cursor.linear ? time_share(cursor) : eased_progress(model, cursor);
}

/// The values of a `paired` cursor, which most are.
inline Point tween_pair(const float* key, double progress) {
  return {key[0] + (double{key[2]} - key[0]) * progress, key[1] + (double{key[3]} - key[1]) * progress};
}

using Values = std::array<double, 8>;

/// As many as a key of its track has, unless that is a deform, a surface or a z-order. Zeros without a key.
Values values_of(const model::Model& model, const Cursor& cursor);

/// The same for a track of one number.
double value_of(const model::Model& model, const Cursor& cursor);

struct Sampled {
  bool arrived = false;
  bool refreshed = false;
};

/// `sample`, for a cursor that may have left its key.
Sampled sample_anew(const Node& node, const Run& run, Cursor& cursor);

/// `sample`, for a cursor in its run's phase and pass, whose `end_frame` has come.
void step_to_next_key(const Node& node, const Run& run, Cursor& cursor);

/// Brings a cursor up to the run's playhead.
inline Sampled sample(const Node& node, const Run& run, Cursor& cursor) {
  Playhead& head = cursor.head;
  if (!cursor.shows(run.frame) || head.phase != run.head.phase || head.passes != run.head.passes)
    return sample_anew(node, run, cursor);
  if (head.time == run.head.time) return {};
  head.time = run.head.time;
  if (cursor.tweening) {
    cursor.changed = true;
    cursor.unwound = false;
  }
  return {false, cursor.changed};
}

}  // namespace rigproof::dragonbones::play
