#pragma once

#include <functional>
#include <span>

#include "load/loader.h"

// From a JSON timeline's list of keys to a track: where each key falls, and how it eases.
namespace rigproof::dragonbones::load {

struct KeyDraft {
  /// The position in the file's list.
  std::size_t index;
  model::Key& key;
  /// Zeroed, for the caller to fill.
  std::span<float> values;
};

struct TrackShape {
  model::Channel channel;
  Index width;
  /// The animation's length in frames.
  double frames;
};

/// Adds the keys under `list`. `fill` must add no keys or values itself. The track has no keys if the list
/// is missing or empty.
model::Track read_keys(const ArmatureLoad& load, const Fields& timeline, std::string_view list,
                       const TrackShape& shape,
                       const std::function<void(const Fields&, const KeyDraft&)>& fill);

/// The same for keys that are known by their durations alone, and do not ease.
model::Track lay_out_cues(const ArmatureLoad& load, const Fields& animation,
                          std::span<const double> durations, double frames,
                          const std::function<void(const KeyDraft&)>& fill);

/// Samples a JSON "curve" into `Model::values`, for a key that lasts `frames`.
void sample_curve(FileLoad& file, const Fields& source, double frames, model::Key& key);

/// Gives `key` the samples that the reference reads for a curve with end points: `words`, which end with
/// the first true sample. It does so only if that defect is on.
void misread_curve(model::Model& model, std::span<const float> words, model::Key& key);

}  // namespace rigproof::dragonbones::load
