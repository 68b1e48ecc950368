// What a trace does not show, and so the ctypes example's check leaves out.
#include <array>
#include <map>

#include "handles.h"

namespace rigproof::c_tests {
namespace {

std::string playing(const InstanceHandle& rig, const char* animation = nullptr) {
  const rigproof_playback* playback = nullptr;
  ok(rigproof_get_playback(rig.get(), animation, &playback));
  return playback != nullptr ? playback->animation : "nothing";
}

double time_of(const InstanceHandle& rig) {
  const rigproof_playback* playback = nullptr;
  ok(rigproof_get_playback(rig.get(), nullptr, &playback));
  REQUIRE(playback != nullptr);
  return playback->time;
}

std::string box_at(const InstanceHandle& rig, double x, double y) {
  const rigproof_hit* hit = nullptr;
  ok(rigproof_hit_point(rig.get(), x, y, &hit));
  return hit != nullptr ? hit->name : "nothing";
}

}  // namespace

TEST_CASE("the calls that all formats share mean the same in each") {
  const AssetHandle asset =
      load(GENERATE(as<std::string>(), hero, robot, "openbone/state-machine/state-machine.obone"));
  const rigproof_rig_info& info = *info_of(asset).rigs[0];
  const char* first = info.animations[0]->name;
  const InstanceHandle rig = instantiate(asset, info.name);
  ok(rigproof_fade(rig.get(), first, nullptr));
  ok(rigproof_set_speed(rig.get(), first, 2));
  ok(rigproof_advance(rig.get(), 0.0625));
  CHECK(playing(rig) == first);
  CHECK(playing(rig, info.animations[1]->name) == "nothing");
  CHECK(time_of(rig) == Approx(0.125));
  CHECK(rigproof_set_speed(rig.get(), "no such", 1) == RIGPROOF_BAD_CALL);

  ok(rigproof_set_speed(rig.get(), first, 0));
  const rigproof_bone& bone = *list(rigproof_get_bones, rig).back();
  const std::string name = bone.name;
  const double x = bone.matrix[4];
  REQUIRE(x != 0);
  ok(rigproof_set_flip(rig.get(), 1, 0));
  ok(rigproof_advance(rig.get(), 0.0625));
  std::array<double, 6> matrix{};
  ok(rigproof_get_bone_matrix(rig.get(), name.c_str(), matrix.data()));
  CHECK(matrix[4] == Approx(-x));
  CHECK(rigproof_get_bone_matrix(rig.get(), "no such", matrix.data()) == RIGPROOF_BAD_CALL);
}

TEST_CASE("DragonBones pauses, resumes and stops every animation, and returns to its default skin") {
  const InstanceHandle rig = instantiate(load(hero));
  ok(rigproof_play(rig.get(), "walk", 0));
  ok(rigproof_set_paused(rig.get(), nullptr, 1));
  ok(rigproof_advance(rig.get(), 0.125));
  CHECK(time_of(rig) == 0);
  ok(rigproof_set_paused(rig.get(), nullptr, 0));
  ok(rigproof_advance(rig.get(), 0.125));
  CHECK(time_of(rig) == Approx(0.125));
  ok(rigproof_stop(rig.get(), nullptr));
  for (int frame = 0; frame < 2; ++frame) ok(rigproof_advance(rig.get(), 0.125));
  CHECK(playing(rig) == "nothing");

  const AssetHandle asset = load("dragonbones/skin/skin_ske.json");
  const InstanceHandle dressed = instantiate(asset);
  const auto wearing = [&](const char* skin) {
    ok(rigproof_set_skin(dressed.get(), skin));
    ok(rigproof_advance(dressed.get(), 0.125));
    return drawn_vertices(dressed);
  };
  const std::vector<double> usual = wearing("default");
  const rigproof_rig_info& info = *info_of(asset).rigs[0];
  CHECK(wearing(info.skins[info.skin_count - 1]) != usual);
  CHECK(wearing(nullptr) == usual);
}

TEST_CASE("a Spriter box is given by its corners") {
  const InstanceHandle rig = instantiate(load("spriter/boxes/boxes.scml"));
  const auto boxes = list(rigproof_get_boxes, rig);
  REQUIRE(boxes.size() == 1);
  // 40 by 10, held at the middle of its left edge by a bone at x = 100 that points up.
  const std::array<double, 8> corners{95, 0, 95, -40, 105, -40, 105, 0};
  for (std::size_t i = 0; i < corners.size(); ++i)
    CHECK(boxes[0]->vertices[i] == Approx(corners[i]).margin(1e-9));
  CHECK(box_at(rig, 100, -20) == "hit");
  CHECK(box_at(rig, 100, 20) == "nothing");
}

TEST_CASE("OpenBone answers hit tests") {
  const InstanceHandle rig = instantiate(load("openbone/bounding-box/bounding-box.obone"));
  ok(rigproof_advance(rig.get(), 0));
  CHECK(box_at(rig, -15, 0) == "body");
  CHECK(box_at(rig, -25, 0) == "nothing");
  const rigproof_hit* hit = nullptr;
  ok(rigproof_hit_segment(rig.get(), -25, 0, -15, 0, &hit));
  CHECK((hit != nullptr && hit->name == "body"sv && hit->crossings == nullptr));
  int32_t inside = 0;
  ok(rigproof_hit_slot(rig.get(), "body", -15, 0, &inside));
  CHECK(inside == 1);
}

TEST_CASE("OpenBone gives its points and strokes") {
  constexpr std::string_view document = R"({"format": "openbone", "version": 1, "skeleton": {
    "bones": [{"id": "root", "name": "root", "x": 10}],
    "slots": [{"id": "ring", "name": "ring", "bone": "root", "attachment": "a"},
              {"id": "tip", "name": "tip", "bone": "root", "attachment": "a"}],
    "skins": [{"id": "default", "name": "default", "attachments": {
      "ring": {"a": {"type": "shape", "name": "a", "shape": "rect", "width": 4, "height": 4, "fill": "#ffffff",
                     "stroke": "#00ff00", "strokeWidth": 3}},
      "tip": {"a": {"type": "point", "name": "a", "x": 1, "y": 2}}}}]}})";
  const rigproof_source source{"inline", document.data(), document.size()};
  rigproof_asset* asset = nullptr;
  ok(rigproof_asset_parse(&source, nullptr, 0, nullptr, &asset));
  const InstanceHandle rig = instantiate({asset, rigproof_asset_free});
  const auto points = list(rigproof_get_points, rig);
  REQUIRE(points.size() == 1);
  CHECK((points[0]->name == "tip"sv && points[0]->matrix[4] == 11 && points[0]->matrix[5] == 2));
  const rigproof_stroke* stroke = list(rigproof_get_draw_list, rig).front()->stroke;
  CHECK((stroke != nullptr && stroke->width == 3 && stroke->color[0] == 0 && stroke->color[1] == 1));
}

TEST_CASE("OpenBone describes text and inputs") {
  const InstanceHandle rig = instantiate(load("openbone/text/text.obone"));
  std::map<rigproof_event_type, std::string> heard;
  Hearer hearer = [&](const rigproof_event& event) {
    heard[event.type] = event.value ? event.value->text : "";
  };
  listen(rig, hearer);
  ok(rigproof_start_machine(rig.get(), nullptr));
  ok(rigproof_set_input_text(rig.get(), "who", "Bo"));
  ok(rigproof_advance(rig.get(), 0));
  CHECK(heard[RIGPROOF_EVENT_INPUT] == "Bo");
  const rigproof_value* value = nullptr;
  ok(rigproof_get_input(rig.get(), "score", &value));
  CHECK((value->type == RIGPROOF_NUMBER && value->number == 0.125));

  const rigproof_draw_item& item = *list(rigproof_get_draw_list, rig).front();
  CHECK(item.texture_index == -1);
  REQUIRE(item.text != nullptr);
  CHECK(std::string_view(item.text->content).starts_with("Bo: "));
  CHECK((item.text->font == "sans-serif"sv && item.text->align == "left"sv));
  CHECK((item.text->size == 16 && item.text->weight == 400 && item.text->width == 120));
  CHECK(
      (item.text->outline != nullptr && item.text->outline->width == 2 && item.text->outline->color[0] == 1));
}

TEST_CASE("OpenBone lists what a mixer needs, and reports its tracks") {
  const AssetHandle asset = load("openbone/audio/audio.obone");
  const rigproof_asset_info& info = info_of(asset);
  CHECK(info.y_up == 1);
  CHECK((info.texture_count == 1 && info.textures[0]->source == "tile.png"sv));
  CHECK((info.audio_file_count == 1 && info.audio_files[0]->source == "tone.wav"sv));
  CHECK((info.bus_count == 3 && info.buses[2]->name == "music"sv));

  const InstanceHandle rig = instantiate(asset);
  uint64_t voice = 0;
  ok(rigproof_play_sound(rig.get(), "hum", 1, &voice));
  CHECK(voice == 1);
  int32_t muted = 0;
  ok(rigproof_set_muted(rig.get(), "music", 1));
  ok(rigproof_get_muted(rig.get(), "music", &muted));
  CHECK(muted == 1);

  int32_t started_on = -1;
  Hearer hearer = [&](const rigproof_event& event) {
    if (event.type == RIGPROOF_EVENT_START) started_on = event.track;
  };
  listen(rig, hearer);
  rigproof_play_options options;
  ok(rigproof_play_options_init(&options, sizeof options));
  options.layer = 3;
  options.times = 1;
  ok(rigproof_fade(rig.get(), "quiet", &options));
  ok(rigproof_advance(rig.get(), 1));
  CHECK(started_on == 3);
  const rigproof_playback* track = nullptr;
  ok(rigproof_get_track(rig.get(), 3, &track));
  CHECK((track != nullptr && track->animation == "quiet"sv && track->finished == 1));
  ok(rigproof_stop_track(rig.get(), 3));
  CHECK(playing(rig) == "nothing");
}

}  // namespace rigproof::c_tests
