#include <fmt/core.h>

#include <algorithm>

#include "parts.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::formats::dragonbones_format {
namespace {

using scenarios::Step;

std::size_t one_of(std::string_view kind, const std::string& word, const std::vector<std::string>& words) {
  const auto found = std::find(words.begin(), words.end(), word);
  if (found == words.end()) throw Error(unknown_name(kind, word, words));
  return found - words.begin();
}

std::vector<std::string> event_words() {
  std::vector<std::string> words;
  for (int type = 0; type <= static_cast<int>(db::EventType::sound); ++type) {
    words.emplace_back(name_of(static_cast<db::EventType>(type)));
  }
  return words;
}

std::optional<double> number_option(const Step& step, std::string_view key) {
  const json::Value* value = step.option(key);
  return value ? std::optional(value->number()) : std::nullopt;
}

std::optional<std::string> string_option(const Step& step, std::string_view key) {
  const json::Value* value = step.option(key);
  return value && value->is(json::Type::string) ? std::optional(value->string()) : std::nullopt;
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
      .reset_to_pose = step.boolean_or("reset_to_pose", true)};
  // To the reference, such a speed means that none is given.
  if (def.speed.value_or(0) <= -100) def.speed.reset();
  if (const json::Value* mask = step.option("mask")) {
    for (const json::Value& bone : mask->items()) def.mask.push_back(bone.string());
  }
  return def;
}

std::vector<Point> read_points(const Step& step, std::size_t count) {
  const json::Array& numbers = step.argument().items();
  if (numbers.size() != count * 2) throw Error(fmt::format("\"{}\" takes {} numbers", step.verb, count * 2));
  std::vector<Point> points;
  for (std::size_t i = 0; i < count; ++i)
    points.push_back({numbers[i * 2].number(), numbers[i * 2 + 1].number()});
  return points;
}

json::Value answer_query(db::Rig& rig, const Step& step) {
  if (step.verb == "hit_point") {
    const auto slot = rig.hit(read_points(step, 1)[0]);
    return json::Object{{"query", "point"}, {"slot", slot ? json::Value(*slot) : json::Value()}};
  }
  const std::vector<Point> ends = read_points(step, 2);
  const auto hit = rig.hit(ends[0], ends[1]);
  if (!hit) return json::Object{{"query", "segment"}, {"slot", nullptr}};
  const auto pair = [](Point a, Point b) { return json::Array{a.x, a.y, b.x, b.y}; };
  return json::Object{{"query", "segment"},
                      {"slot", hit->slot},
                      {"vertices", pair(hit->first, hit->last)},
                      {"normals", pair(hit->first_normal, hit->last_normal)}};
}

void steer_playback(db::Rig& rig, const Step& step) {
  const db::Playback playback = rig.playback(string_option(step, "animation"));
  const double value = step.argument().number();
  if (step.verb == "seek") playback.seek(value);
  if (step.verb == "weight") playback.set_weight(value);
  if (step.verb == "parameter") playback.set_parameter(value);
  if (step.verb == "fade_out") playback.fade_out(value, step.boolean_or("pause", true));
  if (step.verb == "speed") step.option("animation") ? playback.set_speed(value) : rig.set_speed(value);
}

void apply_to(db::Rig& rig, const Step& step, Pending& pending) {
  const std::string& verb = step.verb;
  const std::optional<std::string> name = string_option(step, verb);
  if (verb == "play") {
    rig.play(step.argument().string(), static_cast<int>(step.number_or("times", -1)));
  } else if (verb == "fade") {
    rig.fade_in(step.argument().string(), read_fade(step));
  } else if (verb == "stop") {
    name ? rig.playback(name).stop() : rig.stop();
  } else if (verb == "resume") {
    rig.playback(name).resume();
  } else if (verb == "flip") {
    const std::size_t axes = one_of("flip", step.argument().string(), {"none", "x", "y", "xy"});
    rig.set_flip((axes & 1) != 0, (axes & 2) != 0);
  } else if (verb == "skin") {
    rig.set_skin(step.argument().string());
  } else if (verb == "display") {
    rig.set_display(step.string_or("slot", ""), static_cast<int>(step.argument().number()));
  } else if (verb == "nest") {
    rig.nest(step.string_or("slot", ""), name);
  } else if (verb == "hit_point" || verb == "hit_segment") {
    pending.hits.push_back(answer_query(rig, step));
  } else {
    steer_playback(rig, step);
  }
}

}  // namespace

std::vector<scenarios::StepRule> step_rules() {
  using enum scenarios::FieldType;
  // An animation may be a nested rig's, so its name is checked only when the step is applied.
  const scenarios::FieldRule which{"animation", animation};
  const scenarios::FieldRule slot{"slot", string, true};
  const scenarios::FieldRule times{"times", count};
  const scenarios::FieldRule duration{"duration", seconds};
  std::vector<scenarios::StepRule> rules{
      {{"play", animation}, {times}},
      {{"fade", animation},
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
      {{"stop", string_or_null}, {}},
      {{"resume", animation}, {}},
      {{"seek", number}, {which}},
      {{"speed", number}, {which}},
      {{"weight", number}, {which}},
      {{"parameter", number}, {which}},
      {{"fade_out", seconds}, {which, {"pause", boolean}}},
      {{"flip", string}, {}},
      {{"skin", string}, {}},
      {{"display", integer}, {slot}},
      {{"nest", string_or_null}, {slot}},
      {{"hit_point", numbers}, {}},
      {{"hit_segment", numbers}, {}},
      {{"on", string}, {{"then", animation, true}, {"name", string}, duration, times}},
  };
  for (scenarios::StepRule& rule : rules) rule.options.push_back({"in", rig_path});
  return rules;
}

void apply_step(db::Rig& root, const Step& step, Pending& pending) {
  std::optional<db::Rig> nested;
  if (const json::Value* slots = step.option("in")) {
    for (const json::Value& slot : slots->items()) {
      nested = (nested ? *nested : root).nested(slot.string());
      if (!nested)
        throw Error(
            fmt::format("the slot {} shows no nested rig at this moment", excerpt(slot.string(), 80)));
    }
  }
  db::Rig& rig = nested ? *nested : root;
  if (step.verb != "on") return apply_to(rig, step, pending);

  const auto type = db::EventType(one_of("event type", step.argument().string(), event_words()));
  const std::string animation = step.string_or("then", "");
  (void)rig.playback(animation);  // Throws on an unknown name.
  pending.reactions.push_back(
      {std::move(nested), type, string_option(step, "name"), animation, read_fade(step)});
}

std::optional<db::EventType> event_type_named(std::string_view word) {
  const std::vector<std::string> words = event_words();
  const auto found = std::find(words.begin(), words.end(), word);
  return found == words.end() ? std::nullopt : std::optional(db::EventType(found - words.begin()));
}

}  // namespace rigproof::formats::dragonbones_format
