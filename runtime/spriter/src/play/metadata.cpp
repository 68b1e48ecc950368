#include <algorithm>
#include <cmath>

#include "play/state.h"

namespace rigproof::spriter {
namespace {

Value value_at(const State& state, const Moment& moment, const Line& line) {
  const Animation& animation = *moment.animation;
  const VariableDefinition& variable = state.entity->variables[line.variable];
  const LineKey* from = key_in_force(animation, line, moment.time);
  const bool is_last = from == &line.keys.back();
  if (from == nullptr || variable.type == VariableType::text || (is_last && !animation.loops)) {
    return value_of(variable, from);
  }
  const LineKey& to = is_last ? line.keys.front() : from[1];
  const bool before_first = moment.time < from->time;
  const double start = from->time - (before_first ? animation.length : 0);
  const double end = to.time + (is_last && !before_first ? animation.length : 0);
  if (end <= start) return from->number;
  const double ratio = std::clamp((moment.eased_time - start) / (end - start), 0.0, 1.0);
  const double value = mix(from->number, to.number, ease(from->curve, ratio, false));
  return variable.type == VariableType::integer ? std::trunc(value) : value;
}

/// Sets the variables that the animation has keys for. With a `share` below 1, numbers move only so far.
void apply_variables(State& state, const Playhead& playhead, double share) {
  std::optional<Moment> found;
  const auto moment = [&]() -> const Moment& {
    return found ? *found : found.emplace(state.sampler().moment(*playhead.animation, playhead.time));
  };
  for (const auto* lines : {&playhead.animation->lines, &playhead.animation->object_lines}) {
    for (const Line& line : *lines) {
      if (line.kind != LineKind::variable) continue;
      const bool stepped = state.defects.stepped_variables && &playhead == &state.playhead &&
                           lines == &playhead.animation->lines;
      const VariableDefinition& variable = state.entity->variables[line.variable];
      const Value keyed =
          stepped ? value_of(variable, state.stepped_values[line.variable]) : value_at(state, moment(), line);
      Value& value = state.variables[line.variable].value;
      if (variable.type != VariableType::text && share < 1) {
        std::get<double>(value) += (std::get<double>(keyed) - variable.number) * share;
      } else if (share >= 0.5) {
        value = keyed;
      }
    }
  }
}

void sample_variables(State& state) {
  state.variables.clear();
  for (const VariableDefinition& variable : state.entity->variables) {
    state.variables.push_back({variable.object, variable.name, value_of(variable, nullptr)});
  }
  if (state.variables.empty() || state.playhead.animation == nullptr) return;
  if (state.mix.playhead.animation == nullptr) return apply_variables(state, state.playhead, 1);
  const auto apply_share = [&](const Playhead& playhead, double share) {
    if (share > 0) apply_variables(state, playhead, share);
  };
  apply_share(state.mix.playhead, state.mix.weight);
  apply_share(state.playhead, 1 - state.mix.weight);
  for (std::size_t i = 0; i < state.variables.size(); ++i) {
    if (state.entity->variables[i].type != VariableType::integer) continue;
    state.variables[i].value = std::trunc(std::get<double>(state.variables[i].value));
  }
}

}  // namespace

const LineKey* key_in_force(const Animation& animation, const Line& line, double time) {
  const std::size_t reached = keys_until(line.keys, time);
  return reached > 0 ? &line.keys[reached - 1] : animation.loops ? &line.keys.back() : nullptr;
}

Value value_of(const VariableDefinition& variable, const LineKey* key) {
  if (variable.type == VariableType::text)
    return std::string_view(key != nullptr ? key->text : variable.text);
  return key != nullptr ? key->number : variable.number;
}

void read_metadata(State& state) {
  sample_variables(state);
  state.tags.clear();
  for (const Index tag : state.announced_tags) state.tags.push_back({{}, state.project->tags[tag]});
  if (state.playhead.animation == nullptr) return;
  for (const Line& line : state.playhead.animation->object_lines) {
    if (line.kind != LineKind::tag) continue;
    if (const LineKey* key = key_in_force(*state.playhead.animation, line, state.playhead.time)) {
      for (const Index tag : key->tags) state.tags.push_back({line.name, state.project->tags[tag]});
    }
  }
}

}  // namespace rigproof::spriter
