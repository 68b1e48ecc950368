#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "model.h"

namespace rigproof::spriter {

/// One step reports the events of no more passes than this.
inline constexpr int max_reported_wraps = 100;

/// The stretch of an animation that one step crossed.
struct Sweep {
  double from = 0;
  double to = 0;
  /// How often it passed the end and started again.
  int wraps = 0;
  bool backward = false;
  /// Whether keys exactly at `from` are still due, as they are after `play` and `seek`.
  bool includes_from = false;
  bool finishes = false;
};

/// The clock of one animation. It wraps or finishes only once it is past the end, or with `on_reaching` also
/// on it.
struct Playhead {
  /// Null only for an entity without animations.
  const Animation* animation = nullptr;
  double time = 0;
  /// Infinite for ever.
  double wraps_left = 0;
  double wraps_in_all = 0;
  bool has_wrapped = false;
  bool fresh = true;
  bool finished = false;

  static Playhead start(const Animation& animation, std::optional<int> times);

  /// With `wrap_once`, a long step leaves the time past the end, as the reference does.
  Sweep advance(double milliseconds, bool wrap_once, bool on_reaching = false);
  void seek(double milliseconds);
  /// As rigproof::Instance::seek.
  void seek_through_passes(double milliseconds);
};

/// `time` within the animation's length: wrapped if `wraps`, or else clamped. The end stays the end.
double time_within(const Animation& animation, double time, bool wraps);

/// How many of the keys are at or before `time`.
template <class Timed>
std::size_t keys_until(const std::vector<Timed>& keys, double time) {
  const auto reached = [&](const Timed& key) { return key.time <= time; };
  return static_cast<std::size_t>(std::partition_point(keys.begin(), keys.end(), reached) - keys.begin());
}

/// Calls `visit` with each key that the sweep crossed, in that order.
template <class Timed, class Visit>
void for_keys_crossed(const std::vector<Timed>& keys, const Sweep& sweep, double length, Visit visit) {
  if (sweep.wraps == 0 && sweep.from == sweep.to && !sweep.includes_from) return;
  for (int pass = 0; pass <= sweep.wraps; ++pass) {
    const double from = pass == 0 ? sweep.from : sweep.backward ? length : 0;
    const double to = pass == sweep.wraps ? sweep.to : sweep.backward ? 0 : length;
    const auto due = [&](const Timed& key) { return key.time != from || pass > 0 || sweep.includes_from; };
    const double low = sweep.backward ? to : from;
    const auto first =
        std::partition_point(keys.begin(), keys.end(), [&](auto& key) { return key.time < low; });
    const auto last =
        keys.begin() + static_cast<std::ptrdiff_t>(keys_until(keys, sweep.backward ? from : to));
    for (std::ptrdiff_t i = 0; i < last - first; ++i) {
      if (const Timed& key = sweep.backward ? last[-1 - i] : first[i]; due(key)) visit(key);
    }
  }
}

/// The defect `lost_keys`. The reference only remembers the time of the last key that it took, takes the next
/// only if that is later, and knows of a loop only by a time before the remembered one.
struct KeyCursor {
  std::size_t next = 0;
  std::size_t current = 0;
  double taken_time = -1;

  /// Calls `visit` with each key that the reference would take on reaching `time`. There must be keys.
  template <class Timed, class Visit>
  void catch_up(const std::vector<Timed>& keys, double time, Visit visit) {
    for (;;) {
      const bool looped = time < taken_time;
      const bool later = keys[next].time > taken_time;
      const bool reached = keys[next].time <= time;
      if (looped ? !later && !reached : !later || !reached) {
        if (looped) taken_time = -1;
        return;
      }
      taken_time = keys[current = next].time;
      next = (next + 1) % keys.size();
      visit(keys[current]);
    }
  }
};

}  // namespace rigproof::spriter
