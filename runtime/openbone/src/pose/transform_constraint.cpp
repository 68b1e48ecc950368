// Copying a target and mapping its properties are the same three steps: read six channels from the target,
// derive a goal for each, and move each bone's channels towards the goals.
#include <algorithm>
#include <bitset>
#include <utility>

#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

using Channels = std::array<double, model::transform_channels>;

struct Goals {
  Channels values{};
  std::bitset<model::transform_channels> given;

  void set(std::size_t channel, double value) {
    values[channel] = value;
    given[channel] = true;
  }
};

/// Calls `action` with each in order, unrolled, so that the tests of which channel it is cost nothing.
template <class Action>
void for_each_channel(Action action) {
  [&]<std::size_t... channel>(std::index_sequence<channel...>) {
    (action(channel), ...);
  }
  (std::make_index_sequence<model::transform_channels>());
}

bool is_scale(std::size_t channel) {
  return channel == ch_scale_x || channel == ch_scale_y;
}

double world_channel(const Matrix& m, std::size_t channel) {
  switch (channel) {
    case ch_rotation:
      return rotation_of(m);
    case ch_x:
      return m.x;
    case ch_y:
      return m.y;
    case ch_scale_x:
      return scale_x_of(m);
    case ch_scale_y:
      return scale_y_of(m);
    default:
      return shear_of(m);
  }
}

/// The target's value or, for a relative constraint, its change from the setup pose.
double read_channel(Rig& rig, const model::Transform& settings, Index target, std::size_t channel) {
  const bool local = settings.local_source;
  const double now = local ? rig.applied(target)[channel] : world_channel(rig.world[target], channel);
  if (!settings.relative) return now;
  const double setup = local ? rig.doc.setup.bones[target][channel]
                             : world_channel(rig.placement * rig.doc.bones[target].setup_world, channel);
  if (is_scale(channel)) return local && setup == 0 ? 0 : now / or_one(setup) - 1;
  const bool wraps = channel == ch_rotation || (channel == ch_shear_y && !local);
  return wraps ? wrap_degrees(now - setup) : now - setup;
}

/// Only a local copy honours a negative weight.
bool has_effect(const model::Transform& settings, double weight) {
  return !(weight <= 0) || (settings.local && settings.mappings.empty());
}

[[gnu::flatten]] void copy_goals(Rig& rig, const model::Transform& settings, Index target,
                                 const Channels& weights, Goals& goals) {
  for_each_channel([&](std::size_t channel) {
    if (has_effect(settings, weights[channel]))
      goals.set(channel, read_channel(rig, settings, target, channel) + settings.offsets[channel]);
  });
  if (!settings.local && !settings.relative) {
    const Point spot = rig.world[target].apply({settings.offsets[ch_x], settings.offsets[ch_y]});
    goals.set(ch_x, spot.x);
    goals.set(ch_y, spot.y);
  }
}

Goals mapped_goals(Rig& rig, const model::Transform& settings, Index target) {
  Goals goals;
  for (const model::Transform::Mapping& mapping : settings.mappings) {
    double value = mapping.offset + read_channel(rig, settings, target, mapping.from) * mapping.scale;
    value = std::max(value, mapping.min.value_or(value));
    value = std::min(value, mapping.max.value_or(value));
    goals.set(mapping.to, goals.values[mapping.to] + value);
  }
  return goals;
}

/// How much a channel that is at `now` changes.
double change_towards(const model::Transform& settings, std::size_t channel, double now, double goal,
                      double weight) {
  if (settings.relative) return (is_scale(channel) ? now * goal : goal) * weight;
  // Copying a local shear is the one case in which an angle does not go the short way.
  const bool wraps =
      channel == ch_rotation || (channel == ch_shear_y && !(settings.local && settings.mappings.empty()));
  return (wraps ? wrap_degrees(goal - now) : goal - now) * weight;
}

void write_world_channel(Matrix& m, const model::Transform& settings, std::size_t channel, double goal,
                         double weight) {
  const double now = is_scale(channel) ? or_one(world_channel(m, channel)) : world_channel(m, channel);
  const double change = change_towards(settings, channel, now, goal, weight);
  if (channel == ch_rotation) turn_axes(m, change);
  if (channel == ch_x) m.x += change;
  if (channel == ch_y) m.y += change;
  if (channel == ch_scale_x) scale_axes(m, (now + change) / now, 1);
  if (channel == ch_scale_y) scale_axes(m, 1, (now + change) / now);
  if (channel == ch_shear_y) set_shear(m, now + change);
}

[[gnu::flatten]] void move_towards_goals(Rig& rig, const model::Transform& settings, Index bone,
                                         const Goals& goals, const Channels& weights) {
  Local* const local = settings.local ? &rig.change_applied(bone) : nullptr;
  for_each_channel([&](std::size_t channel) {
    if (!goals.given[channel] || !has_effect(settings, weights[channel])) return;
    if (local != nullptr) {
      double& value = (*local)[channel];
      value += change_towards(settings, channel, value, goals.values[channel], weights[channel]);
    } else {
      write_world_channel(rig.world[bone], settings, channel, goals.values[channel], weights[channel]);
    }
  });
  if (settings.local) {
    rig.update_world(bone);
  } else {
    rig.keep_world(bone);
  }
  rig.update_below(bone);
}

}  // namespace

void solve_transform(Rig& rig, Index constraint) {
  using Value = model::Transform::Value;
  const model::Constraint& data = rig.doc.constraints[constraint];
  const auto& settings = std::get<model::Transform>(data.kind);
  const model::ConstraintValues& values = rig.pose.constraints[constraint];
  Channels weights{values[Value::mix_rotate], values[Value::mix_translate], values[Value::mix_translate],
                   values[Value::mix_scale],  values[Value::mix_scale],     values[Value::mix_shear]};
  for (double& weight : weights) weight *= values[Value::mix];
  if (*std::max_element(weights.begin(), weights.end()) <= 0) return;

  // A mapping reads the target once; a copy reads it again for each bone, which may have moved it.
  Goals goals;
  if (!settings.mappings.empty()) goals = mapped_goals(rig, settings, data.target);
  for (const Index bone : data.bones) {
    if (bone == data.target) continue;
    if (settings.mappings.empty()) copy_goals(rig, settings, data.target, weights, goals);
    move_towards_goals(rig, settings, bone, goals, weights);
  }
}

}  // namespace rigproof::openbone
