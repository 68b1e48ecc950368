// A file of a newer format says that it is compatible with 5.5 even if it has content that 5.5 lacks.
#include <fmt/core.h>

#include <algorithm>

#include "load/loader.h"
#include "rigproof/support/numbers.h"
#include "rigproof/support/wording.h"

namespace rigproof::dragonbones::load {
namespace {

using Keys = std::initializer_list<std::string_view>;

bool is_among(std::string_view key, Keys keys) {
  return std::find(keys.begin(), keys.end(), key) != keys.end();
}

bool lists_objects(json::View value) {
  return value.is(json::Type::array) && value.size() > 0 && (*value.items().begin()).is(json::Type::object);
}

/// `the physics constraints "tail", "ear"`.
std::string named(std::string_view key, std::string_view noun, json::View list) {
  constexpr std::size_t most = 5;
  std::vector<std::string> names;
  for (const json::View item : list.items()) {
    const auto name = item.is(json::Type::object) ? item.find("name") : std::nullopt;
    if (name && name->is(json::Type::string) && names.size() < most) names.push_back(quote(name->string()));
  }
  if (!names.empty() && names.size() < list.size())
    names.push_back(fmt::format("and {} more", list.size() - names.size()));
  return fmt::format("the {} {}{}{}{}", key, noun, list.size() > 1 ? "s" : "", names.empty() ? "" : " ",
                     join(names, ", "));
}

/// Format 6.0 has path constraints of its own: modes are numbers with other defaults, and mixes are weights.
bool is_newer_path(const Fields& path) {
  const auto differs = [&](std::string_view key, double usual) {
    const auto value = path.find(key);
    return value && value->is(json::Type::number) && value->number() != usual;
  };
  return differs("positionMode", 1) || differs("spacingMode", 0) || differs("rotateMode", 0) ||
         differs("rotateWeight", 1) || differs("xWeight", 1) || differs("yWeight", 1);
}

void note_in_animation(const Fields& animation, bool is_newer) {
  for (const auto [key, value] : animation.view().members()) {
    if (is_among(key, {"shape", "path", "transform", "physics", "surface", "animation"})) {
      if (lists_objects(value) || (value.is(json::Type::object) && value.size() > 0))
        animation.unread(key, fmt::format("{} timelines", key));
    } else if (is_newer && lists_objects(value) &&
               !is_among(key, {"frame", "bone", "slot", "ffd", "ik", "timeline", "userData"})) {
      animation.unread(key, "the list " + quote(key));
    }
  }
}

void note_in_armature(const Fields& armature, double version) {
  const bool is_newer = version > 5.6;
  for (const auto [key, value] : armature.view().members()) {
    if (!lists_objects(value)) continue;
    if (key == "transform" || key == "physics") {
      armature.unread(key, named(key, "constraint", value));
    } else if (key == "path") {
      const std::vector<Fields> paths = armature.objects(key);
      if (version >= 6 || std::any_of(paths.begin(), paths.end(), is_newer_path))
        armature.unread(key, named(key, "constraint", value) + " of format 6.0");
    } else if (is_newer && !is_among(key, {"bone", "slot", "skin", "ik", "animation", "defaultActions",
                                           "actions", "userData"})) {
      armature.unread(key, "the list " + quote(key));
    }
  }
  for (const Fields& animation : armature.objects("animation")) note_in_animation(animation, is_newer);
}

}  // namespace

void note_newer_content(const Fields& root) {
  const std::string stated = root.text("version");
  double version = 0;
  from_chars(stated.data(), stated.data() + stated.size(), version);
  if (version > 6) root.unread("version", fmt::format("whatever format {} adds to 6.0", quote(stated)));
  // Later formats have only transforms that are relative to the parent.
  if (const auto global = root.find("isGlobal"); version == 4 && global && is_set(*global))
    root.unread("isGlobal", "transforms in the armature's space");
  for (const Fields& armature : root.objects("armature")) note_in_armature(armature, version);
}

void note_timeline_config(const Fields& timeline, std::string_view list) {
  const auto configs = timeline.object("timelineConfig");
  const auto config = configs ? configs->object(list) : std::nullopt;
  if (config &&
      (config->number("scale", 1) != 1 || config->number("offset", 0) != 0 || config->flag("loop", false)))
    timeline.unread("timelineConfig", "a timeline's own speed, offset or loop");
}

}  // namespace rigproof::dragonbones::load
