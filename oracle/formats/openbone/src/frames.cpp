#include "frames.h"

#include <fmt/core.h>

namespace rigproof::openbone::harness {
namespace {

json::Value rgba(const Color& color) {
  return json::Array{color.r, color.g, color.b, color.a};
}

json::Value rgb(const std::optional<Color>& color) {
  return color ? json::Value(json::Array{color->r, color->g, color->b}) : json::Value();
}

json::Value name_or_null(std::optional<std::string_view> name) {
  return name ? json::Value(*name) : json::Value();
}

json::Value stroke_style(const std::optional<Stroke>& stroke) {
  return stroke ? json::Value(json::Object{{"color", rgba(stroke->color)}, {"width", stroke->width}})
                : json::Value();
}

json::Value text_style(const Text& text) {
  constexpr std::array alignments{"left", "center", "right"};
  return json::Object{{"font", text.font},
                      {"size", text.size},
                      {"weight", text.weight},
                      {"align", alignments.at(static_cast<std::size_t>(text.align))},
                      {"color", rgba(text.fill)},
                      {"outline", stroke_style(text.outline)},
                      {"matrix", trace::to_json(text.matrix)}};
}

void write_details(const DrawDetails& details, json::Value& value) {
  value["attachment"] = details.attachment;
  value["type"] = name_of(details.kind);
  if (details.dark) value["dark"] = rgb(details.dark);
  if (!details.colors.empty()) value["colors"] = details.colors;
  if (details.mask) value["clip"] = *details.mask;
  if (details.text) value["text"] = details.text->content;
}

void write_drawing(const Drawing& drawing, trace::Frame& frame) {
  json::Array styles;
  for (std::size_t i = 0; i < drawing.details.size(); ++i) {
    const DrawDetails& details = drawing.details[i];
    write_details(details, frame.slots[i].details);
    if (!details.stroke && !details.text && !details.premultiplied) continue;
    json::Value& style = styles.emplace_back(json::Object{{"slot", drawing.items[i].name}});
    if (details.stroke) style["stroke"] = stroke_style(details.stroke);
    if (details.text) style["text"] = text_style(*details.text);
    if (details.premultiplied) style["premultiplied"] = true;
  }
  frame.groups["styles"] = std::move(styles);

  json::Array masks;
  for (const Mask& mask : drawing.masks) {
    masks.emplace_back(
        json::Object{{"slot", mask.slot}, {"vertices", mask.vertices}, {"indices", mask.indices}});
  }
  frame.groups["masks"] = std::move(masks);
}

}  // namespace

void write_picture(Instance& instance, const Contents& contents, trace::Frame& frame) {
  write_drawing(instance.draw(), frame);

  json::Array slots;
  for (std::size_t i = 0; i < contents.slots.size(); ++i) {
    const SlotState state = instance.slot(i);
    // A list in braces would copy each member, for each slot in each frame.
    json::Object members;
    members.reserve(4);
    members.emplace_back("name", contents.slots[i]);
    members.emplace_back("attachment", name_or_null(state.attachment));
    members.emplace_back("color", rgba(state.color));
    members.emplace_back("dark", rgb(state.dark));
    slots.emplace_back(std::move(members));
  }
  frame.groups["slot_states"] = std::move(slots);

  json::Value states = json::Object{};
  for (const LayerState& layer : instance.states()) states[layer.layer] = name_or_null(layer.state);
  frame.groups["states"] = std::move(states);

  json::Array boxes;
  for (const Box& box : instance.bounds().boxes) {
    boxes.emplace_back(
        json::Object{{"slot", box.slot}, {"attachment", box.attachment}, {"vertices", box.vertices}});
  }
  frame.groups["boxes"] = std::move(boxes);
}

trace::Event to_trace(const rigproof::Event& event) {
  return {"event", std::string(event.name),
          json::Object{{"time", event.time},
                       {"int", event.ints[0]},
                       {"float", event.floats[0]},
                       {"string", event.strings[0]}}};
}

json::Value audio_command(const rigproof::Event& event) {
  const auto bus = [](std::string_view name) { return name.empty() ? json::Value() : json::Value(name); };
  if (!event.sound)
    return json::Object{
        {"type", "mix"}, {"bus", bus(event.name)}, {"muted", event.value == EventValue(true)}};
  const Sound& sound = *event.sound;
  const std::string id = fmt::format("p{}", sound.voice);
  if (event.type == EventType::stop_sound)
    return json::Object{{"type", "stop"}, {"id", id}, {"fade", sound.seconds}};
  if (event.type == EventType::fade_sound)
    return json::Object{{"type", "fade"}, {"id", id}, {"volume", sound.volume}, {"duration", sound.seconds}};
  return json::Object{{"type", "play"},          {"id", id},
                      {"sound", event.name},     {"asset", sound.file},
                      {"bus", bus(sound.bus)},   {"volume", sound.volume},
                      {"rate", sound.rate},      {"loop", sound.loop},
                      {"fadeIn", sound.seconds}, {"source", sound.cause}};
}

}  // namespace rigproof::openbone::harness
