#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "model/document.h"

namespace rigproof::openbone {

struct Rig;

using model::particle_step;
/// A longer frame loses the rest of its time.
inline constexpr double max_particle_steps = 30;

/// The steps that an emitter takes before its first.
double warm_steps_of(const model::Emitter& emitter);

/// In the rig's space, or for a local emitter in its bone's.
struct Particle {
  Point at;
  Point velocity;
  double age = 0;
  double life = 0;
  double start_size = 0;
  double end_size = 0;
  double start_rotation = 0;
  double end_rotation = 0;
  double spin = 0;
};

/// The emitter that one slot is running.
class ParticleSource {
 public:
  /// Forgets every particle. With nullptr, nothing runs.
  void start(const model::Emitter* emitter, std::uint32_t slot_hash);
  /// Begins the cycle again at the next step, so that its bursts replay.
  void restart() { was_emitting_ = false; }
  /// `extra` particles are born besides the emitter's own.
  void step(const Matrix& bone, const model::SlotPose& pose, double extra);

  [[nodiscard]] const model::Emitter* emitter() const { return emitter_; }
  /// Oldest first.
  [[nodiscard]] const std::vector<Particle>& alive() const { return alive_; }
  [[nodiscard]] double cycle_time() const { return cycle_time_; }

 private:
  void tick(const Matrix& bone, bool emitting, double rate, double extra);
  void age_particles();
  double run_cycle();
  void spawn(const Matrix& bone, Point origin, double age);
  double random();
  double between(double least, double most) { return mix(least, most, random()); }
  /// Draws no number where there is no choice.
  double pick(model::Emitter::Range range) {
    return range.least == range.most ? range.least : between(range.least, range.most);
  }

  const model::Emitter* emitter_ = nullptr;
  std::vector<Particle> alive_;
  std::uint32_t random_state_ = 0;
  double cycle_time_ = 0;
  /// The fraction of a particle that the rate has earned so far.
  double owed_ = 0;
  bool was_emitting_ = false;
  /// Unset before the first step.
  std::optional<Point> last_origin_;
};

/// Every slot's emitter, on one fixed clock.
class Particles {
 public:
  explicit Particles(const model::Document& doc);

  /// Takes the steps that `seconds` completes, all in the rig's present pose.
  void advance(const Rig& rig, double seconds);
  void step(const Rig& rig);
  /// Forgets every particle, and sets the time since the last step.
  void reset(double since_step);

  /// These two do nothing on a slot that never has an emitter.
  void restart(Index slot);
  void request(Index slot, double count);
  /// Nullptr for such a slot.
  [[nodiscard]] const ParticleSource* source(Index slot) const;
  [[nodiscard]] double since_step() const { return since_step_; }

 private:
  const model::Document& doc_;
  // Both follow Document::emitter_slots.
  std::vector<ParticleSource> sources_;
  std::vector<double> requested_;
  double since_step_ = 0;
};

}  // namespace rigproof::openbone
