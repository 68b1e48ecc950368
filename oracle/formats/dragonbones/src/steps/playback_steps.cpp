#include "parts.h"
#include "rigproof/dragonbones/inspection.h"
#include "rigproof/error.h"

// The steps that start animations and steer them.
namespace rigproof::formats::dragonbones_format {
namespace {

using run::number_option;
using run::one_of;
using run::string_option;
using scenarios::Step;

std::vector<std::string> event_words() {
  std::vector<std::string> words;
  for (int type = 0; type <= static_cast<int>(db::EventType::sound); ++type) {
    words.emplace_back(name_of(static_cast<db::EventType>(type)));
  }
  return words;
}

db::FadeDef read_fade(const Step& step) {
  // In the order of db::FadeOut.
  const std::vector<std::string> modes{"same_layer_and_group", "same_layer", "same_group", "all", "single"};
  db::FadeDef def{
      .duration = number_option(step, "duration"),
      .times = static_cast<int>(step.number_or("times", -1)),
      .layer = static_cast<int>(step.number_or("layer", 0)),
      .group = step.string_or("group", ""),
      .others = db::FadeOut(one_of("fade_out_mode", step.string_or("fade_out_mode", modes[0]), modes)),
      .speed = number_option(step, "speed"),
      .weight = step.number_or("weight", 1),
      .additive = step.boolean_or("additive", false),
      .start = step.number_or("start", 0),
      .auto_fade_out = number_option(step, "auto_fade_out"),
      .display_control = step.boolean_or("display_control", true),
      .reset_to_pose = step.boolean_or("reset_to_pose", true),
      .length = step.number_or("length", 0)};
  // To the reference, such a speed means that none is given.
  if (def.speed.value_or(0) <= -100) def.speed.reset();
  if (const json::Value* mask = step.option("mask")) {
    for (const json::Value& bone : json::items_of(*mask)) def.mask.push_back(json::string_of(bone));
  }
  return def;
}

void go_to(const StepCall& call) {
  // In the order of db::Position::Unit.
  constexpr std::array keys{"time", "frame", "progress"};
  std::vector<db::Position> places;
  for (std::size_t unit = 0; unit < keys.size(); ++unit) {
    if (const auto value = number_option(call.step, keys.at(unit)))
      places.push_back({*value, db::Position::Unit(unit)});
  }
  if (places.size() != 1) throw Error(R"("goto" takes one of "time", "frame" and "progress")");
  if (call.step.boolean_or("hold", false)) return void(call.rig.stop_at(call.text(), places[0]));
  call.rig.play_from(call.text(), places[0], number_option(call.step, "times"));
}

void start_fade(const StepCall& call) {
  call.rig.fade_in(call.text(), read_fade(call.step));
}

void stop_runs(const StepCall& call) {
  const db::Playback run = call.state("stop");
  call.step.argument().is_null() ? call.rig.stop() : run.stop();
}

void set_speed(const StepCall& call) {
  const bool of_state = call.step.option("animation") || call.step.option("layer");
  of_state ? call.state().set_speed(call.number()) : call.rig.set_speed(call.number());
}

void change_mask(const StepCall& call) {
  // It is an error even while nothing plays.
  (void)call.rig.bone(call.text());
  const bool children = call.step.boolean_or("children", true);
  if (call.step.verb == "mask_add") return call.state().add_to_mask(call.text(), children);
  call.state().remove_from_mask(call.text(), children);
}

void add_reaction(const StepCall& call) {
  one_of("event type", call.text(), event_words());
  const std::string animation = call.step.string_or("then", "");
  (void)call.rig.playback(animation);  // Throws on an unknown name.
  call.stage.reactions.push_back({std::move(call.nested), call.text(), string_option(call.step, "name"),
                                  animation, read_fade(call.step)});
}

}  // namespace

std::vector<StepKind> playback_steps() {
  using enum scenarios::FieldType;
  using Call = const StepCall&;
  // An animation may be a nested rig's, so its name is checked only when the step is applied.
  const scenarios::FieldRule which{"animation", animation};
  const scenarios::FieldRule layer{"layer", count};
  const scenarios::FieldRule times{"times", count};
  const scenarios::FieldRule duration{"duration", seconds};
  const scenarios::FieldRule children{"children", boolean};
  return {
      {{{"play", animation}, {times}},
       [](Call call) { call.rig.play(call.text(), number_option(call.step, "times")); }},
      {{{"fade", animation},
        {duration,
         times,
         {"layer", integer},
         {"group", string},
         {"fade_out_mode", string},
         {"speed", number},
         {"weight", number},
         {"additive", boolean},
         {"mask", strings},
         {"start", seconds},
         {"auto_fade_out", seconds},
         {"display_control", boolean},
         {"reset_to_pose", boolean}}},
       start_fade},
      {{{"interval", animation},
        {{"start", seconds}, {"length", seconds, true}, duration, times, {"layer", integer}}},
       start_fade},
      {{{"goto", animation},
        {{"time", seconds}, {"frame", seconds}, {"progress", number}, {"hold", boolean}, times}},
       go_to},
      {{{"play_default", yes}, {times}},
       [](Call call) { call.rig.play_default(number_option(call.step, "times")); }},
      {{{"reset", yes}, {}}, [](Call call) { call.rig.reset(); }},
      {{{"stop", string_or_null}, {layer}}, stop_runs},
      {{{"resume", animation}, {layer}}, [](Call call) { call.state("resume").resume(); }},
      {{{"seek", number}, {which, layer}}, [](Call call) { call.state().seek(call.number()); }},
      {{{"speed", number}, {which, layer}}, set_speed},
      {{{"weight", number}, {which, layer}}, [](Call call) { call.state().set_weight(call.number()); }},
      {{{"parameter", number}, {which, layer}}, [](Call call) { call.state().set_parameter(call.number()); }},
      {{{"fade_out", seconds}, {which, layer, {"pause", boolean}}},
       [](Call call) { call.state().fade_out(call.number(), call.step.boolean_or("pause", true)); }},
      {{{"passes", count}, {which, layer}},
       [](Call call) { call.state().set_times(static_cast<int>(call.number())); }},
      {{{"fade_when_done", number}, {which, layer}},
       [](Call call) { call.state().set_auto_fade_out(call.number()); }},
      {{{"mask_add", string}, {which, layer, children}}, change_mask},
      {{{"mask_remove", string}, {which, layer, children}}, change_mask},
      {{{"mask_clear", yes}, {which, layer}}, [](Call call) { call.state().clear_mask(); }},
      {{{"inherit_animation", boolean}, {}},
       [](Call call) { call.rig.set_inherit_animation(call.step.argument().get<bool>()); }},
      {{{"cache_frame_rate", number}, {}},
       [](Call call) { db::inspection::imitate_frame_cache(call.rig, call.number()); }},
      {{{"on", string}, {{"then", animation, true}, {"name", string}, duration, times}}, add_reaction},
  };
}

}  // namespace rigproof::formats::dragonbones_format
