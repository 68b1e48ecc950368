#include "run/instance_player.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "trace/same_text.h"

namespace rigproof::run {

InstancePlayer::InstancePlayer(const Asset& asset, Instance::Name rig, const InstanceOptions& options)
    : instance(asset, rig, options) {
  instance.listen([this](const Event& event) {
    if (auto recorded = traced_ ? record(event) : std::nullopt) events_.push_back(std::move(*recorded));
    react(event);
  });
}

void InstancePlayer::advance(double seconds, trace::Frame& frame) {
  instance.advance(seconds);
  frame.events = std::exchange(events_, {});
  const std::span<const Bone> bones = instance.bones();
  write_bones(bones, false, frame.bones);
  write_bones(bones, true, frame.nested_bones);
  slot_maker_.assign(frame.slots, instance.draw_list());
  // It keeps its room, since an object that grows copies all that it holds.
  frame.groups.clear();
  complete_frame(frame);
}

Instance& InstancePlayer::untraced_instance() {
  traced_ = false;
  return instance;
}

void InstancePlayer::write_bones(std::span<const Bone> all, bool nested, std::vector<trace::Bone>& bones) {
  auto& [given, numbered] = nested ? nested_names_ : own_names_;
  bones.resize(std::ranges::count(all, nested, &Bone::nested));
  bool changed = given.size() != bones.size();
  given.resize(bones.size());
  std::size_t next = 0;
  for (const Bone& bone : all) {
    if (bone.nested != nested) continue;
    if (!trace::same_text(given[next], bone.name)) {
      given[next] = bone.name;
      changed = true;
    }
    bones[next++].world = bone.world;
  }
  if (changed) number_repeats(numbered = given);
  for (std::size_t i = 0; i < bones.size(); ++i) trace::update_text(bones[i].name, numbered[i]);
}

void apply_common_step(Instance& rig, const scenarios::Step& step) {
  const std::string& verb = step.verb;
  const json::Value& argument = step.argument();
  const std::optional<std::string> name = string_option(step, verb);
  const std::optional<std::string> which = string_option(step, "animation");
  const std::optional<int> times = number_option(step, "times");
  if (verb == "play") return rig.play(json::string_of(argument), times);
  if (verb == "fade") return rig.fade(json::string_of(argument), step.number_or("duration", 0), times);
  if (verb == "stop" || verb == "resume") return rig.set_paused(verb == "stop", name);
  if (verb == "seek") return rig.seek(argument.get<double>(), which);
  if (verb == "speed") return rig.set_speed(argument.get<double>(), which);
  if (verb == "weight") return rig.set_weight(argument.get<double>(), which);
  if (verb == "skin") return rig.set_skin(name);
  if (verb == "offset") return rig.set_offset(json::string_of(argument), offset_of(step));
  if (verb != "flip") throw Error("there is no step " + excerpt(verb, 40));
  const std::size_t axes = one_of(verb, json::string_of(argument), {"none", "x", "y", "xy"});
  rig.set_flip((axes & 1U) != 0, (axes & 2U) != 0);
}

std::optional<std::string> string_option(const scenarios::Step& step, std::string_view key) {
  const json::Value* value = step.option(key);
  return value && value->is_string() ? std::optional(json::string_of(*value)) : std::nullopt;
}

std::optional<double> number_option(const scenarios::Step& step, std::string_view key) {
  const json::Value* value = step.option(key);
  return value && !value->is_null() ? std::optional(value->get<double>()) : std::nullopt;
}

Point point_option(const scenarios::Step& step, std::string_view key, Point fallback) {
  const json::Value* value = step.option(key);
  if (value == nullptr) return fallback;
  if (json::items_of(*value).size() != 2) throw Error(fmt::format("`{}` takes two numbers, x and y", key));
  return {json::items_of(*value)[0].get<double>(), json::items_of(*value)[1].get<double>()};
}

BoneOffset offset_of(const scenarios::Step& step) {
  const std::size_t mode =
      one_of("mode", string_option(step, "mode").value_or("additive"), {"additive", "override", "none"});
  return {{step.number_or("x", 0), step.number_or("y", 0)},
          step.number_or("rotation", 0),
          step.number_or("skew", 0),
          point_option(step, "scale", {1, 1}),
          static_cast<OffsetMode>(mode)};
}

std::size_t one_of(std::string_view kind, const std::string& word, const std::vector<std::string>& words) {
  const auto found = std::ranges::find(words, word);
  if (found == words.end()) throw Error(unknown_name(kind, word, words));
  return found - words.begin();
}

scenarios::Catalog catalog_of(const Contents& contents, std::vector<inspect::RigOutline> outlines) {
  scenarios::Catalog catalog{.warnings = contents.warnings};
  for (const RigInfo& rig : contents.rigs) {
    inspect::RigOutline& outline = outlines.at(catalog.rigs.size());
    scenarios::RigEntry entry{rig.name, outline.values_per_frame};
    entry.skins = rig.skins;
    for (const auto& [name, duration] : rig.animations)
      entry.animations.push_back({name, duration, std::move(outline.key_times.at(entry.animations.size()))});
    catalog.rigs.push_back(std::move(entry));
  }
  return catalog;
}

}  // namespace rigproof::run
