#include "conversions.h"
#include "load/binary.h"
#include "load/triangulate.h"
#include "rigs.h"

namespace rigproof::openbone::test {
namespace {

std::string refusal(const std::string& bytes) {
  return error_of([&] { Asset::parse(bytes, "test.obone"); });
}

std::string bytes_of(std::initializer_list<int> values) {
  std::string bytes;
  for (const int value : values) bytes += static_cast<char>(value);
  return bytes;
}

/// A binary file whose string table is "k" and "image/png".
std::string binary_with(std::initializer_list<int> value) {
  return "OBNB" + bytes_of({1, 2, 1, 'k', 9}) + "image/png" + bytes_of(value);
}

}  // namespace

TEST_CASE("a newer version and a foreign file are refused in so many words") {
  CHECK(refusal(R"({"format": "openbone", "version": 2})") ==
        "test.obone: version: OpenBone version 2 is newer than this runtime, which reads version 1");
  CHECK_THAT(refusal("OBNB" + bytes_of({3, 0, 0})), has("OpenBone version 3 is newer"));
  CHECK_THAT(refusal(R"({"format": "spine"})"), has("is not an OpenBone document"));
  CHECK_THAT(refusal("[]"), has("is not an OpenBone document"));
  CHECK_THAT(refusal(R"({"format": "openbone"})"), has(R"("skeleton" is missing)"));
}

TEST_CASE("a broken document names the place and the cause") {
  const auto attachment = [](std::string_view members) { return refusal(document(showing(members))); };
  constexpr std::string_view triangle = R"("type": "mesh", "vertices": [0, 0, 1, 0, 0, 1], )";
  CHECK_THAT(
      attachment(fmt::format(R"({}"uvs": [0, 0, 1, 0, 0, 1], "triangles": [0, 1, 3])", triangle)),
      has("skeleton.skins[0].attachments.s.a.triangles[2]: expected a whole number from 0 to 2, found 3"));
  CHECK_THAT(attachment(fmt::format(R"({}"uvs": [0, 0], "triangles": [])", triangle)),
             has("has 1 uvs for 3 vertices"));
  CHECK_THAT(attachment(fmt::format(R"({}"weights": [[]])", triangle)),
             has("weights: has 1 lists for 3 vertices"));
  CHECK_THAT(attachment(R"("type": "path", "vertices": [1, 2, 3])"), has("expected pairs, found 3 numbers"));
  CHECK_THAT(attachment(R"("type": "video")"), has("a.type: expected one of region, mesh"));
  CHECK_THAT(attachment(R"("type": "region", "color": "red")"), has("a.color: expected a colour"));
  CHECK_THAT(attachment(R"("type": "particles", "maxParticles": 1e8)"), has("from 0 to 65536"));
  CHECK_THAT(refusal(document(R"("bones": [{"id": "b", "x": 1e300}])")),
             has("bones[0].x: 1e+300 is beyond the limit"));
  CHECK_THAT(refusal(document(R"("bones": [{"id": "b"}, {"id": "b"}])")),
             has(R"(bones[1].id: "b" is used twice)"));
  CHECK_THAT(refusal(document(showing(R"("type": "point")"), R"("animations": [{"id": "m", "timelines": [
               {"target": "drawOrder", "keys": [{"time": 0, "value": ["s", "s"]}]}]}])")),
             has("lists a slot twice"));
}

TEST_CASE("a few bytes cannot ask for unbounded memory") {
  std::string emitters;
  for (int i = 0; i < 20; ++i)
    emitters += fmt::format(R"(,"{}": {{"type": "particles", "maxParticles": 65536}})", i);
  CHECK_THAT(refusal(document(fmt::format(R"("bones": [{{"id": "b"}}], "slots": [{{"id": "s", "bone": "b"}}],
    "skins": [{{"id": "d", "attachments": {{"s": {{{}}}}}}}])",
                                          emitters.substr(1)))),
             has("need more than 64 MiB"));

  std::string repeated =
      "OBNB" + bytes_of({1, 1, 0x80, 0x80, 0x40}) + std::string(1 << 20, 'x') + bytes_of({8, 100});
  for (int i = 0; i < 100; ++i) repeated += bytes_of({7, 0});
  CHECK_THAT(refusal(repeated), has("grows too large"));
}

TEST_CASE("a reference that leads nowhere is a warning, and the rest plays") {
  const Asset asset = Asset::parse(
      document(
          R"(
    "bones": [{"id": "child", "parent": "late", "x": 1}, {"id": "late", "parent": "child", "x": 10}],
    "slots": [{"id": "lost", "bone": "gone"}], "ik": [{"id": "ik", "bones": ["late"], "target": "gone", "mix": 1}])",
          R"("animations": [{"id": "m", "timelines": [{"target": "bone", "id": "gone", "property": "x", "keys": [{"time": 3, "value": 1}]}]}])"),
      "test.obone");
  const Contents& contents = asset.contents();
  REQUIRE(contents.warnings.size() == 4);
  CHECK(contents.warnings[0] == R"(skeleton.bones[0].parent: no earlier bone has the id "late")");
  CHECK(contents.slots.empty());
  CHECK(contents.animations[0].duration == 3);
  CHECK(Instance(asset).bone("late").x == 11);
}

TEST_CASE("the binary encoding decodes tag by tag") {
  const auto json_of = [](std::initializer_list<int> value) {
    return binary_to_json(binary_with(value), "test.obonb");
  };
  CHECK(json_of({8, 3, 0, 1, 2}) == "[null,false,true]");
  CHECK(json_of({8, 2, 3, 0xAC, 0x02, 4, 0xAC, 0x02}) == "[300,-301]");
  CHECK(json_of({5, 0x3D, 0x0A, 0xD7, 0x3E}) == "0.42");
  CHECK(json_of({6, 0, 0, 0, 0, 0, 0, 0xF8, 0xBF}) == "-1.5");
  CHECK(json_of({9, 1, 0, 7, 1}) == R"({"k":"image/png"})");
  CHECK(json_of({8, 2, 10, 1, 4, 'a', 'b', 0xFF, 'd', 10, 1, 2, 'a', 'b'}) ==
        R"(["data:image/png;base64,YWL/ZA==","data:image/png;base64,YWI="])");

  CHECK(refusal(binary_with({11})) == "test.obone: byte 18: 11 is not the tag of any kind of value");
  CHECK_THAT(refusal(binary_with({7, 2})), has("no string 2"));
  CHECK_THAT(refusal(binary_with({8, 0xFF, 0x7F, 0})), has("ends too soon"));
  CHECK_THAT(refusal(binary_with({8, 0xFF, 0xFF, 0xFF, 0x7F, 0})),
             has("a list of 268,435,455 entries is past"));
  CHECK_THAT(refusal(binary_with({5, 0, 0, 0x80, 0x7F})), has("not finite"));
  CHECK_THAT(refusal(binary_with({0, 0})), has("more bytes follow"));
  std::string deep = binary_with({});
  for (int i = 0; i < 1000; ++i) deep += bytes_of({8, 1});
  CHECK_THAT(refusal(deep), has("nested too deeply"));
}

TEST_CASE("numbers convert as in JavaScript") {
  // 1234.5625 is an exact tie at seven digits, which printf would round to the even 1234.562.
  CHECK(to_seven_digits(1234.5625F) == 1234.563);
  CHECK(to_seven_digits(-0.1F) == -0.1);
  CHECK(to_seven_digits(9.9999999F) == 10);
  CHECK(as_string(1e21) == "1e+21");
  CHECK(as_string(-1.5e-7) == "-1.5e-7");
  CHECK(as_string(0x1p60) == "1152921504606847000");
  CHECK(as_string(-0.0) == "0");
  CHECK(as_number(" 0x1F ") == 31);
  CHECK(as_number("") == 0);
  CHECK(as_number("-.5e1") == -5);
  CHECK(std::isnan(as_number("12px")));
  CHECK(std::isnan(as_number("inf")));
  check_near(parse_color("#f808").value(), {1, 8 / 15.0, 0, 8 / 15.0});
  CHECK_FALSE(parse_color("#12345"));
}

TEST_CASE("an outline that would take too long to triangulate is refused") {
  const std::vector<double> square{0, 0, 1, 0, 1, 1, 0, 1};
  std::size_t work = 100;
  CHECK(triangulate(square, work) == std::vector<std::uint32_t>{2, 3, 0, 2, 0, 1});
  work = 3;
  CHECK_FALSE(triangulate(square, work));
}

TEST_CASE("the contents list what a renderer and a mixer need") {
  const Asset asset = Asset::parse(
      document("", fmt::format(R"("name": "n", "width": 80, "height": 60, "originX": 40, "originY": 50,
    "images": [{{"id": "i", "src": "i.png", "width": 4, "height": 2}}], "fonts": [{{"family": "Serif", "src": "s.otf", "style": "italic"}}],
    "atlas": {{"pages": [{{"id": "p", "src": "p.png", "width": 8, "height": 8}}], "premultipliedAlpha": true, "filterMag": "nearest"}}, {})",
                               test_sounds)),
      "t");
  const Contents& contents = asset.contents();
  CHECK(contents.artboard.to_rig({50, 20}) == Point{10, 30});
  REQUIRE(contents.textures.size() == 2);
  CHECK_FALSE(contents.textures[0].premultiplied);
  CHECK(contents.textures[1].premultiplied);
  CHECK(contents.textures[1].mag_filter == "nearest");
  CHECK(contents.fonts.at(0).italic);
  CHECK(contents.buses.at(2).name == "music");
  CHECK(contents.audio_files.at(0).duration == 0.5);
}

TEST_CASE("a list that the format has gained is listed as unread, and editor data is not") {
  const auto contents = [](std::string_view skeleton, std::string_view rest) {
    return Asset::parse(document(skeleton, rest), "test.obone").contents();
  };
  const Contents newer =
      contents(R"("lookAt": [{"id": "c"}])", R"("animations": [{"id": "a", "cameras": [{"time": 0}]}])");
  CHECK(newer.unread == std::vector<std::string>{R"(the list "lookAt" at skeleton.lookAt)",
                                                 R"(the list "cameras" at animations[0].cameras)"});
  CHECK_THAT(newer.warnings.at(0), has("lookAt"));
  CHECK(contents(R"("lookAt": [], "folders": ["arms"])", R"("guides": [{"x": 1}])").unread.empty());
}

}  // namespace rigproof::openbone::test
