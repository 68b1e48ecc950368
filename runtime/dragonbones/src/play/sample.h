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
/// Works out the values of any kind of track from its progress.
void interpolate(const model::Model& model, Cursor& cursor);

inline void tween(const model::Model& model, Cursor& cursor) {
  double progress = (cursor.head.time - cursor.key_start) * cursor.inverse_span;
  if (cursor.key->easing != model::Easing::linear) progress = ease(model, *cursor.key, progress);
  cursor.progress = progress;
  cursor.changed = true;
  const float* pairs = cursor.pairs;
  if (pairs == nullptr) return interpolate(model, cursor);
  for (std::size_t i = 0; i < 2; ++i)
    cursor.value[i] = pairs[i] + (double{pairs[i + 2]} - pairs[i]) * progress;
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
  if (run.frame < cursor.first_frame || run.frame >= cursor.end_frame || head.phase != run.head.phase ||
      head.passes != run.head.passes) {
    return sample_anew(node, run, cursor);
  }
  if (head.time == run.head.time) return {};
  head.time = run.head.time;
  if (cursor.tweening) tween(node.world.model, cursor);
  return {false, cursor.changed};
}

}  // namespace rigproof::dragonbones::play
