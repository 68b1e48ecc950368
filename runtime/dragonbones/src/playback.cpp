#include "rigproof/dragonbones/playback.h"

#include "lookup.h"
#include "play/stages.h"

namespace rigproof::dragonbones {
namespace {

// The rig's one thread makes this call, so the node outlives it.
play::Run* active_run(const std::weak_ptr<play::Node>& weak, std::uint64_t serial) {
  const std::shared_ptr<play::Node> node = weak.lock();
  if (!node) return nullptr;
  for (play::Run* run : node->active) {
    if (run->serial == serial) return run;
  }
  return nullptr;
}

}  // namespace

Playback::operator bool() const {
  return active_run(node_, serial_) != nullptr;
}

std::string_view Playback::animation() const {
  const play::Run* run = active_run(node_, serial_);
  return run ? std::string_view(run->animation->name) : std::string_view();
}

double Playback::time() const {
  const play::Run* run = active_run(node_, serial_);
  return run ? std::min(run->head.time, run->animation->duration) : 0;
}

bool Playback::completed() const {
  const play::Run* run = active_run(node_, serial_);
  return run && run->head.phase == play::Phase::done;
}

bool Playback::fading_out() const {
  const play::Run* run = active_run(node_, serial_);
  return run && run->fade.way == play::Fade::Way::out;
}

void Playback::stop() const {
  if (play::Run* run = active_run(node_, serial_)) run->stopped = true;
}

void Playback::resume() const {
  if (play::Run* run = active_run(node_, serial_)) {
    run->stopped = run->held_by_fade = false;
    run->resumed = true;
  }
}

void Playback::seek(double seconds) const {
  require_finite(seconds, "a time");
  if (play::Run* run = active_run(node_, serial_)) play::seek(*run, seconds);
}

void Playback::set_speed(double factor) const {
  require_finite(factor, "a speed");
  if (play::Run* run = active_run(node_, serial_)) run->speed = factor;
}

void Playback::set_weight(double weight) const {
  require_finite(weight, "a weight");
  if (play::Run* run = active_run(node_, serial_)) play::set_weight(*run, weight);
}

void Playback::set_parameter(double x) const {
  require_finite(x, "a parameter");
  if (play::Run* run = active_run(node_, serial_)) run->parameter = x;
}

void Playback::fade_out(double seconds, bool pause) const {
  require_finite(seconds, "a fade's duration");
  if (play::Run* run = active_run(node_, serial_)) play::fade_out(*run, seconds, pause);
}

}  // namespace rigproof::dragonbones
