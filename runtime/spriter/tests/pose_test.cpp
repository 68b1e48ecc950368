#include <cmath>

#include "rigs.h"

namespace rigproof::spriter::rigs {

TEST_CASE("a sprite is tweened, and placed by its pivot") {
  CHECK(quad(at("linear", 0), "bar") == Numbers{10, -20, 50, -20, 50, 0, 10, 0});
  // 80 by 10, a quarter turn anticlockwise.
  CHECK(quad(at("linear", 200), "bar") == Numbers{110, 20, 110, -60, 120, -60, 120, 20});
  CHECK(top_left(at("linear", 50), "bar") == Numbers{35, -10});
}

TEST_CASE("children follow their parents without skew") {
  CHECK(Numbers(bone(at("parenting", 100), "lower")) == Numbers{-1, 0, 0, -1, 10, -50});
  CHECK(top_left(at("parenting", 100), "hand") == Numbers{5, -50});
  // The parent's scale_x goes to the child's own x axis, although that is turned.
  CHECK(Numbers(bone(at("parent-scale", 200), "lower")) == Numbers{0, -3, 1, 0, 90, -10});
  CHECK(named(at("alpha", 100).draw_list(), "hand").color.a == 0.25);
}

TEST_CASE("parts stay upright under a mirror") {
  const Instance rig = at("negative-scale", 100);
  // Unmirrored, the arm is at 30, -10 and points up, with the image's bottom edge to its right.
  CHECK(quad(rig, "hand") == Numbers{-30, -10, -30, -50, -50, -50, -50, -10});
  // Two negative scales are half a turn.
  CHECK(quad(rig, "upturned") == Numbers{-10, 0, -10, 40, -30, 40, -30, 0});
}

TEST_CASE("spin chooses the way round") {
  const Instance rig = at("spin", 100);
  const auto degrees = [&](const char* name) {
    return std::atan2(-bone(rig, name).b, bone(rig, name).a) * 180 / pi;
  };
  CHECK(Numbers{degrees("left"), degrees("right"), degrees("still"), degrees("across-zero")} ==
        Numbers{135, -135, 0, 0});
}

TEST_CASE("every curve acts on bones, sprites and the mainline") {
  // Bernstein sums at a half: 2 * .2 + 1 over 4; 3 * .1 + 3 * .4 + 1 over 8; and so on. The Bézier curve's
  // parameter is a half where its x is 5.5 / 8, and there its y is 2.5 / 8.
  const auto [curve, time, share] =
      GENERATE(table<const char*, double, double>({{"instant", 199, 0},
                                                   {"quadratic", 100, 1.4 / 4},
                                                   {"cubic", 100, 2.5 / 8},
                                                   {"quartic", 100, 4.0 / 16},
                                                   {"quintic", 100, 6.0 / 32},
                                                   {"bezier", 137.5, 2.5 / 8}}));
  CAPTURE(curve);
  CHECK(Numbers{bone(at("curves", time, curve), "arm").x} == Numbers{100 * share});
  CHECK(top_left(at("curves", time, curve), "loose") == Numbers{0, -100 * share});
  CHECK(Numbers{bone(at("mainline-curves", time, curve), "arm").x} == Numbers{100 * share});
  CHECK(Numbers{bone(at("mainline-curves", time, curve, {.mainline_curves = true}), "arm").x} ==
        Numbers{time / 2});
}

TEST_CASE("a mainline curve may overshoot") {
  CHECK(Numbers{bone(at("mainline-curves", 100, "overshoot"), "arm").x} == Numbers{125});
}

TEST_CASE("a Bézier curve is solved exactly, unless the defect is on") {
  // At the parameter 0.3, x is 0.2205 + 0.189 + 0.027 and y is 0.0945 + 0.027.
  CHECK(Numbers{bone(at("curves", 87.3, "bezier"), "arm").x} == Numbers{12.15});
  CHECK(std::abs(bone(at("curves", 87.3, "bezier", {.coarse_bezier = true}), "arm").x - 12.15) > 1e-3);
}

TEST_CASE("the mainline changes parents, order and presence") {
  CHECK(top_left(at("reparenting", 50), "ball") == Numbers{-40, 0});
  CHECK(top_left(at("reparenting", 100), "ball") == Numbers{50, -10});
  CHECK(top_left(at("reparenting", 250), "ball") == Numbers{10, 0});
  CHECK(order(at("z-order", 0)) == "a b c");
  CHECK(order(at("z-order", 100)) == "c b a");
  CHECK(order(at("z-order", 200)) == "b a");
}

TEST_CASE("keys at the edges of time") {
  CHECK(bone(at("loop-tween", 150), "arm").x == 50);
  CHECK(bone(at("shared-key-time", 50), "arm").x == 25);
  CHECK(bone(at("shared-key-time", 100), "arm").x == -50);
  CHECK(order(at("late-timeline", 99)) == "base");
  // From 100 at 300 ms back to 0 at 500 ms, which is 100 ms into the next pass.
  CHECK(top_left(at("late-timeline", 350), "late") == Numbers{75, 0});
  CHECK(top_left(at("late-timeline", 350, "", {.late_timeline = true}), "late") == Numbers{50, 0});
  CHECK(bone(at("zero-span", 250), "arm").x == 100);
  CHECK(std::isnan(bone(at("zero-span", 250, "", {.zero_span = true}), "arm").x));
  CHECK(bone(at("lost-keys", 175), "arm").x == 25);
  CHECK(bone(at("lost-keys", 175, "", {.lost_keys = true}), "arm").x == 50);
}

TEST_CASE("small and zero values count") {
  CHECK(Numbers{bone(at("small-changes", 100), "arm").x} == Numbers{0.4});
  CHECK(bone(at("small-changes", 100, "", {.small_changes = true}), "arm").x == 0);
  CHECK(Numbers(bone(at("zero-scale", 0), "arm")) == Numbers{0, 0, 1, 0, 0, 0});
  CHECK(Numbers(bone(at("zero-scale", 0, "", {.zero_scale = true}), "arm")) == Numbers{0, 0, 0, 1, 0, 0});
}

TEST_CASE("pivots") {
  CHECK(top_left(at("default-pivot", 0), "post") == Numbers{40, -30});
  CHECK(top_left(at("default-pivot", 100), "disc") == Numbers{-20, -20});
  CHECK(quad(at("key-pivot", 0), "hand") == Numbers{90, 10, 90, -30, 110, -30, 110, 10});
  CHECK(top_left(at("image-swap", 50), "face") == Numbers{0, 0});
  CHECK(top_left(at("image-swap", 50, "", {.sliding_pivot = true}), "face") == Numbers{-10, -5});
  CHECK(at("image-swap", 100).sprites()[0].image == "disc.png");
  CHECK(top_left(at("early-exporter", 0), "") == Numbers{15, 0});
  CHECK(top_left(at("early-exporter", 0, "", {.missing_pivot = true}), "") == Numbers{15, -20});
}

TEST_CASE("a pivot holds until the next key") {
  const Defects others = GENERATE(Defects{}, Defects{.sliding_pivot = true});
  CHECK(top_left(at("default-pivot", 50, "", others), "disc") == Numbers{-10, -10});
  CHECK(top_left(at("key-pivot", 100, "", others), "hand") == Numbers{90, 10});
  // The second key moves the pivot to the opposite corner and the position with it, so nothing moves.
  const double time = GENERATE(0, 50, 100, 150);
  const Instance still = at("tweened-pivot", time, "", others);
  CHECK(top_left(still, "plate") == Numbers{10, -30});
  CHECK(still.boxes()[0].pivot == (time < 100 ? Point{0, 0} : Point{1, 1}));
}

TEST_CASE("the defect tweened_pivot slides each pivot that sliding_pivot does not") {
  const Defects tweens{.tweened_pivot = true};
  // Half way from the default, the centre, to the key's bottom-right corner.
  CHECK(top_left(at("default-pivot", 50, "", tweens), "disc") == Numbers{-15, -15});
  CHECK(top_left(at("key-pivot", 100, "", tweens), "hand") == Numbers{90, 20});
  CHECK(top_left(at("tweened-pivot", 150, "", tweens), "plate") == Numbers{30, -20});
  CHECK(at("tweened-pivot", 150, "", tweens).boxes()[0].pivot == Point{0.5, 0.5});
  CHECK(top_left(at("image-swap", 50, "", tweens), "face") == Numbers{0, 0});
}

TEST_CASE("objects are drawn by z_index, or by choice as they are listed") {
  const bool sorts = GENERATE(true, false);
  Instance rig(asset("z-index-order"), {.choices = {.sorts_by_z_index = sorts}});
  CHECK(order(rig) == "a b c");
  rig.advance(0.15);
  CHECK(order(rig) == (sorts ? "b c a" : "a b c"));
}

TEST_CASE("an image of size 0 takes its size from elsewhere, or by choice has none") {
  const Instance filled(asset("zero-size"));
  CHECK(quad(filled, "twin") == Numbers{50, 0, 90, 0, 90, 20, 50, 20});
  CHECK(quad(filled, "packed") == Numbers{100, 0, 116, 0, 116, 8, 100, 8});
  const Instance stated(asset("zero-size"), {.choices = {.fills_zero_size = false}});
  CHECK(quad(stated, "twin") == Numbers{50, 0, 50, 0, 50, 0, 50, 0});
  CHECK(quad(stated, "packed") == Numbers{100, 0, 100, 0, 100, 0, 100, 0});
  CHECK(quad(stated, "whole") == quad(filled, "whole"));
}

TEST_CASE("a character map brings its image's default pivot, and leaves a key's own") {
  const bool defect = GENERATE(false, true);
  Instance rig = at("character-map", 0, "", {.map_pivot = defect});
  rig.apply_character_map("round");
  rig.advance(0);
  CHECK(top_left(rig, "default") == (defect ? Numbers{0, 0} : Numbers{-10, -10}));
  CHECK(quad(rig, "own") == Numbers{100, 0, 120, 0, 120, 20, 100, 20});
}

TEST_CASE("character maps stack, hide and do not chain") {
  Instance rig = at("character-map", 0);
  const auto images = [&] {
    rig.advance(0);
    std::string names;
    for (const Sprite& sprite : rig.sprites()) names += sprite.image.front();
    return names;
  };
  rig.apply_character_map("round");
  rig.apply_character_map("tall");
  CHECK(images() == "ppd");
  rig.apply_character_map("bare");
  CHECK(images() == "pp");
  rig.remove_character_map("tall");
  CHECK(images() == "dd");
  rig.clear_character_maps();
  CHECK(images() == "bbp");

  rig = at("empty-character-map", 0);
  rig.apply_character_map("nothing");
  CHECK(images() == "b");
}

TEST_CASE("atlas regions are trimmed and turned in the image's own space") {
  const Instance rig = at("atlas", 0);
  CHECK(quad(rig, "trimmed") == Numbers{4, 2, 34, 2, 34, 12, 4, 12});
  CHECK(Numbers(rig.sprites()[0].corners) == Numbers{0, 0, 40, 0, 40, 20, 0, 20});
  CHECK(quad(rig, "flipped") == Numbers{-4, 62, -34, 62, -34, 72, -4, 72});
  CHECK(quad(rig, "rotated-under-mirror") == Numbers{-8, 96, -28, 96, -28, 108, -8, 108});
  // It lies from 44, 8 to 56, 28 in a page of 64 by 32, with its top edge on the right.
  const DrawItem& rotated = named(rig.draw_list(), "rotated");
  CHECK(Numbers(rotated.uvs) == Numbers{.875, .25, .875, .875, .6875, .875, .6875, .25});
  CHECK(rotated.texture == "sheet.png");
}

TEST_CASE("boxes and points") {
  const Instance rig = at("boxes", 100);
  const Box& box = named(rig.boxes(), "hit");
  CHECK(Numbers(box.world) == Numbers{0, -3, 1, 0, 100, 0});
  CHECK(box.contains({104, -119}));
  CHECK_FALSE(box.contains({106, -119}));
  CHECK_FALSE(box.contains({100, 1}));
  CHECK(order(rig) == "hand");
  CHECK(at("boxes", 150).boxes().empty());
  CHECK(at("box-pivot", 0).boxes()[0].pivot == Point{1, 0});
  CHECK(at("box-pivot", 0, "", {.box_pivot = true}).boxes()[0].pivot == Point{0.5, 0.5});
  CHECK(Numbers(at("points", 100).points()[0].world) == Numbers{0, -1, 1, 0, 0, -40});
}

TEST_CASE("a sub-entity plays in its host's place") {
  Instance rig = at("sub-entity", 50);
  CHECK(order(rig) == "behind front/rim before");
  // A quarter of `roll` puts the hub at 10. The host doubles that, and the axle turns it up from 100, 0.
  CHECK(Numbers(bone(rig, "front/hub")) == Numbers{0, -2, 2, 0, 100, -20});
  CHECK(named(rig.bones(), "front/hub").nested);
  CHECK(quad(rig, "front/rim") == Numbers{100, -20, 100, -100, 140, -100, 140, -20});
  CHECK(named(rig.draw_list(), "front/rim").color.a == 0.5);
  CHECK(heard(rig, 40).empty());
  CHECK(heard(rig, 20) == "event:front/click");
  CHECK(heard(rig, 20, 9).empty());
  CHECK(rig.sprites()[1].image == "disc.png");

  rig.play("drive");
  rig.apply_character_map("round");
  rig.advance(0);
  CHECK(rig.sprites()[1].image == "disc.png");
}

TEST_CASE("sub-entities nest") {
  Instance rig(asset("sub-entity"), {"train"});
  rig.advance(0.05);
  CHECK(order(rig) == "cart/behind cart/front/rim cart/before");
  CHECK(quad(rig, "cart/front/rim") == Numbers{-100, -20, -100, -100, -140, -100, -140, -20});
}

TEST_CASE("a fade mixes local poses, and hands over at its middle") {
  Instance rig = at("blend", 25);
  rig.fade("run", 0.2);
  CHECK(heard(rig, 50) == "variable:pace event:stomp");
  // `walk` at 75 ms has x 75 and -10 degrees, `run` at 50 ms y 50 and 10 degrees: the short way is through 0.
  const double angle = 5 * pi / 180;
  CHECK(Numbers(bone(rig, "arm")) ==
        Numbers{std::cos(angle), std::sin(angle), -std::sin(angle), std::cos(angle), 56.25, -12.5});
  CHECK(order(rig) == "hand");
  CHECK(rig.variable("pace") == Value(1.5));
  CHECK(heard(rig, 100).empty());
  CHECK(order(rig) == "dust hand");
  CHECK(Numbers{bone(rig, "arm").x, bone(rig, "arm").y} == Numbers{6.25, -52.5});
  rig.advance(0.05);
  CHECK(Numbers{bone(rig, "arm").x, bone(rig, "arm").y} == Numbers{0, -80});
}

TEST_CASE("a blend keeps both animations in phase") {
  Instance rig = at("blend", 0);
  rig.blend("run", 0.25);
  rig.advance(0.05);
  // A quarter of the way, `walk` has x 50 and `run` y 60.
  CHECK(Numbers{bone(rig, "arm").x, bone(rig, "arm").y} == Numbers{37.5, -15});
  rig.blend("run", 1);
  rig.advance(0);
  CHECK(Numbers{bone(rig, "arm").x, bone(rig, "arm").y} == Numbers{0, -60});
}

TEST_CASE("a placement scales, turns and moves everything") {
  Instance rig = at("placement", 0);
  rig.set_placement({{100, 50}, 90, {-2, 3}});
  rig.advance(0);
  CHECK(Numbers(bone(rig, "arm")) == Numbers{0, -2, -3, 0, 100, 30});
  CHECK(quad(rig, "hand") == Numbers{100, 30, 100, -50, 40, -50, 40, 30});
  CHECK(Numbers(rig.points()[0].world.apply({})) == Numbers{100, -50});
}

TEST_CASE("ids need not be positions, and objects may stand in the mainline") {
  CHECK(top_left(at("unusual-layout", 0), "") == Numbers{321, 0});
  CHECK(top_left(at("unusual-layout", 100), "") == Numbers{-50, 0});
}

}  // namespace rigproof::spriter::rigs
