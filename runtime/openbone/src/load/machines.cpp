#include <algorithm>

#include "conversions.h"
#include "load/loader.h"

namespace rigproof::openbone {
namespace {

InputValue read_input_value(json::View value) {
  if (value.is(json::Type::boolean)) return value.boolean();
  if (value.is(json::Type::string)) return std::string(value.string());
  return value.number();
}

class MachineReader {
 public:
  explicit MachineReader(Loader& loader) : loader_(loader), doc_(loader.doc) {}

  model::Machine read(Fields fields) {
    for (const Fields input : fields.list("inputs")) add_input(input);
    for (const Fields layer : fields.list("layers")) add_layer(layer);
    for (const Fields listener : fields.list("listeners")) add_listener(listener);
    for (const Fields binding : fields.list("bindings")) add_binding(binding);
    machine_.scripts = scripts(fields);
    if (most_running_scripts() > 256) fields.view().fail("may run more than 256 scripts at once");
    return std::move(machine_);
  }

 private:
  using Do = model::Action::Type;

  Index input(std::optional<json::View> id) { return loader_.resolve(machine_.input_names, id, "input"); }
  Index slot(std::optional<json::View> id) { return loader_.resolve(doc_.slot_names, id, "slot"); }
  Index animation(std::optional<json::View> id) {
    return loader_.resolve(doc_.animation_names, id, "animation");
  }

  /// Actions may name their input, where all else needs its id.
  Index named_input(json::View reference) {
    const Index found = machine_.input_names.find(reference.string());
    return found != none ? found : input(reference);
  }

  std::vector<Index> scripts(Fields owner) {
    return loader_.resolve_all(doc_.script_names, owner.list("scripts"), "script");
  }

  /// Each has an engine of its own. Listeners may call any of the document's.
  [[nodiscard]] std::size_t most_running_scripts() const {
    std::size_t running = doc_.scripts.size();
    for (const model::Layer& layer : machine_.layers) {
      std::size_t most = 0;
      for (const model::State& state : layer.states) most = std::max(most, state.scripts.size());
      running += most;
    }
    return running;
  }

  /// A mute goes out even for a bus that the document lacks, so such a bus is added.
  Index bus(std::optional<json::View> id) {
    if (!id || id->is(json::Type::null)) return model::master_bus;
    const std::string name(read_name(*id));
    if (!name.empty() && loader_.resolve(doc_.bus_names, id, "bus") == none) {
      doc_.bus_names.add(name, name);
      doc_.contents.buses.push_back({name, name});
    }
    return doc_.bus_names.by_id(name);
  }

  void add_input(Fields fields) {
    using Type = model::Input::Type;
    const Index index = Loader::declare(machine_.input_names, fields);
    model::Input added{fields.choice<Type>("type", {"bool", "number", "string", "trigger"}), false};
    if (added.type == Type::boolean) {
      added.initial = fields.flag("default", false);
      if (const auto mutes = fields.view().find("mutes")) added.mutes = bus(mutes);
    } else if (added.type == Type::string) {
      added.initial = std::string(fields.text("default"));
    } else if (added.type == Type::number) {
      added.initial = fields.any_number("default", 0);
      const std::string& id = machine_.input_names.id(index);
      if (loader_.number_inputs.add(id, id)) doc_.number_inputs.emplace_back();
      added.number = loader_.number_inputs.by_id(id);
      doc_.number_inputs[added.number] = std::get<double>(added.initial);
    }
    if (added.type != Type::trigger)
      doc_.input_defaults.emplace(machine_.input_names.name(index), added.initial);
    machine_.inputs.push_back(std::move(added));
  }

  static void keep(std::vector<model::Action>& actions, model::Action action) {
    if (action.object != none) actions.push_back(std::move(action));
  }

  model::Action read_action(Fields fields, Do type) {
    switch (type) {
      case Do::set_input:
        return {type, named_input(fields.at("input")), read_input_value(fields.at("value"))};
      case Do::toggle_input:
      case Do::fire:
        return {type, named_input(fields.at("input"))};
      case Do::report_event:
        return {type, loader_.resolve(doc_.event_names, fields.at("event"), "event")};
      case Do::run_script:
        return {type, loader_.resolve(doc_.script_names, fields.at("script"), "script"),
                std::string(fields.name("fn"))};
      case Do::play_sound:
      case Do::stop_sound:
        return {type,
                loader_.resolve_sound(fields.at("sound")),
                {},
                fields.number(type == Do::play_sound ? "volume" : "fade")};
      case Do::set_emitter:
        return {type, slot(fields.at("slot")), fields.at("emitting").boolean()};
      case Do::emit_particles:
        return {type, slot(fields.at("slot")), {}, fields.number("count", 0)};
      case Do::set_mute:
        break;
    }
    const json::View muted = fields.at("muted");
    if (muted.is(json::Type::string) && muted.string() == "toggle") return {type, bus(fields.find("bus"))};
    return {type, bus(fields.find("bus")), muted.boolean()};
  }

  model::State read_state(Fields fields, const model::Layer& layer) {
    model::State state{fields.choice<model::State::Type>("type", {"animation", "blend1d", "exit"})};
    if (state.type == model::State::Type::blend) {
      state.blend_input = input(fields.find("blendInput"));
      for (const Fields entry : fields.list("blend")) {
        state.entries.push_back({entry.number("value", 0), animation(entry.find("animation"))});
      }
      std::stable_sort(state.entries.begin(), state.entries.end(),
                       [](const auto& left, const auto& right) { return left.value < right.value; });
    } else {
      state.entries.push_back({0, animation(fields.find("animation"))});
    }
    state.loop = fields.flag("loop", false);
    state.speed = fields.number("speed", 1);
    for (const Fields hook : fields.list("sounds")) {
      keep(
          hook.choice<bool>("on", {"enter", "exit"}) ? state.on_exit : state.on_enter,
          read_action(hook, hook.choice<bool>("action", {"play", "stop"}) ? Do::stop_sound : Do::play_sound));
    }
    for (const Fields hook : fields.list("emitters"))
      keep(state.on_enter, read_action(hook, Do::set_emitter));
    for (const Fields hook : fields.list("inputs")) keep(state.on_enter, read_action(hook, Do::set_input));
    state.scripts = scripts(fields);
    state.on_complete = loader_.resolve(layer.state_names, fields.find("onComplete"), "state");
    state.audio_source = "state:" + layer.state_names.name(layer.states.size());
    return state;
  }

  /// Leaves out a transition that can never be taken.
  void add_transition(Fields fields, model::Layer& layer) {
    using Test = model::Condition::Test;
    model::Transition transition{loader_.resolve(layer.state_names, fields.at("to"), "state"),
                                 {},
                                 fields.number("duration", 0),
                                 fields.number("exitTime")};
    for (const Fields source : fields.list("conditions")) {
      model::Condition condition{input(source.at("input")),
                                 source.choice<Test>("op", {"==", "!=", ">", "<", ">=", "<="})};
      if (condition.input == none) return;
      const model::Input::Type type = machine_.inputs[condition.input].type;
      if (type != model::Input::Type::trigger) condition.value = read_input_value(source.at("value"));
      if (type == model::Input::Type::string && condition.test <= Test::unequal) {
        condition.value = as_string(condition.value);
      }
      transition.conditions.push_back(std::move(condition));
    }
    if (transition.to == none) return;
    if (transition.conditions.empty() && !transition.exit_time) transition.exit_time = 1;
    if (fields.text("from") == "@any") return layer.from_any_state.push_back(std::move(transition));
    const Index from = loader_.resolve(layer.state_names, fields.at("from"), "state");
    if (from == none || (from == transition.to && transition.conditions.empty())) return;
    layer.states[from].transitions.push_back(std::move(transition));
  }

  void add_layer(Fields fields) {
    model::Layer& layer = machine_.layers.emplace_back();
    layer.name = fields.name("name", fields.name("id"));
    const std::vector<json::View> states = fields.list("states");
    for (const Fields state : states) Loader::declare(layer.state_names, state);
    for (const Fields state : states) layer.states.push_back(read_state(state, layer));
    layer.entry = loader_.resolve(layer.state_names, fields.find("entry"), "state");
    for (const Fields transition : fields.list("transitions")) add_transition(transition, layer);
  }

  void add_listener(Fields fields) {
    static constexpr std::array<std::string_view, 10> action_words{
        "setInput",  "toggleInput", "fireTrigger", "reportEvent",   "runScript",
        "playSound", "stopSound",   "setEmitter",  "emitParticles", "setMute"};
    model::PointerListener listener{std::string(fields.name("name", fields.name("id"))),
                                    slot(fields.find("slot")),
                                    fields.choice<model::PointerListener::Trigger>(
                                        "event", {"down", "up", "move", "click", "enter", "exit"})};
    if (listener.slot == none && !fields.text("slot").empty()) return;
    for (const Fields action : fields.list("actions")) {
      keep(listener.actions,
           read_action(action, static_cast<Do>(read_word(action.at("type"), action_words))));
    }
    listener.audio_source = "listener:" + listener.name;
    machine_.listeners.push_back(std::move(listener));
  }

  void add_binding(Fields fields) {
    using Bound = model::Binding::Target;
    model::Binding binding{input(fields.at("input"))};
    const std::string_view target = fields.text("target");
    if (target == "bone") {
      binding.object = loader_.resolve(doc_.bone_names, fields.at("object"), "bone");
      binding.channel = read_word(fields.at("property"), model::channel_words);
    } else if (target == "slot") {
      binding.object = slot(fields.at("object"));
      binding.target = fields.choice<bool>("property", {"alpha", "color"}) ? Bound::color : Bound::alpha;
    } else {
      binding.target = Bound::constraint;
      read_word(fields.at("target"), model::constraint_words);
      binding.object = loader_.resolve(doc_.constraint_names, fields.at("object"), "constraint");
      if (binding.object == none) return;
      binding.channel =
          read_word(fields.at("property"), model::value_words(doc_.constraints[binding.object].kind.index()));
    }
    binding.in_min = fields.any_number("inMin", 0);
    binding.in_max = fields.any_number("inMax", 1);
    if (binding.target == Bound::color) {
      binding.color_min = read_color(fields.at("outMin"));
      binding.color_max = read_color(fields.at("outMax"));
    } else {
      binding.out_min = fields.number("outMin", 0);
      binding.out_max = fields.number("outMax", 1);
    }
    if (binding.input != none && binding.object != none) machine_.bindings.push_back(binding);
  }

  Loader& loader_;
  model::Document& doc_;
  model::Machine machine_;
};

}  // namespace

void load_machines(Loader& loader, Fields root) {
  for (const Fields fields : root.list("stateMachines")) {
    Loader::declare(loader.doc.machine_names, fields);
    loader.doc.machines.push_back(MachineReader(loader).read(fields));
  }
}

}  // namespace rigproof::openbone
