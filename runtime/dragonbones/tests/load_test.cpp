#include <bit>

#include "rigproof/support/files.h"
#include "rigs.h"

namespace rigproof::dragonbones::tests {
namespace {

std::string refusal_of(const std::string& bytes) {
  return error_of([&] { Asset::parse({"test.json", bytes}); });
}

std::string refusal_of_members(const std::string& members) {
  return error_of([&] { asset_of(members); });
}

/// Says whether the bytes load. If they do, every animation must play.
bool loads_and_plays(const std::string& bytes, const std::string& atlas) {
  try {
    const Asset asset = Asset::parse({"damaged", bytes}, {{"atlas", atlas}}, Defects::all());
    for (const std::string& name : asset.rigs()) {
      Rig rig(asset, name);
      for (const AnimationInfo& animation : asset.animations(name)) {
        rig.fade_in(animation.name, {.duration = 0.1});
        for (int frame = 0; frame < 4; ++frame) {
          rig.advance(0.09);
          (void)rig.draw_list();
        }
      }
    }
    return true;
  } catch (const Error& error) {
    if (error.file() != "damaged") FAIL(error.what());
    return false;
  }
}

}  // namespace

TEST_CASE("an asset says what it holds") {
  const Asset asset = fixture_asset("hero");
  CHECK(asset.rigs() == std::vector<std::string>{"hero"});
  CHECK(asset.textures() == std::vector<std::string>{"hero_tex.png"});
  CHECK(asset.skins("hero") == std::vector<std::string>{"default"});
  CHECK(asset.animations("hero").at(2).name == "run");
  CHECK(asset.animations("hero").at(2).duration == near(16.0 / 24));
  CHECK(asset.warnings().empty());
  CHECK_THAT(error_of([&] { Rig(asset, "hreo"); }), has("did you mean \"hero\""));
}

TEST_CASE("a file of another version gets advice") {
  CHECK_THAT(refusal_of(R"({"version": "2.3"})"),
             has("format \"2.3\" is not supported") && has("DragonBones Pro"));
  CHECK_THAT(refusal_of(R"({"version": "6.0"})"), has("format \"6.0\"") && has("data version 5.5"));
  CHECK_THAT(refusal_of(R"({"armature": []})"), has("no DragonBones format version"));
  CHECK_THAT(refusal_of("<dragonBones/>"), has("XML of DragonBones 2 or 3"));
  CHECK_THAT(refusal_of(R"({"SubTexture": []})"), has("an atlas, not a skeleton"));
  CHECK_THAT(refusal_of(R"({"version": "5.5"})"), has("no armature"));
}

TEST_CASE("a broken rule is named with its place") {
  const std::string slot = R"("bone": [{"name": "b"}], "slot": [{"name": "s", "parent": "b"}], )";
  const auto showing = [&](const std::string& display) {
    return slot + R"("skin": [{"slot": [{"name": "s", "display": [)" + display + "]}]}]";
  };
  const std::string mesh = R"({"type": "mesh", "vertices": [0, 0, 1, 0, 0, 1], )";
  const std::string bound = R"("slotPose": [1, 0, 0, 1, 0, 0], "bonePose": [0, 1, 0, 0, 1, 0, 0], )";
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("bone": [{"name": "a", "parent": "b"}, {"name": "b", "parent": "a"}])",
       "test.json: armature[0].bone[0].parent: bone \"a\" depends on itself"},
      {R"("bone": [{"name": "a"}, {"name": "t", "parent": "a"}], "ik": [{"bone": "a", "target": "t"}])",
       "depends on itself"},
      {R"("bone": {})", "armature[0].bone: expected an array"},
      {R"("bone": [{"transform": {"x": 1e300}}])", "transform.x: 1e+300 is beyond the limit"},
      {R"("bone": [{"type": "surface", "segmentX": 1, "segmentY": 1, "vertices": [0, 0]}])",
       "needs 4 points"},
      {R"("slot": [{"name": "s", "parent": "gone"}])",
       "slot[0].parent: slot \"s\" hangs from the missing bone"},
      {showing(R"({"type": "armature", "name": "rig"})"), "armature \"rig\" contains itself"},
      {showing(mesh + R"("triangles": [0, 1, 3]})"), "triangles: a triangle names vertex 3, but there are 3"},
      {showing(mesh + bound + R"("weights": [1, 0, 1]})"), "has weights for 1 of 3 vertices"},
      {showing(mesh + bound + R"("weights": [1, 5, 1]})"), "which the mesh is not bound to"},
      {showing(mesh + bound + R"("weights": [9, 0, 1]})"), "asks for 9 weights"},
      {R"("animation": [{"duration": 1e9}])", "duration: expected from 0 to 1000000 frames"},
      {R"("animation": [{"name": "n", "timeline": [{"type": 40, "name": "n", "frame": [{}]}]}])",
       "blends itself"},
      {slot + R"("animation": [{"zOrder": {"frame": [{"zOrder": [0, 0, 0, 0]}]}}])", "in rising order"},
  };
  for (const auto& [members, message] : cases) CHECK_THAT(refusal_of_members(members), has(message));
}

TEST_CASE("nesting that multiplies is refused") {
  std::string armatures = R"({"name": "0"})";
  for (int level = 1; level < 30; ++level) {
    const std::string guest = R"({"type": "armature", "name": ")" + std::to_string(level - 1) + "\"}";
    armatures += R"(, {"bone": [{"name": "b"}], "slot": [{"name": "s", "parent": "b"}], "name": ")";
    armatures += std::to_string(level) + R"(", "skin": [{"slot": [{"name": "s", "display": [)";
    armatures.append(guest).append(",").append(guest).append("]}]}]}");
  }
  CHECK_THAT(refusal_of(file_of(armatures)), has("with all that it nests; the limit is 200000"));
}

TEST_CASE("what the reference passes over becomes a warning") {
  const Asset asset =
      asset_of(R"("bone": [{"name": "b", "transform": {"x": "12.5", "y": "1,5"}}, {"name": "b"}],
    "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [{"name": "lost"},
    {"type": "armature", "name": "gone"}]}]}])");
  CHECK(asset.warnings() == std::vector<std::string>{"\"1,5\" is not a number, and counts as 0",
                                                     "armature \"rig\": a second bone named \"b\" is ignored",
                                                     "no atlas has the region \"lost\"",
                                                     "armature \"rig\" nests the missing armature \"gone\""});
  Rig rig(asset);
  CHECK(rig.bone("b").x == 12.5);
  CHECK(rig.draw_list().empty());
}

TEST_CASE("a cut file is refused, and a damaged one is refused or plays") {
  const std::string name = GENERATE("binary_ske.dbbin", "binary_ske.json");
  const std::string whole = read_file(testing::fixture("dragonbones/binary/" + name));
  const std::string atlas = read_file(testing::fixture("dragonbones/binary/binary_tex.json"));
  REQUIRE(loads_and_plays(whole, atlas));
  // The last few bytes are padding.
  for (std::size_t size = 0; size + 4 < whole.size(); size += size < 16 ? 1 : 29) {
    CHECK_FALSE(loads_and_plays(whole.substr(0, size), atlas));
  }
  int played = 0;
  int refused = 0;
  const std::size_t arrays =
      name.ends_with("dbbin") ? whole.find("]}", whole.rfind("\"offset\"")) + 2 : whole.size();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    if (at < arrays && (whole[at] < '0' || whole[at] > '9')) continue;
    std::string damaged = whole;
    damaged[at] = at < arrays ? "90-"[at % 3] : "\xFF\x7F\x03"[at % 3];
    ++(loads_and_plays(damaged, atlas) ? played : refused);
  }
  CHECK(played > 20);
  CHECK(refused > 20);
}

TEST_CASE("a cut binary file says so") {
  const std::string whole = read_file(testing::fixture("dragonbones/binary/binary_ske.dbbin"));
  CHECK_THAT(refusal_of(whole.substr(0, 100)), has("byte 8: the file is cut short"));
  CHECK_THAT(refusal_of(whole.substr(0, whole.size() - 20)), has("offset: the file is cut short or damaged"));
}

TEST_CASE("what would change the result and is not read is listed, and is a warning") {
  const auto showing = [](const std::string& display) {
    return R"("slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [{)" +
           display + "}]}]}]";
  };
  const auto animating = [](const std::string& members) { return R"("animation": [{)" + members + "}]"; };
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"("transform": [{"name": "t"}])", R"(the transform constraint "t" at armature[0].transform)"},
      {R"("physics": [{"name": "p"}, {"name": "q"}])", R"(the physics constraints "p", "q")"},
      {R"("path": [{"name": "p", "rotateMode": 3}])", R"(the path constraint "p" of format 6.0)"},
      {R"("path": [{"name": "p", "xWeight": 0.5}])", R"(the path constraint "p" of format 6.0)"},
      {R"("slot": [{"name": "s", "parent": "b", "blendMode": "hue"}])", R"(the blendMode "hue")"},
      {showing(R"("type": "shape")"), R"(the type "shape" at armature[0].skin[0].slot[0].display[0].type)"},
      {showing(R"("type": 5)"), R"(the type "5")"},
      {showing(R"("type": "boundingBox", "subType": "capsule")"), R"(the subType "capsule")"},
      {showing(R"("name": "a", "mask": true)"), "a mask"},
      {animating(R"("shape": [{"name": "a"}])"), "shape timelines"},
      {animating(R"("path": [{"name": "p"}])"), "path timelines"},
      {animating(R"("blendType": "2D")"), R"(the blendType "2D")"},
      {animating(R"("timeline": [{"type": 31, "frame": [{}]}])"), "a timeline of type 31"},
      {animating(R"("bone": [{"name": "b", "rotateFrame": [{}],
                              "timelineConfig": {"rotateFrame": {"loop": true}}}])"),
       "a timeline's own speed, offset or loop"},
      {R"("transform": [], "physics": null, "guides": [{"x": 1}], "userData": {"a": 1})", ""},
      {showing(R"("name": "a", "mask": false, "maskRange": 0)"), ""},
      {animating(R"("shape": [], "blendType": "none", "timeline": [{"type": 31}], "bone": [{"name": "b",
                    "rotateFrame": [{}], "timelineConfig": {"rotateFrame": {"scale": 1, "loop": false}}}])"),
       ""}};
  for (const auto& [members, what] : cases) {
    INFO(members);
    const Asset asset = asset_of(R"("bone": [{"name": "b"}], )" + members);
    REQUIRE(asset.unread().size() == (what.empty() ? 0 : 1));
    if (what.empty()) continue;
    CHECK_THAT(asset.unread()[0], has(what));
    CHECK_THAT(asset.warnings().at(0), has(what));
  }
}

TEST_CASE("a newer format is trusted only as far as it is known") {
  const auto unread = [](const std::string& root, const std::string& members) {
    const std::string text =
        "{" + root + R"(, "compatibleVersion": "5.5", "armature": [{"name": "r")" + members + "}]}";
    const std::vector<std::string> list = Asset::parse({"test.json", text}).unread();
    return list.empty() ? "" : list.front();
  };
  CHECK(unread(R"("version": "6.0")", R"(, "cloth": [])").empty());
  CHECK_THAT(unread(R"("version": "6.0")", R"(, "cloth": [{}])"), has(R"(the list "cloth")"));
  CHECK_THAT(unread(R"("version": "6.0")", R"(, "path": [{"name": "p"}])"), has("path constraint"));
  CHECK_THAT(unread(R"("version": "6.1")", ""), has(R"(whatever format "6.1" adds)"));
  CHECK_THAT(unread(R"("version": "4.0", "isGlobal": 1)", ""), has("isGlobal"));
  CHECK(unread(R"("version": "4.0", "isGlobal": 0)", "").empty());
}

TEST_CASE("a binary file's unknown timeline is listed as unread") {
  std::string bytes = read_file(testing::fixture("dragonbones/binary/binary_ske.dbbin"));
  CHECK(Asset::parse({"test.dbbin", bytes}).unread().empty());
  const std::size_t channel = bytes.find(":[1", bytes.find(R"("bone":{)"));
  REQUIRE(channel != std::string::npos);
  bytes.replace(channel + 2, 2, "31");
  CHECK_THAT(Asset::parse({"test.dbbin", bytes}).unread().at(0), has("a timeline of type 31"));
}

TEST_CASE("a binary file's skew takes the short way too") {
  const auto bytes_of = [](const std::array<float, 4>& keys) {
    const auto bytes = std::bit_cast<std::array<char, sizeof keys>>(keys);
    return std::string(bytes.begin(), bytes.end());
  };
  const auto arm_in = [](const std::string& bytes, Defects defects) {
    Rig rig(Asset::parse({"test.dbbin", bytes}, {}, defects));
    rig.play("wave");
    rig.advance(0.05);
    return rig.bone("arm");
  };
  const std::string plain = read_file(testing::fixture("dragonbones/binary/binary_ske.dbbin"));
  // The arm's two keys of rotation and skew. The second gets a whole turn of skew, which is none.
  const auto turn = static_cast<float>(2 * pi);
  const std::size_t keys = plain.find(bytes_of({0, 0, turn / 8, 0}));
  REQUIRE(keys != std::string::npos);
  const std::string turned = std::string(plain).replace(keys, 16, bytes_of({0, 0, turn / 8, turn}));
  CHECK(arm_in(turned, {}).d == near(arm_in(plain, {}).d));
  CHECK(arm_in(turned, {Defect::skew_long_way}).d != near(arm_in(plain, {}).d));
}

}  // namespace rigproof::dragonbones::tests
