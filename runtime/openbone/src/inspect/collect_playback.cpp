#include <fmt/core.h>

#include "conversions.h"
#include "inspect/collect.h"
#include "pose/stages.h"

namespace rigproof::openbone {
namespace {

struct TimelineKind {
  Feature feature;
  std::string_view word;
};

TimelineKind kind_of(const model::Document& doc, const model::Timeline& timeline) {
  // In the order of model::Target.
  static constexpr std::array<TimelineKind, 12> kinds{{{Feature::bone_timeline, ""},
                                                       {Feature::color_timeline, "color"},
                                                       {Feature::dark_color, "dark"},
                                                       {Feature::constraint_timeline, ""},
                                                       {Feature::particles, "rate"},
                                                       {Feature::deform, "deform"},
                                                       {Feature::inherit_timeline, "inherit"},
                                                       {Feature::attachment_timeline, "attachment"},
                                                       {Feature::constraint_timeline, ""},
                                                       {Feature::particles, "emitting"},
                                                       {Feature::sequence, "frame"},
                                                       {Feature::draw_order, "draw order"}}};
  TimelineKind kind = kinds.at(static_cast<std::size_t>(timeline.target));
  if (kind.feature == Feature::bone_timeline) kind.word = model::channel_words.at(timeline.channel);
  if (kind.feature == Feature::constraint_timeline)
    kind.word = model::value_words(doc.constraints[timeline.object].kind.index())[timeline.channel];
  return kind;
}

std::string describe_key(const model::Timeline& timeline, const model::Key& key) {
  const bool one_number = key.size == 1 && !timeline.numbers.empty();
  return fmt::format("{:g} s", key.time) +
         (one_number ? fmt::format(" ({:g})", timeline.numbers[key.begin]) : "");
}

}  // namespace

std::string FrameCollector::describe(const Layering& layering) const {
  std::string source = fmt::format("track {}", layering.source_index);
  if (layering.source == Layering::Source::slider)
    source = "slider " + in_quotes(doc_.sliders[layering.source_index].name);
  if (layering.source == Layering::Source::layer) {
    // The machine may have ended or been replaced since the frame.
    const bool known = engine_.machine && layering.source_index < engine_.machine->layers().size();
    source =
        known ? "layer " + in_quotes(engine_.machine->data().layers[layering.source_index].name) : "a layer";
  }
  return fmt::format("{} at {:g} s of {:g}, weight {:g}, on {}",
                     in_quotes(doc_.animation_names.name(layering.animation)), layering.time,
                     doc_.animations[layering.animation].duration, layering.weight, source);
}

void FrameCollector::layering(const Layering& layering) {
  const auto words = [&] { return describe(layering); };
  if (in_words()) add_fact("playhead", words());
  if (layering.source == Layering::Source::slider) {
    input(doc_.sliders[layering.source_index].bone);
    return add(doc_.sliders[layering.source_index].additive ? Feature::additive_slider : Feature::slider,
               words);
  }
  if (layering.fading_in || layering.fading_out) add(Feature::cross_fade, words);
  if (layering.blended) add(Feature::blend_state, words);
  if (layering.source == Layering::Source::layer) {
    add(Feature::state_machine, words);
  } else if (layering.source_index < engine_.tracks.all().size()) {
    const std::optional<Tracks::Entry>& entry = engine_.tracks.all()[layering.source_index].current;
    if (entry && (layering.source_index > 0 || entry->weight != 1 || entry->playhead.speed != 1))
      add(Feature::tracks, words);
    if (entry && entry->was_queued) add(Feature::queue, words);
    if (engine_.sought) add(Feature::seek, words);
  }
  if (layering.looped) add(Feature::loop, words);
}

void FrameCollector::timeline(const Layering& layering, const model::Timeline& timeline) {
  const KeySpan span = locate(timeline, layering.time);
  const TimelineKind kind = kind_of(doc_, timeline);
  const auto words = [&] {
    const std::string keys = span.from == span.to ? "held at the key at " + describe_key(timeline, *span.from)
                                                  : fmt::format("between the keys at {} and {}",
                                                                describe_key(timeline, *span.from),
                                                                describe_key(timeline, *span.to));
    return fmt::format("{} in {}, {}", kind.word, in_quotes(doc_.animation_names.name(layering.animation)),
                       keys);
  };
  if (const double weight = weight_of(doc_, layering, timeline); weight != layering.weight) {
    add(Feature::mix_out, [&] {
      return fmt::format("{}; the next animation does not key it, so its weight is {:g}", words(), weight);
    });
  }
  if (timeline.blends() && span.from != span.to && span.from->curve == model::Curve::bezier) {
    const std::array<double, 4>& handles = span.from->handles;
    add(Feature::bezier, [&] {
      return fmt::format("{}, by [{:g}, {:g}, {:g}, {:g}]", words(), handles[0], handles[1], handles[2],
                         handles[3]);
    });
  }
  const bool within = layering.time > span.from->time && span.from != &timeline.keys.back();
  if (timeline.blends() && within && span.from->curve == model::Curve::stepped) add(Feature::stepped, words);
  add(kind.feature, words);
  if (in_words()) add_fact("keys", words());
}

void FrameCollector::timelines(const TimelineFilter& wanted) {
  for (auto each = rig_.layerings.rbegin(); each != rig_.layerings.rend(); ++each) {
    bool acts = false;
    for (const model::Timeline& candidate : doc_.animations[each->animation].timelines) {
      if (!wanted(candidate)) continue;
      acts = true;
      timeline(*each, candidate);
    }
    if (acts) layering(*each);
  }
}

void FrameCollector::playheads() {
  for (const Layering& each : rig_.layerings) {
    if (each.source != Layering::Source::slider) layering(each);
  }
}

void FrameCollector::machine(bool for_events) {
  if (!engine_.machine) return;
  const Machine& running = *engine_.machine;
  const Machine::Activity& activity = running.activity();
  if (activity.listener != none)
    add(Feature::listener, [&] {
      return "the listener " + in_quotes(running.data().listeners[activity.listener].name) + " fired";
    });
  if (activity.transition) add(Feature::transition, [] { return "a layer changed its state in this frame"; });
  if (activity.script != none && (!for_events || activity.script_has_emitted))
    add(Feature::script,
        [&] { return "the script " + in_quotes(doc_.script_names.name(activity.script)) + " has run"; });
  add(Feature::state_machine,
      [&] { return "the state machine " + in_quotes(doc_.machine_names.name(running.index())); });
  if (!in_words()) return;
  for (std::size_t i = 0; i < running.layers().size(); ++i) {
    const std::optional<Machine::Visit>& visit = running.layers()[i].current;
    add_fact("layer " + in_quotes(running.states()[i].layer),
             in_quotes(running.states()[i].state.value_or("")) +
                 (visit ? fmt::format(" for {:g} s", visit->playhead.time) : ""));
  }
  for (Index input = 0; input < running.data().inputs.size(); ++input) {
    if (running.data().inputs[input].type == model::Input::Type::trigger) continue;
    add_fact("input " + in_quotes(running.data().input_names.name(input)),
             in_quotes(as_string(running.inputs()[input])));
  }
}

void FrameCollector::bindings(model::Binding::Target target, Index object) {
  if (!engine_.machine) return;
  for (const model::Binding& binding : engine_.machine->data().bindings) {
    if (binding.target != target || binding.object != object) continue;
    add(Feature::binding, [&] {
      return fmt::format("bound to the input {}, which is {}",
                         in_quotes(engine_.machine->data().input_names.name(binding.input)),
                         in_quotes(as_string(engine_.machine->inputs()[binding.input])));
    });
  }
}

void FrameCollector::for_each_playhead(const std::function<void(const Playhead&, Index)>& visit) const {
  for (const Tracks::Track& track : engine_.tracks.all()) {
    if (track.current) visit(track.current->playhead, track.current->animation);
  }
  for (Index layer = 0; engine_.machine && layer < engine_.machine->layers().size(); ++layer) {
    const Index animation = engine_.machine->leading_animation(layer);
    if (animation != none) visit(engine_.machine->layers()[layer].current->playhead, animation);
  }
}

void FrameCollector::event_keys(std::string_view name) {
  for_each_playhead([&](const Playhead& playhead, Index index) {
    const model::Animation& animation = doc_.animations[index];
    playhead.for_each_passed(animation.events, animation.duration, [&](const model::EventKey& key) {
      if (!name.empty() && doc_.event_names.name(key.event) != name) return;
      add(Feature::event, [&] {
        return fmt::format("the key of {} at {:g} s in {}, passed between {:g} s and {:g} s",
                           in_quotes(doc_.event_names.name(key.event)), key.time,
                           in_quotes(doc_.animation_names.name(index)), playhead.previous, playhead.time);
      });
    });
  });
}

void FrameCollector::sounds() {
  if (engine_.mixer.playing() > 0) add(Feature::audio, [] { return "a sound is playing"; });
}

}  // namespace rigproof::openbone
