#include "pose/particles.h"

#include <algorithm>

#include "pose/rig.h"

namespace rigproof::openbone {

double warm_steps_of(const model::Emitter& emitter) {
  if (!emitter.prewarm || !emitter.loop) return 0;
  return std::clamp(std::ceil(emitter.duration / particle_step - 1e-6), 0.0, 600.0);
}

void ParticleSource::start(const model::Emitter* emitter, std::uint32_t slot_hash) {
  emitter_ = emitter;
  alive_.clear();
  was_emitting_ = false;
  last_origin_.reset();
  if (emitter == nullptr) return;
  random_state_ = emitter->seed ^ slot_hash;
  alive_.reserve(static_cast<std::size_t>(std::min(emitter->max_particles, 1024.0)));
}

// Mulberry32.
double ParticleSource::random() {
  random_state_ += 0x6D2B79F5U;
  std::uint32_t bits = (random_state_ ^ (random_state_ >> 15)) * (random_state_ | 1U);
  bits ^= bits + (bits ^ (bits >> 7)) * (bits | 61U);
  return (bits ^ (bits >> 14)) / 0x1p32;
}

void ParticleSource::step(const Matrix& bone, const model::SlotPose& pose, double extra) {
  const bool emitting = pose.emitting.value_or(emitter_->emitting);
  const double rate = pose.rate.value_or(emitter_->rate);
  if (!last_origin_ && emitting) {
    const double warm_steps = warm_steps_of(*emitter_);
    for (int i = 0; i < warm_steps; ++i) tick(bone, true, rate, std::exchange(extra, 0));
  }
  tick(bone, emitting, rate, extra);
}

void ParticleSource::age_particles() {
  const double damping = emitter_->damping;
  const double fall = emitter_->gravity * particle_step;
  for (Particle& particle : alive_) {
    particle.age += particle_step;
    particle.velocity = {particle.velocity.x * damping, (particle.velocity.y - fall) * damping};
    particle.at = {particle.at.x + particle.velocity.x * particle_step,
                   particle.at.y + particle.velocity.y * particle_step};
  }
  std::erase_if(alive_, [](const Particle& particle) { return particle.age >= particle.life; });
}

/// Moves the cycle on by a step, and returns the size of the bursts that it passed.
double ParticleSource::run_cycle() {
  constexpr double slack = 1e-9;
  const double duration = emitter_->duration;
  const double end = cycle_time_ + particle_step;
  const bool ends = end >= duration - slack;
  double count = 0;
  for (const model::Emitter::Burst& burst : emitter_->bursts) {
    const bool in_this_cycle = burst.time >= cycle_time_ - slack && burst.time < end - slack;
    const bool in_next_cycle = ends && emitter_->loop && burst.time < end - duration - slack;
    if (burst.time <= duration + slack && (in_this_cycle || in_next_cycle)) count += burst.count;
  }
  cycle_time_ = !ends ? end : emitter_->loop ? std::max(0.0, end - duration) : duration;
  return count;
}

void ParticleSource::tick(const Matrix& bone, bool emitting, double rate, double extra) {
  age_particles();
  if (emitting && !was_emitting_) cycle_time_ = owed_ = 0;
  was_emitting_ = emitting;
  double burst = extra;
  double stream = 0;
  if (emitting && (emitter_->loop || cycle_time_ < emitter_->duration)) {
    owed_ += std::max(0.0, rate) * particle_step;
    stream = std::floor(owed_);
    owed_ -= stream;
    burst += run_cycle();
  }
  const double room = std::max(0.0, emitter_->max_particles - static_cast<double>(alive_.size()));
  burst = std::min(burst, room);
  stream = std::min(stream, room - burst);

  const Point origin = origin_of(bone);
  for (int i = 0; i < burst; ++i) spawn(bone, origin, 0);
  // A stream is born along the way that the bone came during the step.
  for (int i = 0; i < stream; ++i) {
    const double born = (i + 1) / stream;
    spawn(bone, mix(last_origin_.value_or(origin), origin, born), (1 - born) * particle_step);
  }
  last_origin_ = origin;
}

// The order in which this draws random numbers is part of the format.
void ParticleSource::spawn(const Matrix& bone, Point origin, double age) {
  using Shape = model::Emitter::Shape;
  const model::Emitter& emitter = *emitter_;
  const double half_spread = emitter.spread / 2 * radians_per_degree;
  double veer = between(-half_spread, half_spread);
  // Along the emitter's direction, and across it.
  Point start;
  if (emitter.shape == Shape::circle) {
    veer = random() * 2 * pi;
    const double reach = std::sqrt(random()) * emitter.radius;
    const Point out = heading_to(veer);
    start = {out.x * reach, out.y * reach};
  } else if (emitter.shape == Shape::box) {
    start.y = between(-emitter.width / 2, emitter.width / 2);
    start.x = between(-emitter.height / 2, emitter.height / 2);
  } else if (emitter.shape == Shape::cone) {
    start.y = between(-emitter.radius, emitter.radius);
    if (emitter.radius > 0) veer = start.y / emitter.radius * half_spread;
  }

  const Point heading = heading_to(emitter.rotation * radians_per_degree + veer);
  const double speed = pick(emitter.speed);
  Point at = emitter.frame.apply(start);
  Point velocity{heading.x * speed, heading.y * speed};
  if (!emitter.local) {
    at = Matrix{bone.a, bone.b, bone.c, bone.d, origin.x, origin.y}.apply(at);
    const Point turned = apply_linear(bone, velocity);
    const double rescale = length_of(turned) > 1e-9 ? speed / length_of(turned) : 0;
    velocity = {turned.x * rescale, turned.y * rescale};
  }
  age = std::max(0.0, age);
  velocity.y -= emitter.gravity * age;
  const Particle particle{{at.x + velocity.x * age, at.y + velocity.y * age},
                          velocity,
                          age,
                          std::max(1e-3, pick(emitter.lifetime)),
                          pick(emitter.start_size),
                          pick(emitter.end_size),
                          pick(emitter.start_rotation),
                          pick(emitter.end_rotation),
                          pick(emitter.spin)};
  if (particle.age < particle.life) alive_.push_back(particle);
}

Particles::Particles(const model::Document& doc)
    : doc_(doc), sources_(doc.emitter_slots.size()), requested_(doc.emitter_slots.size()) {}

void Particles::advance(const Rig& rig, double seconds) {
  if (seconds <= 0 || sources_.empty()) return;
  const double due = whole_steps((since_step_ + seconds) / particle_step);
  for (int i = 0; i < std::min(due, max_particle_steps); ++i) step(rig);
  since_step_ = std::clamp(since_step_ + seconds - due * particle_step, 0.0, particle_step);
}

void Particles::step(const Rig& rig) {
  for (std::size_t i = 0; i < sources_.size(); ++i) {
    const Index slot = doc_.emitter_slots[i];
    const double extra = std::exchange(requested_[i], 0);
    if (!rig.bone_active[doc_.slots[slot].bone]) continue;
    const model::Attachment* attachment = rig.attachment(slot);
    const auto* emitter = attachment != nullptr ? std::get_if<model::Emitter>(&attachment->more) : nullptr;
    if (emitter != sources_[i].emitter()) sources_[i].start(emitter, doc_.slots[slot].name_hash);
    if (emitter != nullptr) sources_[i].step(rig.slot_world(slot), rig.pose.slots[slot], extra);
  }
}

void Particles::reset(double since_step) {
  for (ParticleSource& each : sources_) each.start(nullptr, 0);
  std::fill(requested_.begin(), requested_.end(), 0);
  since_step_ = std::clamp(since_step, 0.0, particle_step);
}

void Particles::restart(Index slot) {
  if (const Index place = doc_.slots[slot].emitter; place != none) sources_[place].restart();
}

void Particles::request(Index slot, double count) {
  if (const Index place = doc_.slots[slot].emitter; place != none && count > 0) requested_[place] += count;
}

const ParticleSource* Particles::source(Index slot) const {
  const Index place = doc_.slots[slot].emitter;
  return place == none ? nullptr : &sources_[place];
}

}  // namespace rigproof::openbone
