#pragma once

#include "play/node.h"

// The reference's `cacheFrameRate`. It would only slow this runtime down, so games are not offered it. It is
// here so that a scenario with it has a second opinion, for ports that do have it.
//
// The time of an animation that plays alone is cut into frames. The first visit to a frame stores the bones'
// and slots' matrices, and later visits load them, whatever has changed meanwhile.
namespace rigproof::dragonbones::play {

struct FrameCache {
  struct Entry {
    Matrix matrix;
    Transform placed;
  };
  /// Into `entries`, or `none`.
  struct Frame {
    std::vector<Index> bones;
    std::vector<Index> slots;
  };

  /// Both are shared by all nodes of one armature.
  std::map<const model::Armature*, double> rates;
  std::map<std::pair<const model::Animation*, double>, Frame> frames;
  std::vector<Entry> entries;
};

struct CacheUse {
  /// The frame on show, or -1.
  double frame = -1;
  /// Whether this tick has stayed on that frame, and so moves nothing.
  bool holds = false;
  /// Whose frames it uses. Null once another run has started.
  const model::Animation* animation = nullptr;
  /// The entries on show.
  FrameCache::Frame shown;
  /// Only slots that wear the default skin are cached.
  std::vector<bool> caches_slot;
};

/// Only the first rate of an armature counts. It goes on to the guests on show.
void set_cache_rate(Node& node, double rate);
void pass_cache_rate_on(const Node& host, Node& guest);

/// Before the node's runs advance.
void begin_cached_tick(Node& node);
enum class Sampling : std::uint8_t { all, all_but_poses, nothing };
/// Rounds the run's playhead down, and says which of its tracks the cache leaves to do.
Sampling consult_cache(Node& node, Run& run);
/// In place of `solve_bones` and `update_slots`.
void pose_from_cache(Node& node);

}  // namespace rigproof::dragonbones::play
