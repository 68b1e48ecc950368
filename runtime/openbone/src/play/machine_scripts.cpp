#include <fmt/core.h>

#include <algorithm>

#include "play/machine.h"
#include "rigproof/error.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "script/coercion.h"

namespace rigproof::openbone {
namespace {

/// A script that answers each event with two would otherwise double them in every frame.
constexpr std::size_t max_waiting_events = 4096;

/// What is no string names nothing.
Index index_named(const model::Names& names, const ScriptValue& name,
                  Index (model::Names::*look_up)(std::string_view) const) {
  const auto* text = name.as<std::string>();
  return text != nullptr ? (names.*look_up)(well_formed(*text)) : none;
}

ScriptValue bone_for_script(const Rig& rig, Index bone) {
  if (bone == none) return nullptr;
  const Local& local = rig.pose.bones[bone];
  const Matrix& world = rig.world[bone];
  return ScriptObject{{"x", local[ch_x]},
                      {"y", local[ch_y]},
                      {"rotation", local[ch_rotation]},
                      {"scaleX", local[ch_scale_x]},
                      {"scaleY", local[ch_scale_y]},
                      {"worldX", world.x},
                      {"worldY", world.y},
                      {"worldRotation", rotation_of(world)}};
}

void override_bone(Overrides& overrides, Index bone, const ScriptValue& properties) {
  if (bone == none) return;
  const auto earlier = overrides.bones.find(bone);
  Overrides::OnBone set = earlier == overrides.bones.end() ? Overrides::OnBone() : earlier->second;
  for (std::size_t channel = 0; channel < channel_count; ++channel) {
    // NaN and the infinities arrive as null, which counts as 0.
    const ScriptValue* value = properties.member(model::channel_words.at(channel));
    if (value == nullptr) continue;
    const double number = coerced_number(*value);
    if (std::abs(number) > max_magnitude) throw Error(fmt::format("{} is beyond the limit of 1e9", number));
    set.channels.at(channel) = number;
  }
  if (const ScriptValue* value = properties.member("inherit")) {
    const std::string word = coerced_string(*value);
    const auto found = std::find(model::inherit_words.begin(), model::inherit_words.end(), word);
    if (found == model::inherit_words.end()) throw Error(excerpt(word, 40) + " is not an inherit mode");
    set.inherit = static_cast<Inherit>(found - model::inherit_words.begin());
  }
  overrides.bones[bone] = set;
}

void override_slot(Overrides& overrides, const model::Document& doc, Index slot,
                   const ScriptValue& properties) {
  if (slot == none) return;
  Overrides::OnSlot& set = overrides.slots[slot];
  if (const ScriptValue* color = properties.member("color"))
    set.color =
        coerced_boolean(*color) ? std::optional(coerced_color(color->expect<std::string>())) : std::nullopt;
  if (const ScriptValue* value = properties.member("attachment")) {
    set.label = none;
    if (value->is_null()) return;
    std::string name = well_formed(coerced_string(*value));
    const auto known = doc.slots[slot].labels.find(name);
    set.label = known == doc.slots[slot].labels.end() ? unlisted_label : known->second;
    if (set.label == unlisted_label) set.unlisted_name = std::move(name);
  }
}

void append_json(std::string& text, const ScriptValue& value) {
  if (const auto* number = value.as<double>()) return json::append_number(text, *number);
  if (const auto* string = value.as<std::string>()) return json::append_string(text, *string);
  if (const auto* items = value.as<ScriptArray>()) {
    text += '[';
    for (const ScriptValue& item : *items) append_json(&item == items->data() ? text : text += ',', item);
    text += ']';
  } else if (const auto* members = value.as<ScriptObject>()) {
    text += '{';
    for (const ScriptMember& member : *members) {
      json::append_string(&member == members->data() ? text : text += ',', member.key);
      append_json(text += ':', member.value);
    }
    text += '}';
  } else {
    text += coerced_string(value);
  }
}

std::string log_line(const ScriptArray& arguments) {
  std::vector<std::string> parts;
  for (const ScriptValue& argument : arguments) {
    const auto* text = argument.as<std::string>();
    text != nullptr ? parts.push_back(*text) : append_json(parts.emplace_back(), argument);
  }
  return well_formed(join(parts, " "));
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

void Machine::call_script(Script& script, std::string_view function, const ScriptValue* argument) {
  if (script.call(function, argument)) activity_.script = script.index();
}

void Machine::call_scripts(std::string_view function, const ScriptValue& argument, bool states_too) {
  for (const Index script : data_.scripts) call_script(shared_script(script), function, &argument);
  if (!states_too) return;
  for (const Layer& layer : layers_) {
    for (const auto& script : layer.scripts) call_script(*script, function, &argument);
  }
}

void Machine::tell_scripts(const FiredEvent& fired) {
  if (doc_.scripts.empty()) return;
  const Event& event = fired.event;
  ScriptObject told{{"name", std::string(event.name)},
                    {"id", std::string(fired.type == none ? event.name : doc_.event_names.id(fired.type))},
                    {"time", event.time},
                    {"int", event.int_value},
                    {"float", event.float_value},
                    {"string", std::string(event.string_value)}};
  if (!event.animation.empty()) {
    const model::EventType& type = doc_.events[fired.type];
    if (!type.audio.empty()) told.push_back({"audio", std::string(type.audio)});
    if (type.volume) told.push_back({"volume", *type.volume});
  }
  told.push_back({"animation", std::string(event.animation)});
  if (fired.emitted) {
    for (const auto& [key, value] : fired.emitted->members)
      std::ranges::find(told, key, &ScriptMember::key)->value = value;
  }
  call_scripts("onEvent", std::move(told), true);
}

void Machine::tell_scripts(const PointerEvent& event) {
  if (data_.scripts.empty()) return;
  const char* type = event.action == PointerAction::down ? "down"
                     : event.action == PointerAction::up ? "up"
                                                         : "move";
  call_scripts("onPointer", ScriptObject{{"type", type}, {"x", event.at.x}, {"y", event.at.y}}, false);
}

void Machine::emit_from_script(const ScriptValue& name, const ScriptValue& payload) {
  if (fired_.size() >= max_waiting_events)
    throw Error(fmt::format("more than {} events in one frame", max_waiting_events));
  activity_.script_has_emitted = true;
  const Index type = index_named(doc_.event_names, name, &model::Names::first);
  FiredEvent fired = type == none ? FiredEvent{{.time = elapsed_}} : raise(type);
  // As in OpenBone, the event's sound has started by now.
  if (payload.is_null()) throw Error("the payload is null or undefined; leave it out");

  const auto emitted = std::make_shared<Emitted>();
  const auto given = [&](const char* key) -> const ScriptValue* {
    const ScriptValue* member = payload.member(key);
    if (member == nullptr || member->is_null()) return nullptr;
    emitted->members.push_back({key, *member});
    return member;
  };
  emitted->members.push_back({"name", name});
  if (type == none) emitted->members.push_back({"id", name});
  fired.event.name = emitted->name = well_formed(coerced_string(name));
  if (const ScriptValue* text = given("string"))
    fired.event.string_value = emitted->text = well_formed(coerced_string(*text));
  if (const ScriptValue* number = given("int")) fired.event.int_value = coerced_number(*number);
  if (const ScriptValue* number = given("float")) fired.event.float_value = coerced_number(*number);
  fired.emitted = emitted;
  fired_.push_back(std::move(fired));
}

std::optional<ScriptValue> Machine::input_for_script(Index input) const {
  if (input == none) return std::nullopt;
  const auto text = texts_from_scripts_.find(input);
  if (text != texts_from_scripts_.end() && inputs_[input] == InputValue(well_formed(text->second)))
    return ScriptValue(text->second);
  return std::visit([](const auto& held) { return ScriptValue(held); }, inputs_[input]);
}

Index Machine::input_named_by_script(const ScriptValue& name) const {
  const Index input = index_named(data_.input_names, name, &model::Names::first);
  if (input == none) throw Error(unknown_name("input", coerced_string(name), data_.input_names.all()));
  return input;
}

void Machine::set_input_from_script(Index input, const ScriptValue* value) {
  const model::Input::Type type = data_.inputs[input].type;
  // As text, `undefined` is also what makes a bool false and leaves a number alone.
  std::string text = value == nullptr ? "undefined" : coerced_string(*value);
  if (type == model::Input::Type::string) {
    texts_from_scripts_[input] = text;
    return inputs_.set(input, well_formed(std::move(text)));
  }
  if (value == nullptr || value->as<std::string>() != nullptr) return inputs_.set(input, text);
  if (type == model::Input::Type::boolean) return inputs_.set(input, coerced_boolean(*value));
  inputs_.set(input, coerced_number(*value));
}

std::optional<ScriptValue> Machine::serve(std::string_view script, ScriptCall call,
                                          const ScriptArray& arguments) {
  const ScriptValue empty = ScriptObject{};
  const ScriptValue name = arguments.empty() ? ScriptValue() : arguments[0];
  const ScriptValue& second = arguments.size() < 2 ? empty : arguments[1];
  switch (call) {
    case ScriptCall::time:
      return ScriptValue(elapsed_);
    case ScriptCall::input:
      return input_for_script(index_named(data_.input_names, name, &model::Names::first));
    case ScriptCall::set_input:
      set_input_from_script(input_named_by_script(name), arguments.size() < 2 ? nullptr : &second);
      break;
    case ScriptCall::fire:
      inputs_.fire(input_named_by_script(name));
      break;
    case ScriptCall::emit:
      emit_from_script(name, second);
      break;
    case ScriptCall::bone:
      return bone_for_script(context_.rig, index_named(doc_.bone_names, name, &model::Names::find));
    case ScriptCall::set_bone:
      override_bone(context_.overrides, index_named(doc_.bone_names, name, &model::Names::find), second);
      break;
    case ScriptCall::slot:
      override_slot(context_.overrides, doc_, index_named(doc_.slot_names, name, &model::Names::find),
                    second);
      break;
    case ScriptCall::pointer:
      return ScriptValue(ScriptObject{{"x", pointer_at_.x}, {"y", pointer_at_.y}, {"down", pointer_down_}});
    case ScriptCall::log:
      context_.outbox.post(ScriptLog{script, log_line(arguments)});
      break;
  }
  return std::nullopt;
}

}  // namespace rigproof::openbone
