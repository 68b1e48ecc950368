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

/// The tween of any kind of track.
void interpolate(const model::Model& model, Cursor& cursor);

/// The tween of a `straight` cursor, which most are. Returns its new values.
inline Point tween_straight(Cursor& cursor, double time) {
  const double progress = cursor.progress = (time - cursor.key_start) * cursor.inverse_span;
  auto& value = cursor.value;
  value[0] = value[2] + value[4] * progress;
  value[1] = value[3] + value[5] * progress;
  return {value[0], value[1]};
}

inline void tween(const model::Model& model, Cursor& cursor) {
  cursor.changed = true;
  if (cursor.straight) {
    tween_straight(cursor, cursor.head.time);
  } else {
    interpolate(model, cursor);
  }
}

struct Sampled {
  bool arrived = false;
  bool refreshed = false;
};

/// `sample`, for a cursor that may have left its key.
Sampled sample_anew(const Node& node, const Run& run, Cursor& cursor);

/// Brings a cursor up to the run's playhead.
inline Sampled sample(const Node& node, const Run& run, Cursor& cursor) {
  Playhead& head = cursor.head;
  if (!cursor.shows(run.frame) || head.phase != run.head.phase || head.passes != run.head.passes)
    return sample_anew(node, run, cursor);
  if (head.time == run.head.time) return {};
  head.time = run.head.time;
  if (cursor.tweening) tween(*run.animation->model, cursor);
  return {false, cursor.changed};
}

}  // namespace rigproof::dragonbones::play
