#include "conversions.h"
#include "play/machine.h"

namespace rigproof::openbone {

bool Machine::triggers(Index index, const PointerEvent& event) {
  using Trigger = model::PointerListener::Trigger;
  const model::PointerListener& listener = data_.listeners[index];
  const bool hit = listener.slot == none || context_.hit_areas.hit(listener.slot, event.at);
  const bool was_armed = armed_[index];
  switch (listener.trigger) {
    case Trigger::down:
      return hit && event.action == PointerAction::down;
    case Trigger::up:
      return hit && event.action == PointerAction::up;
    case Trigger::move:
      return hit && event.action == PointerAction::move;
    case Trigger::click:
      if (event.action == PointerAction::down && hit) armed_[index] = true;
      if (event.action == PointerAction::up) armed_[index] = false;
      return hit && was_armed && event.action == PointerAction::up;
    case Trigger::enter:
    case Trigger::exit:
      break;
  }
  armed_[index] = hit;
  return hit != was_armed && hit == (listener.trigger == Trigger::enter);
}

// The rig still has the last frame's pose, which is the one that the user saw.
void Machine::handle_pointer(const PointerEvent& event) {
  pointer_at_ = event.at;
  if (event.action != PointerAction::move) pointer_down_ = event.action == PointerAction::down;
  tell_scripts(event);
  for (Index index = 0; index < data_.listeners.size(); ++index) {
    if (!triggers(index, event)) continue;
    activity_.listener = index;
    perform(data_.listeners[index].actions, data_.listeners[index].audio_source, SoundOwner::nobody);
  }
}

Machine::FiredEvent Machine::raise(Index type) {
  context_.mixer.play_event_sound(type, SoundOwner::nobody);
  const model::Payload& payload = doc_.events[type].payload;
  return {{doc_.event_names.name(type),
           {},
           elapsed_,
           payload.int_value,
           payload.float_value,
           payload.string_value},
          type};
}

void Machine::perform(const std::vector<model::Action>& actions, std::string_view source, SoundOwner owner) {
  for (const model::Action& action : actions) perform(action, source, owner);
}

void Machine::perform(const model::Action& action, std::string_view source, SoundOwner owner) {
  using Type = model::Action::Type;
  const Index object = action.object;
  Mixer& mixer = context_.mixer;
  switch (action.type) {
    case Type::set_input:
      return inputs_.set(object, *action.value);
    case Type::toggle_input:
      return inputs_.set(object, !as_boolean(inputs_[object]));
    case Type::fire:
      return inputs_.fire(object);
    case Type::report_event:
      return fired_.push_back(raise(object));
    case Type::run_script:
      return call_script(shared_script(object), std::get<std::string>(*action.value));
    case Type::play_sound:
      // A state starts each of its looping sounds once, however many of its hooks name it.
      mixer.play({object, source, action.amount.value_or(1), owner,
                  owner == SoundOwner::nobody ? nullptr : &doc_.sounds[object]});
      return;
    case Type::stop_sound:
      return mixer.stop_sound(object, action.amount);
    case Type::set_emitter:
      return context_.overrides.set_emitting(context_.rig, object, std::get<bool>(*action.value));
    case Type::emit_particles:
      return context_.rig.particles.request(object, *action.amount);
    case Type::set_mute:
      return inputs_.set_muted(object, action.value ? std::get<bool>(*action.value) : !mixer.muted(object));
  }
}

}  // namespace rigproof::openbone
