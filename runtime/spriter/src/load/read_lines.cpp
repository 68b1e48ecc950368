#include <algorithm>
#include <cmath>

#include "load/reader.h"

namespace rigproof::spriter {
namespace {

/// Adds `line` with the element's keys, unless it has none. `fill` reads what is particular to a key.
template <class Fill>
void add_line(std::vector<Line>& lines, Line line, const Element& element, Fill fill) {
  double earliest = 0;
  for (const Element& key : element.children("key")) {
    fill(key, line.keys.emplace_back(LineKey{read_time(key, earliest), read_curve(key)}));
  }
  if (!line.keys.empty()) lines.push_back(std::move(line));
}

void read_sound_key(const Element& element, const ProjectReader& reader, LineKey& key) {
  const std::optional<Element> sound = element.child("object");
  if (!sound) return;
  if (sound->number("file")) key.sound = reader.file(*sound);
  key.volume = sound->number("volume", 1);
  key.panning = sound->number("panning", 0);
  key.triggers = sound->boolean("trigger", true);
}

void read_variable_key(const Element& element, VariableType type, LineKey& key) {
  if (type == VariableType::text) {
    key.text = element.text("val").value_or("");
  } else {
    key.number =
        type == VariableType::integer ? std::floor(element.number("val", 0)) : element.number("val", 0);
  }
}

void read_tag_key(const Element& element, const Ids& tags, LineKey& key) {
  for (const Element& tag : element.children("tag")) key.tags.push_back(tags.follow(tag, "t"));
  std::sort(key.tags.begin(), key.tags.end());
  key.tags.erase(std::unique(key.tags.begin(), key.tags.end()), key.tags.end());
}

void read_meta(const Element& meta, const std::string& object, const Ids& variables,
               const EntityReader& reader, std::vector<Line>& lines) {
  // The editor misspells the name in SCON.
  for (const char* spelling : {"varline", "valline"}) {
    for (const Element& element : meta.children(spelling)) {
      const Index variable = variables.follow(element, "def");
      add_line(lines, {LineKind::variable, object, variable}, element,
               [&](const Element& from, LineKey& key) {
                 read_variable_key(from, reader.entity.variables[variable].type, key);
               });
    }
  }
  const std::vector<Element> taglines = meta.children("tagline");
  if (taglines.size() > 1) taglines[1].fail("there is more than one tagline");
  for (const Element& element : taglines) {
    add_line(lines, {LineKind::tag, object}, element,
             [&](const Element& from, LineKey& key) { read_tag_key(from, reader.shared.tags, key); });
  }
}

}  // namespace

void read_lines(const Element& element, const EntityReader& reader, Animation& animation) {
  for (const Element& line : element.children("soundline")) {
    add_line(animation.lines, {LineKind::sound, read_name(line)}, line,
             [&](const Element& from, LineKey& key) { read_sound_key(from, reader.shared, key); });
  }
  for (const Element& line : element.children("eventline")) {
    add_line(animation.lines, {LineKind::event, read_name(line)}, line, [](const Element&, LineKey&) {});
  }
  if (const auto meta = element.child("meta"))
    read_meta(*meta, "", reader.variables, reader, animation.lines);
  // As in the reference, so a listener to an event or sound has already heard that frame's tags and
  // variables.
  std::reverse(animation.lines.begin(), animation.lines.end());

  const ObjectInfo no_info;
  for (const char* kind : {"timeline", "soundline", "eventline"}) {
    for (const Element& line : element.children(kind)) {
      const std::optional<Element> meta = line.child("meta");
      if (!meta) continue;
      const ObjectInfo* info = reader.info_of(line);
      const Ids& variables = (info != nullptr ? *info : no_info).variables;
      read_meta(*meta, read_name(line), variables, reader, animation.object_lines);
    }
  }
}

}  // namespace rigproof::spriter
