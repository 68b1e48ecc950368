#include "steps.h"

#include <algorithm>
#include <cmath>

#include "common/json_text.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone::harness {
namespace {

using scenarios::FieldType;
using scenarios::Step;

/// The reference's own default.
constexpr double default_fade = 0.2;

unsigned track_of(const Step& step) {
  return static_cast<unsigned>(step.number_or("layer", 0));
}

/// The reference has no count of passes: an animation plays once, or loops.
bool loops(const Step& step) {
  return step.number_or("times", 0) != 1;
}

void play_step(Stage& stage, const Step& step) {
  stage.instance.fade(json::string_of(step.argument()),
                      {.seconds = step.number_or("duration", step.verb == "fade" ? default_fade : 0),
                       .times = loops(step) ? 0 : 1,
                       .layer = static_cast<int>(track_of(step))});
}

void common_step(Stage& stage, const Step& step) {
  run::apply_common_step(stage.instance, step);
}

Voice voice_of(const Step& step) {
  return static_cast<Voice>(static_cast<std::uint64_t>(step.argument().get<double>()));
}

std::size_t word_of(const Step& step, const std::vector<std::string>& words) {
  return run::one_of(step.verb, json::string_of(step.argument()), words);
}

void stop_step(Stage& stage, const Step& step) {
  if (step.argument().is_null()) return stage.instance.stop();
  const std::string& name = json::string_of(step.argument());
  if (std::ranges::count(stage.instance.rig().animations, name, &rigproof::AnimationInfo::name) > 0)
    stage.instance.stop(name);
}

void flip_step(Stage& stage, const Step& step) {
  const std::size_t axes = word_of(step, {"none", "x", "y", "xy"});
  stage.placement.scale.x = std::copysign(stage.placement.scale.x, (axes & 1U) != 0 ? -1 : 1);
  stage.placement.scale.y = std::copysign(stage.placement.scale.y, (axes & 2U) != 0 ? -1 : 1);
  stage.instance.set_placement(stage.placement);
}

void place_step(Stage& stage, const Step& step) {
  const json::Array& numbers = json::items_of(step.argument());
  if (numbers.size() != 4) throw Error("place takes [x, y, scale x, scale y]");
  stage.placement = {{numbers[0].get<double>(), numbers[1].get<double>()},
                     0,
                     {numbers[2].get<double>(), numbers[3].get<double>()}};
  stage.instance.set_placement(stage.placement);
}

void input_step(Stage& stage, const Step& step) {
  const json::Value& value = *step.option("value");
  const std::string& name = json::string_of(step.argument());
  if (value.is_boolean()) return stage.own.set_input(name, value.get<bool>());
  if (value.is_string()) return stage.own.set_input(name, json::string_of(value));
  stage.own.set_input(name, value.get<double>());
}

void pointer_step(Stage& stage, const Step& step) {
  const auto action = static_cast<PointerAction>(word_of(step, {"down", "up", "move"}));
  stage.own.pointer(action, {step.number_or("x", 0), step.number_or("y", 0)});
}

void text_step(Stage& stage, const Step& step) {
  stage.own.set_text(step.string_or("slot", ""), run::string_option(step, "text"));
}

void reset_step(Stage& stage, const Step& step) {
  word_of(step, {"physics", "overrides"}) == 0 ? stage.own.reset_physics() : stage.own.clear_overrides();
}

void stop_sound_step(Stage& stage, const Step& step) {
  stage.own.stop_sound(voice_of(step), run::number_option(step, "duration"));
}

void query_step(Stage& stage, const Step& step) {
  json::Document document;
  stage.queries = Queries(document.parse(json::to_text(step.argument()), "query"));
}

struct StepKind {
  scenarios::StepRule rule;
  void (*apply)(Stage&, const Step&);
};

const std::vector<StepKind>& step_kinds() {
  constexpr scenarios::FieldRule times{"times", FieldType::count};
  constexpr scenarios::FieldRule layer{"layer", FieldType::count};
  constexpr scenarios::FieldRule duration{"duration", FieldType::seconds};
  constexpr scenarios::FieldRule slot{"slot", FieldType::string, true};
  static const std::vector<StepKind> kinds{
      {{{"play", FieldType::animation}, {times, layer}}, play_step},
      {{{"fade", FieldType::animation}, {duration, times, layer}}, play_step},
      {{{"queue", FieldType::animation}, {duration, times, layer, {"delay", FieldType::seconds}}},
       [](Stage& s, const Step& step) {
         s.own.queue(json::string_of(step.argument()),
                     {track_of(step), loops(step), step.number_or("duration", default_fade)},
                     step.number_or("delay", 0));
       }},
      {{{"stop", FieldType::string_or_null}}, stop_step},
      {{{"seek", FieldType::seconds}}, common_step},
      {{{"speed", FieldType::number}, {layer}},
       [](Stage& s, const Step& step) { s.own.set_speed(track_of(step), step.argument().get<double>()); }},
      {{{"weight", FieldType::number}, {layer}},
       [](Stage& s, const Step& step) { s.own.set_weight(track_of(step), step.argument().get<double>()); }},
      {{{"skin", FieldType::string_or_null}}, common_step},
      {{{"flip", FieldType::string}}, flip_step},
      {{{"place", FieldType::numbers}}, place_step},
      {{{"machine", FieldType::string}},
       [](Stage& s, const Step& step) { s.own.start_machine(json::string_of(step.argument())); }},
      {{{"input", FieldType::string}, {{"value", FieldType::any, true}}}, input_step},
      {{{"fire", FieldType::string}},
       [](Stage& s, const Step& step) { s.own.fire(json::string_of(step.argument())); }},
      {{{"pointer", FieldType::string}, {{"x", FieldType::number, true}, {"y", FieldType::number, true}}},
       pointer_step},
      {{{"text", FieldType::string_or_null}, {slot}}, text_step},
      {{{"emitting", FieldType::boolean}, {slot}},
       [](Stage& s, const Step& step) {
         s.own.set_emitting(step.string_or("slot", ""), step.argument().get<bool>());
       }},
      {{{"emit", FieldType::count}, {slot}},
       [](Stage& s, const Step& step) {
         s.own.emit_particles(step.string_or("slot", ""),
                              static_cast<unsigned>(step.argument().get<double>()));
       }},
      {{{"reset", FieldType::string}}, reset_step},
      {{{"sound", FieldType::string}, {{"volume", FieldType::number}}},
       [](Stage& s, const Step& step) {
         s.own.play_sound(json::string_of(step.argument()), step.number_or("volume", 1));
       }},
      {{{"stop_sound", FieldType::count}, {duration}}, stop_sound_step},
      {{{"fade_sound", FieldType::count}, {{"volume", FieldType::number, true}, duration}},
       [](Stage& s, const Step& step) {
         s.own.fade_sound(voice_of(step), step.number_or("volume", 1), step.number_or("duration", 0));
       }},
      {{{"mute", FieldType::string_or_null}, {{"muted", FieldType::boolean}}},
       [](Stage& s, const Step& step) {
         s.own.set_muted(run::string_option(step, "mute").value_or(""), step.boolean_or("muted", true));
       }},
      {{{"query", FieldType::any}}, query_step},
  };
  return kinds;
}

}  // namespace

std::vector<scenarios::StepRule> step_rules() {
  std::vector<scenarios::StepRule> rules;
  for (const StepKind& kind : step_kinds()) rules.push_back(kind.rule);
  return rules;
}

void apply_step(Stage& stage, const Step& step) {
  for (const StepKind& kind : step_kinds()) {
    if (kind.rule.verb.key == step.verb) return kind.apply(stage, step);
  }
  throw Error("OpenBone has no step " + excerpt(step.verb, 40));
}

}  // namespace rigproof::openbone::harness
