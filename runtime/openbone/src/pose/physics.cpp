#include <algorithm>

#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

/// A longer frame loses the rest of its time.
constexpr double max_physics_steps = 8;

/// Moves a spring's anchor. What inertia does not resist carries the mass along at once.
void drag_anchor(Springs::Mass& mass, Point anchor, double inertia) {
  const double carried = 1 - clamp_unit(inertia);
  const Point shift{(anchor.x - mass.anchor.x) * carried, (anchor.y - mass.anchor.y) * carried};
  mass.at = {mass.at.x + shift.x, mass.at.y + shift.y};
  mass.before = {mass.before.x + shift.x, mass.before.y + shift.y};
  mass.anchor = anchor;
}

void simulate_springs(Springs& springs, const model::ConstraintValues& values, Point force, double step) {
  using Value = model::Physics::Value;
  const double due = whole_steps(springs.time / step);
  const int count = static_cast<int>(std::min(max_physics_steps, due - springs.steps));
  springs.steps = due;
  // The cap keeps the integration stable.
  const double stiffness = std::min(
      std::max(0.0, values[Value::strength]) / std::max(1e-6, values[Value::mass]), 1 / (step * step));
  const double decay = js::exp(-std::max(0.0, values[Value::damping]) * step);
  for (Springs::Mass& mass : springs.masses) {
    for (int i = 0; i < count; ++i) {
      const Point pull = offset(mass.at, mass.anchor);
      mass.before = mass.at;
      mass.velocity = {(mass.velocity.x + (pull.x * stiffness + force.x) * step) * decay,
                       (mass.velocity.y + (pull.y * stiffness + force.y) * step) * decay};
      mass.at = {mass.at.x + mass.velocity.x * step, mass.at.y + mass.velocity.y * step};
    }
  }
}

void follow_springs(Matrix& world, const model::Physics& settings, const Springs& springs, double bone_length,
                    double weight) {
  const auto& [origin, tip] = springs.masses;
  const double between_steps = clamp_unit(springs.time / settings.step_seconds - springs.steps);
  const Point lag = offset(origin.anchor, mix(origin.before, origin.at, between_steps));
  store(Pair{world.x, world.y} + pair_of(lag) * Pair{settings.x, settings.y} * weight, &world.x);

  const Point swung = offset(origin_of(world), mix(tip.before, tip.at, between_steps));
  if ((settings.rotate <= 0 && settings.scale_x <= 0) || length_of(swung) <= 1e-9) return;
  const Point rest = offset(origin.anchor, tip.anchor);
  turn_axes(world, wrap_degrees((direction_of(swung) - direction_of(rest)) * degrees_per_radian) *
                       settings.rotate * weight);
  if (settings.scale_x <= 0 || bone_length <= 1e-6) return;
  const double rest_length = length_of(rest) > 0 ? length_of(rest) : bone_length;
  const double along = mix(1, length_of(swung) / rest_length, settings.scale_x * weight);
  scale_axes(world, along, settings.volume && along > 1e-6 ? 1 / along : 1);
}

}  // namespace

void solve_physics(Rig& rig, Index constraint, double seconds) {
  using Value = model::Physics::Value;
  const auto& settings = std::get<model::Physics>(rig.doc.constraints[constraint].kind);
  const model::ConstraintValues& values = rig.pose.constraints[constraint];
  const Index bone = rig.doc.constraints[constraint].bones[0];
  const double length = rig.doc.bones[bone].length;
  const Point origin = origin_of(rig.world[bone]);
  const Point tip = rig.world[bone].apply({length > 1e-6 ? length : 1, 0});

  std::optional<Springs>& springs = rig.springs[settings.place];
  if (!springs)
    springs = Springs{{Springs::Mass{origin, origin, {}, origin}, Springs::Mass{tip, tip, {}, tip}}};
  drag_anchor(springs->masses[0], origin, values[Value::inertia]);
  drag_anchor(springs->masses[1], tip, values[Value::inertia]);
  springs->time += seconds;
  const Point force{values[Value::wind] * (rig.doc.unit_scale * rig.placement_scale.x),
                    -values[Value::gravity] * (rig.doc.unit_scale * rig.placement_scale.y)};
  simulate_springs(*springs, values, force, settings.step_seconds);

  if (values[Value::mix] <= 0) return;
  follow_springs(rig.world[bone], settings, *springs, length, clamp_unit(values[Value::mix]));
  rig.keep_world(bone);
  rig.update_below(bone);
}

}  // namespace rigproof::openbone
