#include <cmath>

#include "play/state.h"

namespace rigproof::spriter {

void advance_clocks(State& state, double milliseconds) {
  state.sweep = state.playhead.advance(milliseconds, state.defects.long_step, state.ends_on_reaching);
  Mix& mix = state.mix;
  if (mix.playhead.animation == nullptr) return;
  if (mix.fade_duration > 0) {
    mix.playhead.advance(milliseconds, false);
    mix.fade_elapsed += std::abs(milliseconds);
    mix.weight = 1 - mix.fade_elapsed / mix.fade_duration;
    if (mix.weight <= 0) mix = {};
  } else {
    const double length = state.playhead.animation->length;
    const double fraction = length > 0 ? std::min(state.playhead.time / length, 1.0) : 0;
    mix.playhead.time = fraction * mix.playhead.animation->length;
  }
}

}  // namespace rigproof::spriter
