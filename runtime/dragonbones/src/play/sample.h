#pragma once

#include <algorithm>

#include "play/node.h"

// From a run's clock to the values of its tracks.
namespace rigproof::dragonbones::play {

/// Puts a playhead where the run's clock says, at the track's own pace. Says whether it moved.
bool place_playhead(Playhead& head, const Run& run, const model::Track& track);

/// The frame that shows at a time within the pass, or -1.
inline std::int32_t frame_at(const Node& node, const Run& run, double seconds) {
  // Quirk: keys change on whole frames of the file's rate, after rounding down.
  const double frame = std::min(seconds * node.armature.frame_rate, run.animation->frames);
  return frame >= 0 ? static_cast<std::int32_t>(frame) : -1;
}

Index key_at(const Node& node, const Run& run, const model::Track& track, double seconds);

/// How far a key's tween has come, given how far its time has.
double ease(const model::Model& model, const model::Key& key, double progress);
/// The tween of any kind of track.
void interpolate(const model::Model& model, Cursor& cursor);

inline double update_progress(const model::Model& model, Cursor& cursor) {
  const double progress = (cursor.head.time - cursor.key_start) * cursor.inverse_span;
  return cursor.progress =
             cursor.key->easing == model::Easing::linear ? progress : ease(model, *cursor.key, progress);
}

/// For a cursor with `pairs`. Returns its new values.
inline Point tween_pair(const model::Model& model, Cursor& cursor) {
  const double progress = update_progress(model, cursor);
  const Point from{cursor.pairs[0], cursor.pairs[1]};
  const Point to{cursor.pairs[2], cursor.pairs[3]};
  const Point value{from.x + (to.x - from.x) * progress, from.y + (to.y - from.y) * progress};
  cursor.value[0] = value.x;
  cursor.value[1] = value.y;
  return value;
}

inline void tween(const model::Model& model, Cursor& cursor) {
  cursor.changed = true;
  if (cursor.pairs != nullptr) {
    tween_pair(model, cursor);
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
  if (cursor.tweening) tween(node.world.model, cursor);
  return {false, cursor.changed};
}

}  // namespace rigproof::dragonbones::play
