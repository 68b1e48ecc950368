#include "play/inputs.h"

#include <algorithm>

#include "conversions.h"

namespace rigproof::openbone {
namespace {

void apply_binding(model::Pose& pose, const model::Binding& binding, double input) {
  const double share = binding.in_max == binding.in_min
                           ? (input >= binding.in_max ? 1 : 0)
                           : clamp_unit((input - binding.in_min) / (binding.in_max - binding.in_min));
  const double value = mix(binding.out_min, binding.out_max, share);
  switch (binding.target) {
    case model::Binding::Target::bone:
      pose.bones[binding.object][binding.channel] = value;
      return;
    case model::Binding::Target::alpha:
      pose.slots[binding.object].color.a = value;
      return;
    case model::Binding::Target::color:
      pose.slots[binding.object].color = mix(binding.color_min, binding.color_max, share);
      return;
    case model::Binding::Target::constraint:
      pose.constraints[binding.object][binding.channel] = value;
      return;
  }
}

}  // namespace

Inputs::Inputs(const model::Machine& machine, Mixer& mixer, Outbox& outbox)
    : machine_(machine), mixer_(mixer), outbox_(outbox), fired_(machine.inputs.size()) {
  for (const model::Input& input : machine.inputs) values_.push_back(input.initial);
}

void Inputs::adopt_mutes() {
  for (Index input = 0; input < values_.size(); ++input) {
    const Index bus = machine_.inputs[input].mutes;
    if (bus == none) continue;
    if (std::get<bool>(values_[input])) mixer_.set_muted(bus, true);
    values_[input] = mixer_.muted(bus);
    changed_ = true;
  }
}

void Inputs::set(Index input, const InputValue& value) {
  using Type = model::Input::Type;
  const model::Input& declared = machine_.inputs[input];
  if (declared.type == Type::trigger) return fire(input);
  InputValue converted;
  if (declared.type == Type::string) {
    converted = as_string(value);
  } else if (declared.type == Type::boolean) {
    const auto* text = std::get_if<std::string>(&value);
    converted = text != nullptr ? *text == "true" : as_boolean(value);
  } else {
    converted = as_number(value);
    if (!std::isfinite(std::get<double>(converted))) return;
  }
  if (converted == values_[input]) return;
  values_[input] = converted;
  changed_ = true;
  if (declared.mutes != none) mixer_.set_muted(declared.mutes, std::get<bool>(converted));
  outbox_.post(InputChange{machine_.input_names.name(input), std::move(converted)});
}

void Inputs::fire(Index input) {
  fired_[input] = true;
  outbox_.post(InputChange{machine_.input_names.name(input), true});
}

void Inputs::set_muted(Index bus, bool muted) {
  for (Index input = 0; input < values_.size(); ++input) {
    if (machine_.inputs[input].mutes != bus) continue;
    if (std::get<bool>(values_[input]) != muted) return set(input, muted);
    break;
  }
  mixer_.set_muted(bus, muted);
}

bool Inputs::holds(const model::Condition& condition) const {
  using Test = model::Condition::Test;
  if (machine_.inputs[condition.input].type == model::Input::Type::trigger) return fired_[condition.input];
  const InputValue& value = values_[condition.input];
  const double excess = as_number(value) - as_number(condition.value);
  const bool both_numbers =
      std::holds_alternative<double>(value) && std::holds_alternative<double>(condition.value);
  switch (condition.test) {
    // These two can both hold: only the first forgives a tiny difference.
    case Test::equal:
      return both_numbers ? std::abs(excess) < 1e-9 : value == condition.value;
    case Test::unequal:
      return value != condition.value;
    case Test::greater:
      return excess > 0;
    case Test::less:
      return excess < 0;
    case Test::at_least:
      return excess >= 0;
    case Test::at_most:
      break;
  }
  return excess <= 0;
}

bool Inputs::allow(const model::Transition& transition) const {
  return std::all_of(transition.conditions.begin(), transition.conditions.end(),
                     [this](const model::Condition& condition) { return holds(condition); });
}

void Inputs::consume_triggers(const model::Transition& transition) {
  for (const model::Condition& condition : transition.conditions) fired_[condition.input] = false;
}

void Inputs::drive(Rig& rig) const {
  for (Index input = 0; input < values_.size(); ++input) {
    if (const Index number = machine_.inputs[input].number; number != none) {
      rig.number_inputs[number] = std::get<double>(values_[input]);
    }
  }
  for (const model::Binding& binding : machine_.bindings) {
    if (const double input = as_number(values_[binding.input]); std::isfinite(input))
      apply_binding(rig.pose, binding, input);
  }
}

}  // namespace rigproof::openbone
