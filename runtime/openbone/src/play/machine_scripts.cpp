#include <fmt/core.h>

#include "conversions.h"
#include "play/machine.h"
#include "rigproof/error.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {
namespace {

/// A script that answers each event with two would otherwise double them in every frame.
constexpr std::size_t max_waiting_events = 4096;

json::Value input_for_script(const InputValue& value) {
  return std::visit([](const auto& held) { return json::Value(held); }, value);
}

InputValue input_from_script(const json::Value& value, model::Input::Type type) {
  // NaN and undefined also arrive as null.
  if (value.is(json::Type::null))
    return type == model::Input::Type::string ? InputValue("null") : InputValue(0.0);
  if (value.is(json::Type::boolean)) return value.boolean();
  if (value.is(json::Type::number)) return value.number();
  if (value.is(json::Type::string)) return value.string();
  throw Error(fmt::format("an input cannot be set to {}", json::describe(value.type())));
}

/// Null counts as missing.
const json::Value* given_member(const json::Value& object, std::string_view key) {
  const json::Value* member = object.find(key);
  return member != nullptr && !member->is(json::Type::null) ? member : nullptr;
}

json::Value bone_for_script(const Rig& rig, Index bone) {
  if (bone == none) return nullptr;
  const Local& local = rig.pose.bones[bone];
  const Matrix& world = rig.world[bone];
  return json::Object{{"x", local[ch_x]},
                      {"y", local[ch_y]},
                      {"rotation", local[ch_rotation]},
                      {"scaleX", local[ch_scale_x]},
                      {"scaleY", local[ch_scale_y]},
                      {"worldX", world.x},
                      {"worldY", world.y},
                      {"worldRotation", rotation_of(world)}};
}

void override_bone(Overrides& overrides, Index bone, const json::Value& properties) {
  if (bone == none) return;
  for (std::size_t channel = 0; channel < channel_count; ++channel) {
    const json::Value* value = given_member(properties, model::channel_words.at(channel));
    if (value == nullptr) continue;
    if (std::abs(value->number()) > max_magnitude)
      throw Error(fmt::format("{} is beyond the limit of 1e9", value->number()));
    overrides.bones[bone].at(channel) = value->number();
  }
}

void override_slot(Overrides& overrides, const model::Document& doc, Index slot,
                   const json::Value& properties) {
  if (slot == none) return;
  Overrides::OnSlot& set = overrides.slots[slot];
  if (const json::Value* color = properties.find("color")) {
    const bool clears = color->is(json::Type::null) || color->string().empty();
    set.color = clears ? std::nullopt : parse_color(color->string());
    if (!clears && !set.color) throw Error(excerpt(color->string(), 40) + " is not a colour");
  }
  if (const json::Value* name = properties.find("attachment")) {
    set.label = none;
    if (name->is(json::Type::null)) return;
    const auto known = doc.slots[slot].labels.find(name->string());
    set.label = known == doc.slots[slot].labels.end() ? unlisted_label : known->second;
    if (set.label == unlisted_label) set.unlisted_name = name->string();
  }
}

std::string log_line(const json::Array& arguments) {
  std::vector<std::string> parts;
  for (const json::Value& argument : arguments)
    parts.push_back(argument.is(json::Type::string) ? argument.string() : json::to_text(argument));
  return join(parts, " ");
}

}  // namespace

std::unique_ptr<Script> Machine::load_script(Index script) {
  ScriptHost& host = *this;
  return std::make_unique<Script>(doc_.script_names.name(script), doc_.scripts[script], script,
                                  context_.limits, host);
}

Script& Machine::shared_script(Index script) {
  std::unique_ptr<Script>& loaded = shared_scripts_[script];
  if (!loaded) loaded = load_script(script);
  return *loaded;
}

void Machine::call_script(Script& script, std::string_view function, const json::Value* argument) {
  if (script.call(function, argument)) activity_.script = script.index();
}

void Machine::call_scripts(std::string_view function, const json::Value& argument, bool states_too) {
  for (const Index script : data_.scripts) call_script(shared_script(script), function, &argument);
  if (!states_too) return;
  for (const Layer& layer : layers_) {
    for (const auto& script : layer.scripts) call_script(*script, function, &argument);
  }
}

void Machine::tell_scripts(const FiredEvent& fired) {
  if (doc_.scripts.empty()) return;
  const Event& event = fired.event;
  json::Value told = json::Object{
      {"name", event.name},
      {"id", fired.type == none ? event.name : std::string_view(doc_.event_names.id(fired.type))},
      {"time", event.time},
      {"int", event.int_value},
      {"float", event.float_value},
      {"string", event.string_value}};
  if (!event.animation.empty()) {
    const model::EventType& type = doc_.events[fired.type];
    if (!type.audio.empty()) told.set("audio", type.audio);
    if (type.volume) told.set("volume", *type.volume);
  }
  told.set("animation", event.animation);
  call_scripts("onEvent", told, true);
}

void Machine::tell_scripts(const PointerEvent& event) {
  if (data_.scripts.empty()) return;
  const char* type = event.action == PointerAction::down ? "down"
                     : event.action == PointerAction::up ? "up"
                                                         : "move";
  call_scripts("onPointer", json::Object{{"type", type}, {"x", event.at.x}, {"y", event.at.y}}, false);
}

void Machine::emit_from_script(const std::string& name, const json::Value& payload) {
  if (fired_.size() >= max_waiting_events)
    throw Error(fmt::format("more than {} events in one frame", max_waiting_events));
  activity_.script_has_emitted = true;
  const Index type = doc_.event_names.find(name);
  FiredEvent fired = type == none ? FiredEvent{{.time = elapsed_}} : raise(type);
  const json::Value* text = given_member(payload, "string");
  const auto strings = std::make_shared<const std::array<std::string, 2>>(
      std::array{name, text != nullptr ? text->string() : ""});
  fired.strings = strings;
  fired.event.name = strings->front();
  if (text != nullptr) fired.event.string_value = strings->back();
  if (const json::Value* number = given_member(payload, "int")) fired.event.int_value = number->number();
  if (const json::Value* number = given_member(payload, "float")) fired.event.float_value = number->number();
  fired_.push_back(std::move(fired));
}

std::optional<json::Value> Machine::serve(std::string_view script, ScriptCall call,
                                          const json::Array& arguments) {
  const json::Value nothing;
  const auto name = [&]() -> const std::string& {
    return (arguments.empty() ? nothing : arguments[0]).string();
  };
  const json::Value& second = arguments.size() < 2 ? nothing : arguments[1];
  switch (call) {
    case ScriptCall::time:
      return json::Value(elapsed_);
    case ScriptCall::input:
      if (const Index input = data_.input_names.find(name()); input != none)
        return input_for_script(inputs_[input]);
      break;
    case ScriptCall::set_input: {
      const Index input = data_.input_names.require(name(), "input");
      inputs_.set(input, input_from_script(second, data_.inputs[input].type));
      break;
    }
    case ScriptCall::fire:
      inputs_.fire(data_.input_names.require(name(), "input"));
      break;
    case ScriptCall::emit:
      emit_from_script(name(), second);
      break;
    case ScriptCall::bone:
      return bone_for_script(context_.rig, doc_.bone_names.find(name()));
    case ScriptCall::set_bone:
      override_bone(context_.overrides, doc_.bone_names.find(name()), second);
      break;
    case ScriptCall::slot:
      override_slot(context_.overrides, doc_, doc_.slot_names.find(name()), second);
      break;
    case ScriptCall::pointer:
      return json::Value(json::Object{{"x", pointer_at_.x}, {"y", pointer_at_.y}, {"down", pointer_down_}});
    case ScriptCall::log:
      context_.outbox.post(ScriptLog{script, log_line(arguments)});
      break;
  }
  return std::nullopt;
}

}  // namespace rigproof::openbone
