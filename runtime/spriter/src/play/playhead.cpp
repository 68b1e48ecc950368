#include "play/playhead.h"

#include <cmath>
#include <limits>
#include <utility>

namespace rigproof::spriter {

double time_within(const Animation& animation, double time, bool wraps) {
  const double length = animation.length;
  if (time >= 0 && time <= length) return time;
  if (!wraps || length == 0 || !std::isfinite(time)) return time > length ? length : 0;
  const double rest = std::fmod(time, length);
  if (time < 0) return rest < 0 ? rest + length : 0;
  return rest > 0 ? rest : length;
}

Playhead Playhead::start(const Animation& animation, std::optional<int> times) {
  const int passes = times.value_or(animation.loops ? 0 : 1);
  const double wraps = passes == 0 ? std::numeric_limits<double>::infinity() : passes - 1;
  return {&animation, 0, wraps, wraps};
}

Sweep Playhead::advance(double milliseconds, bool wrap_once, bool on_reaching) {
  Sweep sweep{time, time};
  if (animation == nullptr || finished) return sweep;
  sweep.backward = milliseconds < 0;
  sweep.includes_from = std::exchange(fresh, false);
  const double length = animation->length;
  time += milliseconds;
  const double beyond = sweep.backward ? -time : time - length;
  const bool on_end = on_reaching && milliseconds > 0 && beyond >= 0 && std::fmod(beyond, length) == 0;
  if (beyond > 0 || on_end) {
    const bool once = wrap_once && !sweep.backward;
    const double wanted =
        once || length == 0 ? 1 : std::clamp(std::ceil(beyond / length) + (on_end ? 1 : 0), 1.0, 1e18);
    const double wraps = std::min(wanted, wraps_left);
    wraps_left -= wraps;
    has_wrapped = has_wrapped || wraps > 0;
    sweep.wraps = static_cast<int>(std::min<double>(wraps, max_reported_wraps));
    sweep.finishes = finished = wraps < wanted;
    time = once && !finished ? beyond : time_within(*animation, time, !finished);
    if (on_end && !once && !finished) time = 0;
  }
  sweep.to = time;
  return sweep;
}

void Playhead::seek(double milliseconds) {
  if (animation == nullptr) return;
  time = time_within(*animation, milliseconds, wraps_left > 0);
  fresh = true;
  finished = false;
}

void Playhead::seek_through_passes(double milliseconds) {
  const double length = animation->length;
  if (length <= 0) return seek(0);
  const double wraps = std::floor(std::max(milliseconds, 0.0) / length);
  const double rest = std::fmod(milliseconds, length);
  seek(wraps > wraps_in_all ? length : rest < 0 ? rest + length : rest);
  wraps_left = std::max(wraps_in_all - wraps, 0.0);
}

}  // namespace rigproof::spriter
