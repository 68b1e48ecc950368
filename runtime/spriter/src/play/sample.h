#pragma once

#include <span>

#include "model.h"
#include "rigproof/spriter/defects.h"

// The stage that reads an animation at one time.
namespace rigproof::spriter {

/// The defect `small_changes` holds still what changes by no more than this between two keys.
inline constexpr double least_tweened_change = 0.001;

/// Whether the keys show different images, each by its default pivot. The reference's tween of a pivot is
/// then the defect `sliding_pivot`, and otherwise `tweened_pivot`.
inline bool swaps_default_pivots(const Key& from, const Key& to) {
  return from.file != to.file && !from.own_pivot_x && !from.own_pivot_y && !to.own_pivot_x && !to.own_pivot_y;
}

/// The key that this one is tweened towards: itself, where it is held to the end.
inline const Key& next_key(const Animation& animation, const Timeline& timeline, const Key& key) {
  return &key != &timeline.keys.back() ? (&key)[1] : animation.loops ? timeline.keys.front() : key;
}

/// Gives each key its tweens, which spare most parts the general `Sampler::sample` in each frame.
void prepare_tweens(Animation& animation);

/// A time in an animation.
struct Moment {
  const Animation* animation = nullptr;
  /// Null where the mainline is empty.
  const MainlineKey* key = nullptr;
  double time = 0;
  /// What the mainline key's curve makes of `time`. The timelines are read at this.
  double eased_time = 0;
  /// Whether the key has a curve, and no defect ignores it.
  bool is_eased = false;
};

/// One timeline at a moment.
struct Sample {
  const Ref* ref = nullptr;
  const Timeline* timeline = nullptr;
  const Key* from = nullptr;
  /// `from` again, where it is held.
  const Key* to = nullptr;
  /// How far it has come from one to the other, after the curve.
  double share = 0;
  Pose pose;
  Point pivot;
  /// A sprite's image after character maps. None if a map hides it.
  Index file = none;
  double progress = 0;
};

struct Sampler {
  const Project& project;
  const Defects& defects;
  /// What stands in for each file. Empty without character maps.
  std::span<const Index> mapped_files;

  [[nodiscard]] Moment moment(const Animation& animation, double time) const;
  /// As above, with a given mainline key.
  [[nodiscard]] Moment moment(const Animation& animation, double time, const MainlineKey& key) const;
  [[nodiscard]] Sample sample(const Moment& moment, const Ref& ref) const;

  [[nodiscard]] Index mapped(Index file) const {
    return mapped_files.empty() || file == none ? file : mapped_files[file];
  }
  /// The key's own pivot, or else the default of its image or box.
  [[nodiscard]] Point pivot_of(const Timeline& timeline, const Key& key) const;
  [[nodiscard]] bool tweens_pivot(const Key& from, const Key& to) const {
    return swaps_default_pivots(from, to) ? defects.sliding_pivot : defects.tweened_pivot;
  }
};

/// Moves `sample` by `share` towards a sample of another animation, turning the short way.
void blend_towards(Sample& sample, const Sample& other, double share);

}  // namespace rigproof::spriter
