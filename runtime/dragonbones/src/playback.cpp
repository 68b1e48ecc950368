#include "rigproof/dragonbones/playback.h"

#include "access.h"
#include "node_lookup.h"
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

void change_mask_of(const std::weak_ptr<play::Node>& weak, std::uint64_t serial, std::string_view bone,
                    bool lets_through, bool with_children) {
  play::Run* run = active_run(weak, serial);
  if (run == nullptr) return;
  const std::shared_ptr<play::Node> node = weak.lock();
  play::change_mask(*node, *run, bone_named(*node, bone), lets_through, with_children);
}

}  // namespace

play::Run* Access::run(const Playback& playback) {
  return active_run(playback.node_, playback.serial_);
}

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
  return fade_state() == FadeState::out;
}

FadeState Playback::fade_state() const {
  const play::Run* run = active_run(node_, serial_);
  if (run == nullptr || run->fade.way == play::Fade::Way::neither) return FadeState::none;
  return run->fade.way == play::Fade::Way::in ? FadeState::in : FadeState::out;
}

bool Playback::playing() const {
  const play::Run* run = active_run(node_, serial_);
  return run && !run->stopped && run->head.phase != play::Phase::done;
}

double Playback::total_time() const {
  const play::Run* run = active_run(node_, serial_);
  return run ? run->pass_seconds() : 0;
}

int Playback::passes_done() const {
  const play::Run* run = active_run(node_, serial_);
  return run && run->head.passes > 0 ? static_cast<int>(std::min<double>(run->head.passes, INT32_MAX)) : 0;
}

int Playback::layer() const {
  const play::Run* run = active_run(node_, serial_);
  return run ? run->layer : 0;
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

void Playback::set_times(int times) const {
  if (times < 0) throw Error("a number of passes cannot be negative");
  play::Run* run = active_run(node_, serial_);
  // An animation of no length has one pass, here as at its start.
  if (run == nullptr || run->animation->frames == 0) return;
  run->times = times;
  run->redirected = true;
}

void Playback::set_auto_fade_out(std::optional<double> seconds) const {
  require_finite(seconds.value_or(0), "a fade's duration");
  if (play::Run* run = active_run(node_, serial_)) {
    run->auto_fade_out = seconds.value_or(-1);
    run->redirected = true;
  }
}

void Playback::add_to_mask(std::string_view bone, bool with_children) const {
  change_mask_of(node_, serial_, bone, true, with_children);
}

void Playback::remove_from_mask(std::string_view bone, bool with_children) const {
  change_mask_of(node_, serial_, bone, false, with_children);
}

void Playback::clear_mask() const {
  if (play::Run* run = active_run(node_, serial_)) {
    run->extras.edit().mask.clear();
    run->mask_stale = run->remasked = true;
  }
}

}  // namespace rigproof::dragonbones
