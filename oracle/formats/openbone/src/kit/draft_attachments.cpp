#include "kit/draft.h"

namespace rigproof::openbone::harness {
namespace {

/// What regions, shapes, sequences and text have in common.
json::Value placed_box(Draft& draft, std::string_view type, json::Object members) {
  explore::Random& random = draft.random;
  json::Value box = json::Object{{"type", type},
                                 {"x", random.number(-20, 20)},
                                 {"y", random.number(-20, 20)},
                                 {"rotation", random.number(-90, 90, 0)},
                                 {"width", random.number(20, 60, 0)},
                                 {"height", random.number(10, 30, 0)}};
  box.update(std::move(members));
  return box;
}

json::Value new_region(Draft& draft) {
  explore::Random& random = draft.random;
  return placed_box(draft, "region",
                    {{"image", "tile"},
                     {"scaleX", random.pick({1.0, -1.0, 1.5})},
                     {"scaleY", 1},
                     {"skewX", random.pick({0, 0, 20})},
                     {"skewY", random.pick({0, 0, -15})},
                     {"color", draft.color()}});
}

/// Five corners around the origin, at random distances so that some are reflex.
json::Value new_outline(Draft& draft) {
  json::Array points;
  for (const Point way : {Point{1, 0}, Point{0.3, 1}, Point{-0.8, 0.6}, Point{-0.8, -0.6}, Point{0.3, -1}}) {
    const double distance = draft.random.number(5, 40, 0);
    points.insert(points.end(),
                  {explore::rounded(way.x * distance, 1), explore::rounded(way.y * distance, 1)});
  }
  return points;
}

void add_weights(Draft& draft, json::Value& attachment) {
  explore::Random& random = draft.random;
  for (std::size_t vertex = explore::list(attachment, "vertices").size() / 2; vertex > 0; --vertex) {
    const double share = random.number(0.1, 0.9, 1);
    const auto weight = [&](const char* bone, double amount) {
      return json::Object{
          {"bone", bone}, {"x", random.number(-30, 30)}, {"y", random.number(-30, 30)}, {"weight", amount}};
    };
    Draft::append(attachment, "weights",
                  json::Array{weight("upper", share), weight("lower", explore::rounded(1 - share, 1))});
  }
}

void draft_mesh(Draft& draft) {
  json::Value mesh = json::Object{{"type", "mesh"},
                                  {"image", "tile"},
                                  {"vertices", new_outline(draft)},
                                  {"uvs", draft.numbers(10, 0, 1)},
                                  {"triangles", json::Array{0, 1, 2, 0, 2, 3, 0, 3, 4}},
                                  {"hull", 5},
                                  {"color", draft.color()}};
  if (draft.has("weights")) add_weights(draft, mesh);
  json::Value& slot = draft.add_slot("cloth", mesh);
  if (draft.has("linked-mesh")) {
    slot["attachment"] = "copy";
    mesh["linked"] = json::Object{{"mesh", "a"}, {"deform", true}};
    draft.add_attachment(0, "cloth", "copy", mesh);
  }
  if (!draft.has("deform")) return;
  draft.add_timeline({{"target", "deform"}, {"id", "cloth"}, {"attachment", "a"}, {"property", "offsets"}},
                     [&] {
                       return draft.numbers(draft.random.pick({4, 10, 10}), -9, 9);
                     });
}

json::Value new_shape(Draft& draft) {
  explore::Random& random = draft.random;
  json::Value shape = placed_box(draft, "shape",
                                 {{"shape", random.pick({"rect", "ellipse", "polygon"})},
                                  {"radius", random.pick({0, 4})},
                                  {"fill", draft.color()},
                                  {"stroke", draft.color()},
                                  {"strokeWidth", random.pick({0, 2})}});
  if (explore::text_at(shape, "shape") == "polygon") shape["points"] = new_outline(draft);
  return shape;
}

json::Value new_sequence(Draft& draft) {
  explore::Random& random = draft.random;
  json::Value sequence = placed_box(draft, "sequence",
                                    {{"scaleX", 1},
                                     {"scaleY", 1},
                                     {"color", "#ffffff"},
                                     {"fps", random.pick({10, 12, 30})},
                                     {"mode", random.pick({"loop", "once", "pingPong", "holdLast"})},
                                     {"offset", random.integer(-2, 2)}});
  // Sizes are prime, because simple fractions of float32 corners land on exact ties of float32.
  for (int cell = 0; cell < 3; ++cell) {
    json::Value& frame = Draft::append(
        sequence, "frames",
        json::Object{{"image", "tile"},
                     {"rect", json::Object{{"x", 10 * cell}, {"y", 0}, {"width", 11}, {"height", 13}}}});
    if (random.chance(0.3))
      frame["trim"] = json::Object{{"x", 2}, {"y", 1}, {"sourceWidth", 17}, {"sourceHeight", 19}};
  }
  return sequence;
}

json::Value new_emitter(Draft& draft) {
  explore::Random& random = draft.random;
  // At such a rate no step earns exactly a whole particle.
  const double rate = draft.boundaries ? random.pick({10, 20, 30}) : 17.3;
  return json::Object{
      {"type", "particles"},
      {"rate", rate},
      {"bursts", json::Array{json::Object{{"time", draft.boundaries ? 0 : 0.01}, {"count", 2}}}},
      {"maxParticles", random.integer(3, 8)},
      {"duration", draft.boundaries ? 0.3 : 0.307},
      {"loop", random.chance(0.7)},
      {"prewarm", random.chance(0.3)},
      {"shape", random.pick({"point", "circle", "box", "cone"})},
      {"space", random.pick({"world", "local"})},
      {"look", random.pick({"circle", "square", "spark", "image"})},
      {"image", "tile"},
      {"lifetime", json::Array{0.2, 0.5}},
      {"gravity", random.number(-200, 200, 0)},
      {"drag", random.pick({0.0, 1.5})},
      {"angularVelocity", json::Array{0, random.pick({0, 90})}},
      {"seed", random.integer(0, 9999)}};
}

void draft_atlas(Draft& draft) {
  const bool trimmed = draft.has("atlas-trim");
  json::Value region = json::Object{{"image", "tile"},
                                    {"page", "page"},
                                    {"x", draft.random.integer(2, 60)},
                                    {"y", draft.random.integer(2, 20)},
                                    {"width", trimmed ? 22 : 32},
                                    {"height", trimmed ? 11 : 16},
                                    {"offsetX", trimmed ? 6 : 0},
                                    {"offsetY", trimmed ? 3 : 0},
                                    {"originalWidth", 32},
                                    {"originalHeight", 16},
                                    {"rotated", draft.has("atlas-rotation")}};
  if (draft.has("atlas-polygon")) region["polygon"] = json::Array{8, 3, 26, 4, 28, 9, 20, 14, 6, 12};
  draft.document["atlas"] = json::Object{
      {"pages", json::Array{Draft::named("page", {{"src", "page.png"}, {"width", 128}, {"height", 64}})}},
      {"regions", json::Array{region}},
      {"padding", 2},
      {"premultipliedAlpha", draft.random.chance(0.5)},
      {"white", json::Object{{"page", "page"}, {"x", 120}, {"y", 2}, {"width", 4}, {"height", 4}}}};
}

void draft_card(Draft& draft) {
  explore::Random& random = draft.random;
  json::Value& slot = draft.add_slot("card", new_region(draft));
  if (draft.has("blend-mode")) slot["blend"] = random.pick({"additive", "multiply", "screen"});
  if (draft.has("dark-color")) slot["dark"] = json::string_of(draft.color()).substr(0, 7);
  if (draft.has("color-timeline")) {
    draft.add_timeline({{"target", "slot"}, {"id", "card"}, {"property", "color"}},
                       [&] { return draft.color(); });
    if (draft.has("dark-color"))
      draft.add_timeline({{"target", "slot"}, {"id", "card"}, {"property", "dark"}},
                         [&] { return draft.color(); });
  }
  if (draft.has("attachment-timeline")) {
    draft.add_attachment(0, "card", "b", new_region(draft));
    draft.add_timeline({{"target", "slot"}, {"id", "card"}, {"property", "attachment"}}, [&] {
      return random.pick<json::Value>({"a", "b", "b", nullptr});
    });
  }
  if (draft.has("skin")) {
    Draft::append(draft.skeleton(), "skins", Draft::named("other", {{"attachments", json::Object{}}}));
    draft.add_attachment(1, "card", "a", new_region(draft));
  }
  if (draft.has("skin-bone")) {
    draft.add_bone("hat", "lower");
    draft.add_slot("hat", new_region(draft))["bone"] = "hat";
    explore::list(draft.skeleton(), "skins")[1]["bones"] = json::Array{"hat"};
  }
}

void draft_draw_order(Draft& draft) {
  draft.add_slot("second", new_region(draft));
  draft.add_timeline({{"target", "drawOrder"}, {"id", "skeleton"}, {"property", "order"}}, [&] {
    json::Array listed;
    for (const json::Value& slot : explore::list(draft.skeleton(), "slots")) {
      if (draft.random.chance(0.8)) listed.emplace_back(explore::text_at(slot, "id"));
    }
    draft.random.shuffle(listed);
    return json::Value(listed);
  });
}

}  // namespace

void draft_attachments(Draft& draft) {
  explore::Random& random = draft.random;
  if (draft.has("atlas")) draft_atlas(draft);
  if (draft.has("clipping")) {
    draft.add_slot("mask", json::Object{{"type", "clipping"},
                                        {"vertices", new_outline(draft)},
                                        {"end", random.pick<json::Value>({"card", nullptr})}});
  }
  if (draft.has("region")) draft_card(draft);
  if (draft.has("mesh")) draft_mesh(draft);
  if (draft.has("shape")) draft.add_slot("shape", new_shape(draft));
  if (draft.has("sequence")) draft.add_slot("flipbook", new_sequence(draft));
  if (draft.has("particles")) draft.add_slot("emitter", new_emitter(draft));
  if (draft.has("text")) {
    draft.add_slot("label",
                   placed_box(draft, "text",
                              {{"text", random.pick({"{level}", "{level:0.00}x", "{{{level:#,##0.#%}}}",
                                                     "{level:+00} {unknown}"})},
                               {"font", "sans-serif"},
                               {"size", 16},
                               {"weight", 400},
                               {"color", draft.color()},
                               {"align", random.pick({"left", "center", "right"})}}));
  }
  if (draft.has("bounding-box")) {
    json::Value box = json::Object{{"type", "boundingBox"}, {"vertices", new_outline(draft)}};
    if (draft.has("weights")) add_weights(draft, box);
    draft.add_slot("box", std::move(box));
  }
  if (draft.has("draw-order")) draft_draw_order(draft);
}

}  // namespace rigproof::openbone::harness
