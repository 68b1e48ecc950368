#include <fmt/core.h>

#include "fixture_files.h"
#include "rigs.h"

namespace rigproof::spriter::rigs {
namespace {

/// All that it shows, to the last bit.
std::string picture_of(const Instance& rig) {
  std::string text;
  const auto add = [&](std::string_view name, const Numbers& numbers) {
    text += name;
    for (const double number : numbers.values) text += fmt::format(" {}", number);
    text += '\n';
  };
  for (const DrawItem& item : rig.draw_list()) {
    add(item.name, item.vertices);
    add(item.texture, item.uvs);
    add("alpha", {item.color.a});
  }
  for (const Sprite& sprite : rig.sprites()) add(sprite.image, std::span<const double>(sprite.corners));
  for (const Bone& one : rig.bones()) add(one.name, one.world);
  for (const ActionPoint& point : rig.points()) add(point.name, point.world);
  for (const Box& box : rig.boxes()) {
    add(box.name, box.world);
    add("pivot", box.pivot);
  }
  return text;
}

}  // namespace

TEST_CASE("what an instance has shown before leaves no trace in its frame") {
  std::size_t frames = 0;
  for (const auto& file : testing::files_ending(testing::fixture("spriter"), ".scml")) {
    const Asset project = Asset::load(file);
    const EntityInfo entity = project.entities().front();
    const InstanceOptions options{.defects = {.small_changes = true, .tweened_pivot = true}};
    Instance used(project, options);
    for (const AnimationInfo& animation : entity.animations) {
      used.play(animation.name);
      for (int frame = 0; frame < 12; ++frame, ++frames) {
        Instance fresh(project, options);
        fresh.play(animation.name);
        for (Instance* rig : {&used, &fresh}) {
          // Each of these comes and goes at other frames than the others.
          if (frame == 3 || frame == 4) rig->blend(entity.animations.back().name, 0.25);
          if (frame == 5) rig->blend(animation.name, 0);
          if (frame == 7 && !entity.character_maps.empty())
            rig->apply_character_map(entity.character_maps[0]);
          if (frame == 8) rig->clear_character_maps();
          if (frame >= 10 && !rig->bone_names().empty())
            rig->set_offset(rig->bone_names()[0], {.rotation = 1});
          rig->seek(animation.duration * frame / 12);
          rig->advance(0);
        }
        CAPTURE(file, animation.name, frame);
        REQUIRE(picture_of(used) == picture_of(fresh));
      }
      if (!used.bone_names().empty()) used.set_offset(used.bone_names()[0], {});
    }
  }
  CHECK(frames > 500);
}

TEST_CASE("a rig may have more parts than fit on the stack") {
  // A chain of bones, each 1 to the right of its parent and holding an image.
  constexpr int count = 300;
  std::string refs;
  std::string timelines;
  for (int i = 0; i < count; ++i) {
    refs += fmt::format(
        R"(<bone_ref id="{0}" parent="{1}" timeline="{2}"/><object_ref parent="{0}" timeline="{3}"/>)", i,
        i - 1, 2 * i, 2 * i + 1);
    timelines += fmt::format(R"(<timeline name="b{0}"><key><bone x="1"/></key></timeline>)"
                             R"(<timeline name="s{0}"><key><object y="2"/></key></timeline>)",
                             i);
  }
  const std::string text = fmt::format(
      R"(<spriter_data><folder><file name="a.png" width="4" height="4" pivot_y="1"/></folder><entity><animation length="1">)"
      R"(<mainline><key>{}</key></mainline>{}</animation></entity></spriter_data>)",
      refs, timelines);
  const Instance rig(Asset::parse({"chain.scml", text}));
  CHECK(Numbers(bone(rig, "b299")) == Numbers{1, 0, 0, 1, 300, 0});
  CHECK(quad(rig, "s299") == Numbers{300, -2, 304, -2, 304, 2, 300, 2});
}

}  // namespace rigproof::spriter::rigs
