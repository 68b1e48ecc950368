#include <fmt/core.h>

#include "parts.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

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

json::Value answer_query(Instance& rig, const Step& step) {
  if (step.verb == "hit_point") {
    const auto slot = rig.hit(read_points(step, 1)[0]);
    return json::Object{{"query", "point"}, {"slot", slot ? json::Value(*slot) : json::Value()}};
  }
  const std::vector<Point> ends = read_points(step, 2);
  const auto hit = rig.as<db::Rig>()->hit(ends[0], ends[1]);
  if (!hit) return json::Object{{"query", "segment"}, {"slot", nullptr}};
  const auto pair = [](Point a, Point b) { return json::Array{a.x, a.y, b.x, b.y}; };
  return json::Object{{"query", "segment"},
                      {"slot", hit->slot},
                      {"vertices", pair(hit->first, hit->last)},
                      {"normals", pair(hit->first_normal, hit->last_normal)}};
}

void apply_to(Instance& rig, const Step& step, Pending& pending) {
  const std::string& verb = step.verb;
  const json::Value& argument = step.argument();
  const std::optional<std::string> which = string_option(step, "animation");
  db::Rig& own = *rig.as<db::Rig>();
  if (verb == "hit_point" || verb == "hit_segment") return pending.hits.push_back(answer_query(rig, step));
  if (verb == "fade") return void(own.fade_in(argument.string(), read_fade(step)));
  if (verb == "fade_out")
    return own.playback(which).fade_out(argument.number(), step.boolean_or("pause", true));
  if (verb == "parameter") return own.playback(which).set_parameter(argument.number());
  if (verb == "display")
    return own.set_display(step.string_or("slot", ""), static_cast<int>(argument.number()));
  if (verb == "nest") return own.nest(step.string_or("slot", ""), string_option(step, verb));
  run::apply_common_step(rig, step);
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

void apply_step(Instance& root, const Step& step, Pending& pending) {
  std::optional<Instance> nested;
  if (const json::Value* slots = step.option("in")) {
    for (const json::Value& slot : slots->items()) {
      nested = (nested ? *nested : root).nested(slot.string());
      if (!nested)
        throw Error(
            fmt::format("the slot {} shows no nested rig at this moment", excerpt(slot.string(), 80)));
    }
  }
  Instance& rig = nested ? *nested : root;
  if (step.verb != "on") return apply_to(rig, step, pending);

  const std::string& type = step.argument().string();
  one_of("event type", type, event_words());
  const std::string animation = step.string_or("then", "");
  (void)rig.playback(animation);  // Throws on an unknown name.
  pending.reactions.push_back(
      {std::move(nested), type, string_option(step, "name"), animation, read_fade(step)});
}

}  // namespace rigproof::formats::dragonbones_format
