#include "rigproof/support/files.h"
#include "rigs.h"

namespace rigproof::spriter::rigs {
namespace {

std::string fixture_text(const std::string& path) {
  return read_file(testing::fixture("spriter/" + path));
}

std::string load_error(const std::string& text) {
  return testing::error_of([&] { Asset::parse({"rig", text}); });
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

/// Each of `count` entities shows the next one `hosts` times.
std::string nested_entities(int count, int hosts) {
  std::string text = "<spriter_data>";
  for (int entity = 1; entity <= count; ++entity) {
    text += "<entity><animation length='1'><mainline/>";
    for (int host = 0; host < hosts && entity < count; ++host) {
      text += "<timeline object_type='entity'><key><object entity='" + std::to_string(entity) +
              "'/></key></timeline>";
    }
    text += "</animation></entity>";
  }
  return text + "</spriter_data>";
}

}  // namespace

TEST_CASE("SCML and SCON give the same frames") {
  Instance xml(asset("robot"));
  Instance json(Asset::load(testing::fixture("spriter/robot/robot.scon")));
  for (int frame = 0; frame < 20; ++frame) {
    CHECK(heard(xml, 47) == heard(json, 47));
    REQUIRE(order(xml) == order(json));
    for (const DrawItem& item : xml.draw_list()) CHECK(quad(json, item.name) == item.vertices);
  }
  CHECK(asset("robot").textures() == std::vector<std::string_view>{"robot-sheet.png"});
}

TEST_CASE("encodings, line ends and decimal commas make no difference") {
  const std::string file = GENERATE("windows-1252.scml", "utf-16.xml", "bom.json");
  Instance rig(Asset::load(testing::fixture("spriter/encodings/" + file)), {"héros"});
  rig.play("€ <b>");
  rig.advance(0);
  CHECK(top_left(rig, "épée") == Numbers{-8.5, -10});
}

TEST_CASE("an asset lists what it holds") {
  const std::string twins =
      replaced(fixture_text("entities/entities.scml"), R"(id="1" name="second")", R"(id="0" name="first")");
  const Asset loaded = Asset::parse({"rig", twins});
  const std::vector<EntityInfo> entities = loaded.entities();
  REQUIRE(entities.size() == 2);
  CHECK(entities[1].name == "first#2");
  CHECK(entities[1].animations.at(0).duration == 0.1);
  CHECK(Instance(loaded, {"first#2"}).sprites()[0].image == "disc.png");
}

TEST_CASE("an image without a size takes that of another entry for it") {
  std::string text = replaced(fixture_text("linear/linear.scml"), R"(width="40" height="20")", "");
  text = replaced(text, "</folder>", R"(<file id="1" name="bar.png" width="6" height="4"/></folder>)");
  CHECK(quad(Instance(Asset::parse({"rig", text})), "bar") == Numbers{10, -20, 16, -20, 16, -16, 10, -16});
}

TEST_CASE("a broken reference or value is an error that names its place") {
  using Row = std::array<const char*, 4>;
  const auto [feature, from, to, message] = GENERATE(
      Row{"parenting", R"(file="0")", R"(file="9")",
          "line 28, entity[0].animation[0].timeline[2].key[0].object[0]: `file` is 9, but no file in that "
          "folder"},
      Row{"parenting", R"(folder="0")", R"(folder="2")", "`folder` is 2, but no folder has that id"},
      Row{"parenting", R"(timeline="1")", R"(timeline="7")",
          "mainline[0].key[0].bone_ref[1]: `timeline` is 7"},
      Row{"parenting", R"(timeline="1")", R"(timeline="0")", "already refers to that timeline"},
      Row{"parenting", R"(key="1")", R"(key="2")", "`key` is 2, but timeline 0 has 2 keys"},
      Row{"parenting", R"(parent="1")", R"(parent="2")", "object_ref[0]: `parent` is 2, but no bone_ref"},
      Row{"parenting", R"(<bone_ref id="0")", R"(<bone_ref id="0" parent="1")", "a cycle of parents"},
      Row{"parenting", R"(<timeline id="1")", R"(<timeline id="0")", "another timeline already has the id 0"},
      Row{"parenting", R"(x="10")", R"(x="ten")", "`x` must be a number, not \"ten\""},
      Row{"parenting", R"(x="10")", R"(x="1,000.5")", "`x` must be a number"},
      Row{"parenting", R"(x="10")", R"(x="nan")", "must be finite"},
      Row{"parenting", R"(time="200")", R"(time="-1")", "keys must be in order"},
      Row{"parenting", R"( length="200")", "", "needs a `length`"},
      Row{"parenting", R"(looping="false")", R"(looping="no")", "must be true or false"},
      Row{"parenting", "</mainline>", "</mainlin>", "line 19: the XML is malformed"},
      Row{"parenting", "UTF-8", "klingon", "unknown encoding \"klingon\""},
      Row{"parenting", "upper", "\xE9", "line 20: a byte is not UTF-8"},
      Row{"parenting", R"(key="1")", R"(key="0.5")", "must be a whole number"},
      Row{"variables", R"(type="int")", R"(type="bool")", "must be int, float or string"},
      Row{"curves", R"(curve_type="cubic")", R"(curve_type="cubik")", "did you mean \"cubic\""},
      Row{"character-map", R"(target_file="1")", R"(target_file="8")", "map[0]: `target_file` is 8"},
      Row{"sounds", R"(<object folder="0" file="0")", R"(<object folder="0" file="1")", "is a sound"},
      Row{"variables", R"(def="1")", R"(def="6")", "`def` is 6, but no variable"},
      Row{"tags", R"( t="1")", R"( t="2")", "`t` is 2, but no tag"},
      Row{"sub-entity", R"(animation="1")", R"(animation="2")", "no animation of that entity"},
      Row{"sub-entity", R"(entity="1")", R"(entity="2")", "entity[0]: the entity \"cart\" contains itself"});
  const std::string text = fixture_text(std::string(feature) + "/" + feature + ".scml");
  CHECK_THAT(load_error(replaced(text, from, to)), testing::has(message));
}

TEST_CASE("what would change the result and is not read is listed, and is a warning") {
  using Row = std::tuple<const char*, const char*, const char*, const char*>;
  const auto [file, from, to, what] =
      GENERATE(Row{"points/points.scml", R"("false")", R"("ping_pong")", "ping_pong looping in"},
               Row{"points/points.scml", R"(looping="false")", R"(loop_to="1")", "`loop_to`"},
               Row{"points/points.scml", R"("point")", R"("skin")", "objects of the type \"skin\""},
               Row{"points/points.scml", R"(scml_version="1.0")", R"(scml_version="2.0")", "version \"2.0\""},
               Row{"robot/robot.scml", "<object ", R"(<object g="0.5" )", "tint"},
               Row{"robot/robot.scml", "<object ", R"(<object blend_mode="additive" )", "\"additive\""},
               Row{"robot/robot.scml", "<file ", R"(<file atlas_x="3" atlas_y="0" )", "`aw`"},
               Row{"robot/robot.scon", R"("pivot_x")", R"("ax": 3, "pivot_x")", "`aw`"});
  CHECK(Asset::parse({"rig", fixture_text(file)}).unread().empty());
  const Asset loaded = Asset::parse({"rig", replaced(fixture_text(file), from, to)});
  REQUIRE(loaded.unread().size() == 1);
  CHECK_THAT(loaded.unread()[0], testing::has(what));
  CHECK_THAT(loaded.warnings()[0], testing::has(what));
}

TEST_CASE("what changes nothing is not listed as unread") {
  const std::string text = replaced(fixture_text("robot/robot.scml"), "<object ",
                                    R"(<object r="1" blend_mode="alpha" note="editor" )");
  CHECK(Asset::parse({"rig", text}).unread().empty());
}

TEST_CASE("what is not read is played without") {
  const std::string text = replaced(fixture_text("points/points.scml"), R"("false")", R"("ping_pong")");
  const Asset loaded = Asset::parse({"rig", replaced(text, R"("point")", R"("skin")")});
  CHECK_FALSE(loaded.entities()[0].animations[0].loops);
  CHECK(Instance(loaded).points().empty());
}

TEST_CASE("a box finds its size by name where it has no `obj`") {
  const Instance rig(Asset::parse({"rig", replaced(fixture_text("boxes/boxes.scml"), R"( obj="0")", "")}));
  CHECK(rig.boxes()[0].size == Point{40, 10});
}

TEST_CASE("a curve on the last mainline key runs to the end of the loop") {
  const std::string text = replaced(fixture_text("loop-tween/loop-tween.scml"), R"(time="100")",
                                    R"(time="100" curve_type="quadratic")");
  Instance rig(Asset::parse({"rig", text}));
  rig.advance(0.15);
  // Half of the time is a quarter of the way from 100 back to 0.
  CHECK(bone(rig, "arm").x == 75);
}

TEST_CASE("errors in SCON name their place too") {
  const std::string text = fixture_text("robot/robot.scon");
  CHECK_THAT(load_error(replaced(text, R"("timeline": "8")", R"("timeline": "80")")),
             testing::has("rig: entity[0].animation[0].mainline.key[0].object_ref[0]: `timeline` is 80"));
  CHECK_THAT(load_error(R"({"entity": [7]})"), testing::has("entity[0]"));
  CHECK_THAT(load_error(replaced(text, R"("pivot_x": 0.5)", R"("pivot_x": null)")),
             testing::has("folder[0].file[0].pivot_x: expected a number"));
  CHECK_THAT(load_error("{}"), testing::has("there is no entity"));
  CHECK_THAT(load_error("<svg/>"), testing::has("the root element is \"svg\""));
  CHECK_THAT(load_error("PK"), testing::has("neither SCML"));
  CHECK_THAT(load_error("version https://git-lfs.github.com/spec/v1"), testing::has("Git LFS"));
}

TEST_CASE("a file that is cut anywhere is refused") {
  const std::string text = fixture_text(GENERATE("variables/variables.scml", "encodings/bom.json"));
  for (std::size_t size = 10; size + 2 < text.size(); size += 13) {
    CHECK_THAT(load_error(text.substr(0, size)), testing::has("rig: line "));
  }
}

TEST_CASE("sub-entities have limits") {
  CHECK(load_error(nested_entities(16, 1)) == "no error");
  CHECK_THAT(load_error(nested_entities(17, 1)), testing::has("more than 16 deep"));
  CHECK_THAT(load_error(nested_entities(12, 10)), testing::has("the limit is 100,000"));
}

TEST_CASE("the keys of a sub-entity's events count once for each of its hosts") {
  std::string keys;
  for (int key = 0; key < 101; ++key) keys += "<key/>";
  const std::string end = "</animation></entity></spriter_data>";
  const auto with_events = [&](int entities) {
    return load_error(
        replaced(nested_entities(entities, 10), end, "<eventline>" + keys + "</eventline>" + end));
  };
  CHECK(with_events(3) == "no error");
  CHECK_THAT(with_events(4), testing::has("has 101,000 keys of events, sounds, variables and tags"));
}

TEST_CASE("XML is not expanded, and not nested without end") {
  const std::string entities =
      R"(<!DOCTYPE r [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "rig.scml">]>)";
  const Asset loaded =
      Asset::parse({"rig", entities + R"(<spriter_data><entity name="&b;&c;"/></spriter_data>)"});
  CHECK(loaded.entities()[0].name == "&b;&c;");
  std::string deep = "<spriter_data>";
  for (int level = 0; level < 300; ++level) deep += "<a>";
  CHECK_THAT(load_error(deep),
             testing::has("rig: line 1, column 777: the XML is nested deeper than 256 levels"));
}

TEST_CASE("atlases") {
  const std::string project = fixture_text("atlas/atlas.scml");
  const auto with_atlas = [&](const std::string& atlas) {
    const std::vector<Source> atlases{{"sheet.json", atlas}};
    return Asset::parse({"rig", replaced(project, R"(width="40" height="20")", R"(width="0" height="0")")},
                        atlases);
  };
  SECTION("a missing one is a warning") {
    const Asset bare = Asset::parse({"rig", project});
    REQUIRE(bare.warnings().size() == 1);
    CHECK_THAT(bare.warnings()[0], testing::has("\"sheet.json\" is missing or lacks 2 images"));
    CHECK(quad(Instance(bare), "trimmed") == Numbers{0, 0, 40, 0, 40, 20, 0, 20});
  }
  SECTION("one may list its frames, and gives a size to an image without one") {
    const Instance rig(with_atlas(R"({"meta": {"image": "a.png", "size": {"w": 8, "h": 8}},
        "frames": [{"filename": "bar.png", "frame": {"x": 2, "y": 0, "w": 6, "h": 4}}]})"));
    CHECK(quad(rig, "trimmed") == Numbers{0, 0, 6, 0, 6, 4, 0, 4});
    CHECK(Numbers(rig.draw_list()[0].uvs) == Numbers{.25, 0, 1, 0, 1, .5, .25, .5});
  }
  SECTION("without a size its uvs are in pixels, and without an image that has the atlas's name") {
    const Instance rig(with_atlas(R"({"frames": {"bar.png": {"frame": {"x": 2, "y": 0, "w": 6, "h": 4}}}})"));
    const DrawItem& item = rig.draw_list()[0];
    CHECK(Numbers(item.uvs) == Numbers{2, 0, 8, 0, 8, 4, 2, 4});
    CHECK((item.u_in_pixels && item.v_in_pixels && item.texture == "sheet.png"));
  }
  SECTION("its frames may be named without an extension") {
    const Instance rig(with_atlas(R"({"frames": {"bar": {"frame": {"x": 2, "y": 0, "w": 6, "h": 4}}}})"));
    CHECK(Numbers(rig.draw_list()[0].uvs) == Numbers{2, 0, 8, 0, 8, 4, 2, 4});
  }
  SECTION("a broken one is an error") {
    const std::string broken = replaced(fixture_text("atlas/sheet.json"), R"("w": 64)", R"("w": 0)");
    CHECK_THAT(testing::error_of([&] { with_atlas(broken); }), testing::has("sheet.json: meta.size: "));
  }
}

TEST_CASE("regions in the project") {
  const std::string project = fixture_text("project-region/project-region.scml");
  SECTION("they need no atlas file, and their uvs are then in pixels") {
    const Asset loaded = Asset::parse({"rig", project});
    CHECK(loaded.warnings().empty());
    CHECK(loaded.textures() == std::vector<std::string_view>{"sheet.png"});
    const Instance rig(loaded);
    CHECK(quad(rig, "trimmed") == Numbers{4, 2, 34, 2, 34, 12, 4, 12});
    CHECK(Numbers(rig.draw_list()[0].uvs) == Numbers{2, 4, 32, 4, 32, 14, 2, 14});
    CHECK(quad(rig, "rotated") == Numbers{8, 36, 28, 36, 28, 48, 8, 48});
    CHECK(Numbers(rig.draw_list()[1].uvs) == Numbers{56, 8, 56, 28, 44, 28, 44, 8});
    CHECK(rig.draw_list()[1].u_in_pixels);
  }
  SECTION("an atlas file goes first, and gives its page to the images that it lacks") {
    const std::vector<Source> atlases{{"sheet.json", R"({"meta": {"image": "a.png", "size": {"w": 2, "h": 2}},
        "frames": {"turned.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}})"}};
    const Instance rig(Asset::parse({"rig", project}, atlases));
    CHECK(Numbers(rig.draw_list()[0].uvs) == Numbers{1, 2, 16, 2, 16, 7, 1, 7});
    CHECK((rig.draw_list()[0].texture == "a.png" && !rig.draw_list()[0].u_in_pixels));
    CHECK(Numbers(rig.draw_list()[1].uvs) == Numbers{0, 0, 1, 0, 1, 1, 0, 1});
  }
  SECTION("with no atlas named, the page has the project's name") {
    const std::string unnamed = replaced(project, R"(<i name="sheet.json"/>)", "");
    CHECK(Asset::parse({"art/hero.scml", unnamed}).textures() == std::vector<std::string_view>{"hero.png"});
  }
  SECTION("a negative size is an error") {
    CHECK_THAT(load_error(replaced(project, R"(aw="30")", R"(aw="-1")")), testing::has("`aw` and `ah`"));
  }
}

}  // namespace rigproof::spriter::rigs
