#include <cmath>

#include "draw/text_template.h"
#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

/// The image `i` is 40 by 20. A page of 100 by 200 holds the part of it from (10, 5) to (30, 15), at (50,
/// 100).
std::string packed(std::string_view region = R"("rotated": false)") {
  return fmt::format(
      R"("images": [{{"id": "i", "width": 40, "height": 20}}], "atlas": {{"premultipliedAlpha": true,
    "pages": [{{"id": "page", "width": 100, "height": 200}}], "white": {{"page": "page", "x": 8, "y": 8, "width": 4, "height": 4}},
    "regions": [{{"image": "i", "page": "page", "x": 50, "y": 100, "width": 20, "height": 10, "offsetX": 10, "offsetY": 5,
                  "originalWidth": 40, "originalHeight": 20, {}}}]}})",
      region);
}

const DrawItem& only_item(Instance& instance) {
  REQUIRE(instance.draw().items.size() == 1);
  return instance.draw().items[0];
}

constexpr std::string_view plain_region = R"("type": "region", "image": "i", "width": 40, "height": 20)";

std::string filled(std::string_view pattern, const InputValue& value) {
  std::string text;
  fill_template(text, pattern, [&](std::string_view name) { return name == "n" ? &value : nullptr; });
  return text;
}

}  // namespace

TEST_CASE("a region is scaled, skewed, turned and moved, in that order") {
  Instance instance = rig(showing(
      R"("type": "region", "width": 2, "height": 2, "scaleX": 2, "skewX": 45, "rotation": 90, "x": 10, "color": "#ff000080")"));
  check_near(only_item(instance).vertices, {9, -1, 9, 3, 11, 1, 11, -3});
  check_near(only_item(instance).color, {1, 0, 0, 128 / 255.0});
  CHECK(only_item(instance).texture.empty());
}

TEST_CASE("an atlas trims, turns and cuts a region") {
  Instance trimmed = rig(showing(plain_region), packed());
  CHECK(only_item(trimmed).texture == "page");
  CHECK(trimmed.draw().details[0].premultiplied);
  check_near(only_item(trimmed).vertices, {-10, 5, 10, 5, 10, -5, -10, -5});
  check_near(only_item(trimmed).uvs, {0.5, 0.5, 0.7, 0.5, 0.7, 0.55, 0.5, 0.55});

  Instance turned = rig(showing(plain_region), packed(R"("rotated": true)"));
  check_near(only_item(turned).uvs, {0.6, 0.5, 0.6, 0.6, 0.5, 0.6, 0.5, 0.5});

  Instance cut = rig(showing(plain_region), packed(R"("polygon": [10, 5, 30, 5, 20, 15])"));
  check_near(only_item(cut).vertices, {-10, 5, 10, 5, 0, -5});
  check_near(only_item(cut).uvs, {0.5, 0.5, 0.7, 0.5, 0.6, 0.55});
  CHECK(only_item(cut).indices.size() == 3);

  Instance mesh = rig(
      showing(
          R"("type": "mesh", "image": "i", "vertices": [0, 0, 1, 0, 0, 1], "uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 2])"),
      packed());
  check_near(only_item(mesh).uvs, {0.4, 0.475, 0.8, 0.475, 0.4, 0.575});
}

TEST_CASE("shapes have their outlines, the white block, and a stroke that keeps them visible") {
  Instance rounded =
      rig(showing(R"("type": "shape", "shape": "rect", "width": 20, "height": 10, "radius": 2)"), packed());
  REQUIRE(only_item(rounded).vertices.size() == 72);
  check_near(only_item(rounded).vertices.first(2), {8, -5});
  check_near(only_item(rounded).vertices.subspan(16, 4), {10, -3, 10, 3});
  check_near(only_item(rounded).uvs.last(2), {0.1, 0.05});

  Instance ellipse = rig(showing(
      R"("type": "shape", "shape": "ellipse", "width": 20, "height": 10, "fill": "#0000", "stroke": "#f00", "strokeWidth": 2)"));
  check_near(only_item(ellipse).vertices.subspan(16, 2), {0, 5});
  CHECK(only_item(ellipse).indices.size() == 90);
  CHECK(ellipse.draw().details[0].stroke.value().width == 2);
  CHECK(rig(showing(R"("type": "shape", "width": 2, "height": 2, "fill": "#0000")")).draw().items.empty());
}

TEST_CASE("a sequence's mode turns its counter into a frame") {
  const auto frames = [](std::string_view settings) {
    Instance instance = rig(
        showing(fmt::format(
            R"("type": "sequence", "fps": 10, "frames": [{{"image": "0"}}, {{"image": "1"}}, {{"image": "2"}}], {})",
            settings)),
        R"("images": [{"id": "0"}, {"id": "1"}, {"id": "2"}])");
    std::string shown;
    for (int i = 0; i < 9; ++i, instance.advance(0.1))
      shown += instance.draw().items.empty() ? "-" : instance.draw().items[0].texture;
    return shown;
  };
  CHECK(frames(R"("mode": "loop", "offset": -1)") == "201201201");
  CHECK(frames(R"("mode": "once", "offset": -1)") == "0012-----");
  CHECK(frames(R"("mode": "holdLast")") == "012222222");
  CHECK(frames(R"("mode": "pingPong")") == "012101210");
}

TEST_CASE("a sheet's frame shows where it overlaps what the atlas kept, and a key picks it") {
  Instance instance = rig(
      showing(R"("type": "sequence", "width": 40, "height": 40, "frames": [
      {"image": "i", "rect": {"x": 20, "y": 0, "width": 20, "height": 20}, "trim": {"x": 20, "y": 0, "sourceWidth": 40, "sourceHeight": 40}},
      {"image": "i", "rect": {"x": 0, "y": 0, "width": 10, "height": 20}}])"),
      packed() +
          R"(, "animations": [{"id": "m", "timelines": [{"target": "sequence", "id": "s", "attachment": "a", "keys": [{"time": 0, "value": 1}]}]}])");
  check_near(only_item(instance).vertices, {0, 15, 10, 15, 10, 5, 0, 5});
  check_near(only_item(instance).uvs, {0.6, 0.5, 0.7, 0.5, 0.7, 0.55, 0.6, 0.55});
  instance.play("m");
  instance.advance(0);
  CHECK(instance.draw().items.empty());
}

TEST_CASE("a short deform key ends in zeros, and a weight scales it") {
  Instance instance = rig(showing(R"("type": "boundingBox", "vertices": [0, 0, 10, 0, 0, 10])"),
                          R"("animations": [{"id": "m", "timelines": [
    {"target": "deform", "id": "s", "attachment": "a", "keys": [{"time": 0, "value": [4]}, {"time": 1, "value": [4, 0, 8]}]}]}])");
  instance.play("m", {.weight = 0.5});
  instance.advance(0.5);
  check_near(instance.bounds().boxes[0].vertices, {2, 0, 12, 0, 0, 10});
}

TEST_CASE("one mask applies at a time, through its end slot even if that is empty") {
  std::string slots;
  std::string attachments;
  for (const std::string_view name : {"unused", "mask", "one", "inner", "two", "end", "free"}) {
    const bool masks = name == "unused" || name == "mask" || name == "inner";
    slots += fmt::format(R"(,{{"id": "{}", "bone": "b", "attachment": "{}"}})", name,
                         name == "end" ? "none" : "a");
    attachments +=
        fmt::format(R"(,"{}": {{"a": {{"type": "{}", "vertices": [0, 0, 1, 0, 0, 1], "end": "{}"}}}})", name,
                    masks ? "clipping" : "region", name == "mask" ? "end" : name);
  }
  Instance instance = rig(fmt::format(
      R"("bones": [{{"id": "b", "x": 5}}], "slots": [{}], "skins": [{{"id": "d", "attachments": {{{}}}}}])",
      slots.substr(1), attachments.substr(1)));
  const Drawing drawing = instance.draw();
  REQUIRE(drawing.details.size() == 3);
  CHECK(drawing.details[0].mask == 0U);
  CHECK(drawing.details[1].mask == 0U);
  CHECK_FALSE(drawing.details[2].mask);
  REQUIRE(drawing.masks.size() == 1);
  CHECK(drawing.masks[0].slot == "mask");
  check_near(drawing.masks[0].vertices, {5, 0, 6, 0, 5, 1});
}

TEST_CASE("templates format numbers as specified") {
  CHECK(filled("{n} { n } {{n}} {m} {n:} {:n} {n", 0.1234567) ==
        "0.123457 0.123457 {n} {m} 0.123457 {:n} {n");
  CHECK(filled("{n:0} {n:0.00x} {n:000} {n:#.0#} {n: m}", 2.5) == "3 2.50x 003 2.5 2.5 m");
  CHECK(filled("{n:0.00} {n:#.##} {n:+0.#%} {n:0.####}", 0.125) == "0.13 .13 +12.5% 0.125");
  CHECK(filled("{n:$#,##0.00} {n:0.##}", -1234567.0) == "$-1,234,567.00 -1234567");
  CHECK(filled("{n:+0.0} {n}", -1e-7) == "0.0 0");
  CHECK(filled("{n:0.00}", 1.005) == "1.00");
  CHECK(filled("{n:0.0}", true) == "true");
}

TEST_CASE("text shows an input's default, or what the game sets") {
  Instance instance = rig(
      showing(
          R"("type": "text", "text": "{score:00}", "width": 8, "height": 2, "rotation": 90, "x": 1, "color": "#f00", "align": "left")",
          R"("y": 3)"),
      R"("stateMachines": [{"id": "sm", "inputs": [{"id": "in", "name": "score", "type": "number", "default": 4}]}])");
  const auto text = [&] { return instance.draw().details[0].text.value(); };
  CHECK(text().content == "04");
  check_near(text().matrix, {0, 1, -1, 0, 1, 3});
  check_near(text().fill, {1, 0, 0, 1});
  check_near(only_item(instance).color, {1, 1, 1, 1});
  instance.set_text("s", "best: {score}");
  instance.start_machine();
  instance.set_input("score", 12.0);
  CHECK(text().content == "best: 12");
  instance.set_text("s", std::nullopt);
  CHECK(text().content == "12");
  instance.set_input("score", 7.0);
  CHECK(text().content == "07");
  instance.start_machine();
  CHECK(text().content == "04");
  instance.set_input("score", 8.0);
  CHECK(text().content == "08");
  instance.stop_all();
  CHECK(text().content == "04");
}

TEST_CASE("bounding boxes answer for points, segments and each other") {
  const Asset asset =
      Asset::parse(document(showing(R"("type": "boundingBox", "vertices": [0, 0, 10, 0, 0, 10])")), "t");
  Instance instance(asset);
  const Bounds bounds = instance.bounds();
  CHECK(bounds.extent().value().max == Point{10, 10});
  CHECK(bounds.at({4, 4}) == bounds.boxes.data());
  CHECK(bounds.at({6, 6}) == nullptr);
  CHECK(bounds.along({1, 1}, {2, 2}) != nullptr);
  CHECK(bounds.along({-5, 5}, {20, 5}) != nullptr);
  CHECK(bounds.along({6, 6}, {9, 9}) == nullptr);
  const auto overlaps = [&](const Placement& placement) {
    Instance other(asset);
    other.set_placement(placement);
    other.advance(0);
    return bounds.overlap(other.bounds()).has_value();
  };
  CHECK(overlaps({4, 4}));
  CHECK(overlaps({1, 1, 0.1, 0.1}));
  CHECK(overlaps({-5, -5, 10, 10}));
  CHECK_FALSE(overlaps({6, 6}));
  CHECK_FALSE(rig("").bounds().extent());
  check_near(rig(showing(R"("type": "point", "x": 2, "rotation": 90)", R"("x": 1)")).point("s").value(),
             {0, 1, -1, 0, 3, 0});
}

}  // namespace rigproof::openbone::test
