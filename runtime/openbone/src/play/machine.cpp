#include "play/machine.h"

#include "conversions.h"
#include "pose/stages.h"

namespace rigproof::openbone {

Machine::Machine(const MachineContext& context, Index index)
    : context_(context),
      doc_(context.rig.doc),
      index_(index),
      data_(doc_.machines[index]),
      inputs_(data_, context.mixer, context.outbox),
      layers_(data_.layers.size()),
      armed_(data_.listeners.size()) {
  for (const model::Layer& layer : data_.layers) states_.push_back({layer.name});
}

void Machine::start() {
  started_ = true;
  inputs_.adopt_mutes();
  for (const Index script : data_.scripts) call_script(shared_script(script), "onStart");
  for (Index layer = 0; layer < layers_.size(); ++layer) {
    if (data_.layers[layer].entry != none) enter(layer, data_.layers[layer].entry, 0);
  }
}

void Machine::enter(Index index, Index state, double fade) {
  const model::Layer& data = data_.layers[index];
  Layer& layer = layers_[index];
  StateChange change{data.name, {}, data.state_names.name(state)};
  if (layer.current) {
    const model::State& left = data.states[layer.current->state];
    change.from = data.state_names.name(layer.current->state);
    activity_.transition = true;
    layer.scripts.clear();
    context_.mixer.stop_loops(layer.current->playhead.owner, fade);
    perform(left.on_exit, left.audio_source, SoundOwner::nobody);
  }
  layer.outgoing = fade > 0 ? layer.current : std::nullopt;
  layer.current.reset();
  layer.fade = {fade};

  const model::State& entered = data.states[state];
  layer.exited = entered.type == model::State::Type::exit;
  states_[index].state = layer.exited ? "exit" : change.to;
  if (!layer.exited) {
    layer.current = Visit{state, {entered.loop, entered.speed, context_.mixer.new_owner()}};
    perform(entered.on_enter, entered.audio_source, layer.current->playhead.owner);
    for (const Index script : entered.scripts)
      call_script(*layer.scripts.emplace_back(load_script(script)), "onStart");
  }
  context_.outbox.post(change);
}

Machine::Blend Machine::blend_of(Index layer, const Visit& visit) const {
  const model::State& state = data_.layers[layer].states[visit.state];
  const std::vector<model::State::Entry>& entries = state.entries;
  if (entries.empty()) return {};
  const double value = state.blend_input == none ? 0 : as_number(inputs_[state.blend_input]);
  if (value >= entries.back().value) return {entries.back().animation, entries.back().animation};
  for (std::size_t upper = 1; upper < entries.size(); ++upper) {
    const model::State::Entry& lower = entries[upper - 1];
    if (value >= lower.value && value <= entries[upper].value) {
      return {lower.animation, entries[upper].animation,
              (value - lower.value) / or_one(entries[upper].value - lower.value)};
    }
  }
  return {entries.front().animation, entries.front().animation};
}

Index Machine::leading_animation(Index layer) const {
  const Blend blend = layers_[layer].current ? blend_of(layer, *layers_[layer].current) : Blend{};
  return blend.share >= 0.5 ? blend.upper : blend.lower;
}

double Machine::progress(Index layer) const {
  const Index animation = leading_animation(layer);
  const double duration = animation == none ? 0 : doc_.animations[animation].duration;
  return duration > 0 ? layers_[layer].current->playhead.time / duration : 1;
}

const model::Transition* Machine::ready_transition(Index layer) const {
  const model::Layer& data = data_.layers[layer];
  const std::optional<Visit>& current = layers_[layer].current;
  const auto is_ready = [&](const model::Transition& transition) {
    const bool too_soon = current && transition.exit_time && progress(layer) < *transition.exit_time;
    return !too_soon && inputs_.allow(transition);
  };
  if (current) {
    for (const model::Transition& transition : data.states[current->state].transitions) {
      if (is_ready(transition)) return &transition;
    }
  }
  for (const model::Transition& transition : data.from_any_state) {
    if (!(current && transition.to == current->state) && is_ready(transition)) return &transition;
  }
  return nullptr;
}

void Machine::settle(Index index) {
  constexpr int max_hops = 4;
  constexpr double completion_fade = 0.1;
  const Layer& layer = layers_[index];
  for (int hop = 0; hop < max_hops && !layer.exited; ++hop) {
    if (const model::Transition* transition = ready_transition(index)) {
      enter(index, transition->to, transition->duration);
      inputs_.consume_triggers(*transition);
      continue;
    }
    const Index next = layer.current ? data_.layers[index].states[layer.current->state].on_complete : none;
    if (next != none && progress(index) >= 1) enter(index, next, completion_fade);
    return;
  }
}

void Machine::advance_layer(Index index, double seconds) {
  Layer& layer = layers_[index];
  if (layer.outgoing) {
    layer.outgoing->playhead.advance(seconds);
    if (layer.fade.advance(seconds)) layer.outgoing.reset();
  }
  if (!layer.current) return;
  layer.current->playhead.advance(seconds);
  const Index animation = leading_animation(index);
  if (seconds <= 0 || animation == none) return;
  layer.current->playhead.fire_cues(doc_, animation, context_.mixer, [this](const Event& event, Index type) {
    fired_.push_back({event, type});
  });
}

void Machine::advance(double seconds) {
  activity_.listener = none;
  activity_.transition = false;
  if (!started_) start();
  elapsed_ += seconds;
  context_.mixer.advance(seconds);
  for (const PointerEvent& event : pointer_queue_) handle_pointer(event);
  pointer_queue_.clear();
  call_scripts("onUpdate", seconds, true);
  for (Index layer = 0; layer < layers_.size(); ++layer) settle(layer);
  inputs_.clear_triggers();
  for (Index layer = 0; layer < layers_.size(); ++layer) advance_layer(layer, seconds);
}

/// `how` has the weights and the part that the state plays in a fade.
void Machine::apply_visit(Index layer, const Visit& visit, Layering how) const {
  const Blend blend = blend_of(layer, visit);
  how.source = Layering::Source::layer;
  how.source_index = layer;
  how.blended = data_.layers[layer].states[visit.state].type == model::State::Type::blend;
  const auto lay = [&](Index animation, double share) {
    const Layering position = visit.playhead.layering(doc_, animation);
    Layering layering = how;
    layering.animation = position.animation;
    layering.time = position.time;
    layering.looped = position.looped;
    layering.weight *= share;
    layering.weight_alone *= share;
    apply_animation(context_.rig, layering);
  };
  lay(blend.lower, 1);
  if (blend.upper != blend.lower) lay(blend.upper, blend.share);
}

void Machine::apply() const {
  for (Index index = 0; index < layers_.size(); ++index) {
    const Layer& layer = layers_[index];
    const double share = layer.outgoing ? layer.fade.share() : 1;
    if (layer.outgoing) {
      // With no state to follow, the whole of the old one fades, its switches included.
      const Blend next = layer.current ? blend_of(index, *layer.current) : Blend{};
      apply_visit(index, *layer.outgoing,
                  {.weight = layer.current ? 1 : 1 - share,
                   .fading_out = true,
                   .successors = {next.lower, next.upper},
                   .weight_alone = 1 - share});
    }
    if (layer.current)
      apply_visit(index, *layer.current, {.weight = share, .fading_in = layer.outgoing.has_value()});
  }
  context_.overrides.apply(context_.rig.pose);
  inputs_.drive(context_.rig);
}

void Machine::report_events() {
  // What scripts emit in answer waits for the next frame.
  reporting_.swap(fired_);
  for (const FiredEvent& fired : reporting_) {
    context_.outbox.post(fired.event, fired.emitted);
    tell_scripts(fired);
  }
  reporting_.clear();
}

}  // namespace rigproof::openbone
