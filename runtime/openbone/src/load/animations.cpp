#include <algorithm>

#include "load/loader.h"

namespace rigproof::openbone {
namespace {

using model::Target;

void aim_at_constraint(Loader& loader, Fields fields, model::Timeline& timeline) {
  const std::size_t kind = read_word(fields.at("target"), model::constraint_words);
  timeline.object = loader.resolve(loader.doc.constraint_names, fields.at("id"), "constraint");
  if (timeline.object != none && loader.doc.constraints[timeline.object].kind.index() != kind) {
    fields.at("id").fail("is the id of another kind of constraint");
  }
  timeline.channel = read_word(fields.at("property"), model::value_words(kind));
  const bool switches = model::constraint_words.at(kind) == "ik" && timeline.channel >= model::Ik::bend;
  timeline.target = switches ? Target::constraint_switch : Target::constraint;
}

/// A timeline with no keys yet. Its object is `none` if that is missing.
model::Timeline aim_timeline(Loader& loader, Fields fields) {
  enum Kind : std::uint8_t { bone, slot, particles, deform, sequence, order };
  static constexpr std::array<std::string_view, 10> kinds{
      "bone", "slot", "particles", "deform", "sequence", "drawOrder", "ik", "transform", "path", "physics"};
  const std::size_t kind = read_word(fields.at("target"), kinds);
  model::Timeline timeline;
  if (kind > order) {
    aim_at_constraint(loader, fields, timeline);
  } else if (kind == order) {
    timeline.target = Target::draw_order;
  } else if (kind == bone) {
    timeline.object = loader.resolve(loader.doc.bone_names, fields.at("id"), "bone");
    if (fields.text("property") == "inherit") {
      timeline.target = Target::inherit;
    } else {
      timeline.channel = read_word(fields.at("property"), model::channel_words);
    }
  } else {
    timeline.object = loader.resolve(loader.doc.slot_names, fields.at("id"), "slot");
    if (kind == slot) {
      constexpr std::array<std::string_view, 3> words{"color", "dark", "attachment"};
      timeline.target = std::array{Target::color, Target::dark, Target::attachment}.at(
          read_word(fields.at("property"), words));
    } else if (kind == particles) {
      constexpr std::array<std::string_view, 2> words{"rate", "emitting"};
      timeline.target = read_word(fields.at("property"), words) == 0 ? Target::rate : Target::emitting;
    } else {
      timeline.target = kind == deform ? Target::deform : Target::frame;
      if (timeline.object != none)
        timeline.object = loader.label(timeline.object, read_name(fields.at("attachment")));
    }
  }
  return timeline;
}

/// The slots that a key lists take, in its order, the places that they have in the setup order.
void append_draw_order(Loader& loader, Fields key, std::vector<Index>& choices) {
  const model::Document& doc = loader.doc;
  loader.reserve(key.view(), doc.slots.size() * sizeof(Index));
  const std::vector<Index> listed = loader.resolve_all(doc.slot_names, key.list("value"), "slot");
  std::vector<Index> places = listed;
  std::sort(places.begin(), places.end());
  if (std::adjacent_find(places.begin(), places.end()) != places.end())
    key.at("value").fail("lists a slot twice");
  const std::size_t start = choices.size();
  choices.insert(choices.end(), doc.setup.draw_order.begin(), doc.setup.draw_order.end());
  for (std::size_t i = 0; i < listed.size(); ++i) choices[start + places[i]] = listed[i];
}

void append_key_value(Loader& loader, Fields key, model::Timeline& timeline) {
  const json::View value = key.at("value");
  std::vector<double>& numbers = timeline.numbers;
  switch (timeline.target) {
    case Target::color:
    case Target::dark: {
      const Color color = read_color(value);
      numbers.insert(numbers.end(), {color.r, color.g, color.b, color.a});
      return;
    }
    case Target::deform: {
      const std::vector<double> offsets = read_numbers(value);
      numbers.insert(numbers.end(), offsets.begin(), offsets.end());
      return;
    }
    case Target::inherit:
      return timeline.choices.push_back(read_word(value, model::inherit_words));
    case Target::attachment:
      return timeline.choices.push_back(
          value.is(json::Type::null) ? none : loader.label(timeline.object, read_name(value)));
    case Target::draw_order:
      return append_draw_order(loader, key, timeline.choices);
    default:
      const bool is_switch = !timeline.blends() && value.is(json::Type::boolean);
      numbers.push_back(is_switch ? (value.boolean() ? 1 : 0) : read_bounded(value));
  }
}

void read_curve(std::optional<json::View> curve, model::Key& key) {
  if (!curve) return;
  if (!curve->is(json::Type::array)) {
    constexpr std::array<std::string_view, 2> words{"linear", "stepped"};
    key.curve = static_cast<model::Curve>(read_word(*curve, words));
    return;
  }
  const std::vector<double> handles = read_numbers(*curve);
  if (handles.size() != key.handles.size()) curve->fail("expected four numbers: x1, y1, x2, y2");
  key.curve = model::Curve::bezier;
  std::copy(handles.begin(), handles.end(), key.handles.begin());
}

/// Every key counts towards the duration, also one that acts on nothing.
double note_time(Fields key, model::Animation& animation) {
  return animation.key_times.emplace_back(read_bounded(key.at("time")));
}

void load_timeline(Loader& loader, Fields fields, model::Animation& animation) {
  model::Timeline timeline = aim_timeline(loader, fields);
  const std::vector<json::View> keys = fields.list("keys");
  timeline.keys.reserve(keys.size());
  if (timeline.blends()) timeline.numbers.reserve(keys.size());
  for (const Fields source : keys) {
    model::Key key{note_time(source, animation)};
    if (timeline.object == none) continue;
    if (!timeline.keys.empty() && key.time < timeline.keys.back().time) {
      loader.warn(source.view(), "is earlier than the key before it");
    }
    read_curve(source.find("curve"), key);
    // A timeline fills only one of the two.
    const auto filled = [&] { return static_cast<Index>(timeline.numbers.size() + timeline.choices.size()); };
    key.begin = filled();
    append_key_value(loader, source, timeline);
    key.size = filled() - key.begin;
    timeline.keys.push_back(key);
  }
  if (timeline.keys.empty()) return;
  animation.properties.push_back(timeline.property());
  animation.timelines.push_back(std::move(timeline));
}

void load_cues(Loader& loader, Fields fields, model::Animation& animation) {
  for (const Fields source : fields.list("events")) {
    const double time = note_time(source, animation);
    const Index event = loader.resolve(loader.doc.event_names, source.at("event"), "event");
    if (event == none) continue;
    const model::Payload& payload = loader.doc.events[event].payload;
    animation.events.push_back({time, event, source.any_number("int", payload.int_value),
                                source.any_number("float", payload.float_value)});
    if (source.find("string")) animation.events.back().string_value = source.text("string");
  }
  for (const Fields source : fields.list("audio")) {
    const model::AudioKey key{note_time(source, animation), loader.resolve_sound(source.at("sound")),
                              source.number("volume", 1), source.number("rate"), source.flag("loop")};
    if (key.sound != none) animation.audio.push_back(key);
  }
}

}  // namespace

void load_events(Loader& loader, Fields root) {
  model::Document& doc = loader.doc;
  for (const Fields event : root.list("events")) {
    const Index index = Loader::declare(doc.event_names, event);
    doc.events.push_back(
        {{event.any_number("int", 0), event.any_number("float", 0), std::string(event.text("string"))},
         std::string(event.name("audio")),
         loader.resolve_sound(event.find("audio")),
         event.number("volume"),
         "event:" + doc.event_names.name(index)});
  }
}

void load_animations(Loader& loader, Fields root) {
  model::Document& doc = loader.doc;
  for (const Fields fields : root.list("animations")) {
    const std::string& name = doc.animation_names.name(Loader::declare(doc.animation_names, fields));
    model::Animation& animation = doc.animations.emplace_back();
    animation.audio_source = "key:" + name;
    const std::vector<json::View> timelines = fields.list("timelines");
    animation.timelines.reserve(timelines.size());
    animation.properties.reserve(timelines.size());
    animation.key_times.reserve(4 * timelines.size());
    for (const Fields timeline : timelines) load_timeline(loader, timeline, animation);
    load_cues(loader, fields, animation);

    std::sort(animation.properties.begin(), animation.properties.end());
    std::vector<double>& times = animation.key_times;
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    times.shrink_to_fit();
    animation.duration = fields.number("duration", 0);
    if (animation.duration <= 0) animation.duration = times.empty() ? 0 : std::max(0.0, times.back());
    doc.contents.animations.push_back({name, animation.duration});
  }
}

}  // namespace rigproof::openbone
