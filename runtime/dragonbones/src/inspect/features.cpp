#include <algorithm>
#include <array>

#include "inspect/collect.h"
#include "inspect/inspector.h"

namespace rigproof::dragonbones::inspection {
namespace {

struct FeatureRow {
  Feature feature;
  std::string_view name;
  std::string_view group;
  std::string_view hint;
};

constexpr std::array<FeatureRow, feature_count> feature_rows{{
    {Feature::hierarchy, "hierarchy", "bones",
     "Add the animated pose to the setup pose (scales multiply), then go through the parent's matrix."},
    {Feature::skew, "skew", "bones",
     "The y axis turns by rotation plus skew; with skX and skY, rotation is skY and skew is skX - skY."},
    {Feature::inherit_translation, "inherit-translation", "bones",
     "Without it, the bone's local position is its position in the rig."},
    {Feature::inherit_rotation, "inherit-rotation", "bones",
     "Without it, the parent's rotation, taken from its matrix, is subtracted first."},
    {Feature::inherit_scale, "inherit-scale", "bones",
     "Without it, angles add up and only the position goes through the parent's matrix."},
    {Feature::inherit_reflection, "inherit-reflection", "bones",
     "It counts only where scale is not inherited, under a parent whose determinant is negative."},
    {Feature::flip, "flip", "bones",
     "A flip mirrors the root bones, and each bone that does not inherit everything."},
    {Feature::translate, "translate", "bones", "Keys are float32 offsets from the setup position."},
    {Feature::rotate, "rotate", "bones",
     "Each key's angle is unwound to within half a turn of the key before, when the file is read."},
    {Feature::scale, "scale", "bones",
     "Keys default to 1, multiply the setup scale, and blend as their distance from 1."},
    {Feature::all_in_one, "all-in-one", "bones",
     "One key holds a whole transform, relative to the setup pose."},
    {Feature::extra_turns, "extra-turns", "bones",
     "`clockwise` and `tweenRotate` add turns on the way to the next key; getting there in that direction "
     "counts as one."},
    {Feature::stepped, "stepped", "bones",
     "A key with neither `tweenEasing` nor `curve` holds until the next."},
    {Feature::linear, "linear", "bones",
     "The key is chosen by the whole frame, and the tween runs on the exact time."},
    {Feature::easing, "easing", "bones",
     "`tweenEasing` mixes a quadratic, or above 1 a cosine, with the straight line."},
    {Feature::bezier, "bezier", "bones",
     "A curve is sampled once for each frame and once more, and read linearly."},
    {Feature::multi_bezier, "multi-bezier", "bones",
     "The reference stretches the first and last segments from (0, 0) to (1, 1)."},
    {Feature::loop, "loop", "bones",
     "The last key tweens to the first only if another pass follows, and a finished animation holds its "
     "end."},
    {Feature::animation_scale, "animation-scale", "bones", "An animation's `scale` divides its speed."},
    {Feature::timeline_scale, "timeline-scale", "bones",
     "A timeline's `scale`, in rounded hundredths, divides its own speed, and it counts its own passes."},
    {Feature::timeline_offset, "timeline-offset", "bones",
     "A timeline's `offset`, in rounded hundredths of the animation, moves its own time ahead."},
    {Feature::speed, "speed", "bones",
     "The rig's speed also scales fades and nested rigs; a state's speed does not."},
    {Feature::reverse, "reverse", "bones",
     "A negative time counts back from the end, and events are passed in the other order."},
    {Feature::seek, "seek", "bones",
     "A seek sets the time without passing events, and revives finished bone, display and colour timelines."},
    {Feature::stop, "stop", "bones", "A stopped state holds its time, but still blends and fades."},
    {Feature::ik, "ik", "bones",
     "Check the bend direction, which a mirrored parent reverses, and the weight."},
    {Feature::ik_timeline, "ik-timeline", "bones", "Weight and bend step at keys; they do not tween."},
    {Feature::path, "path", "bones", "Check the spacing, the position along the path, and the rotate mode."},
    {Feature::display, "display", "slots",
     "A display key applies when it is reached; a negative index hides, and one past the end means the "
     "last."},
    {Feature::color, "color", "slots",
     "A colour key replaces the slot's own colour, and its four percentages tween one by one."},
    {Feature::color_offset, "color-offset", "color_offset", "Offsets run from -255 to 255."},
    {Feature::blend_mode, "blend-mode", "blend",
     "Each slot has its own mode, which nested rigs do not inherit."},
    {Feature::z_order, "z-order", "slots",
     "A key moves the slots that it lists, and the others fill the gaps in their order."},
    {Feature::z_index, "z-index", "slots", "Slots sort by z-index * 1000 + z-order."},
    {Feature::alpha, "alpha", "slots", "The alphas of a slot and all its bones multiply its colour's."},
    {Feature::skin, "skin", "slots",
     "A skin replaces the displays of the slots that it has; the others take the default skin's."},
    {Feature::image, "image", "slots",
     "An image is placed by its pivot, the centre by default, then by its display's transform and its bone."},
    {Feature::trim, "trim", "slots",
     "The pivot is a part of the untrimmed frame, moved by frameX and frameY."},
    {Feature::rotated_region, "rotated-region", "slots",
     "A rotated region's width and height are swapped, and (u, v) becomes (1 - v, u)."},
    {Feature::atlas_scale, "atlas-scale", "slots",
     "An image's size and pivot are divided by its atlas's `scale`; a mesh's are not."},
    {Feature::mesh, "mesh", "slots",
     "Vertices are float32, and go through the display's transform and the bone."},
    {Feature::skinning, "skinning", "slots",
     "Each vertex is taken through `slotPose` and the inverse of each `bonePose` when the file is read."},
    {Feature::linked_mesh, "linked-mesh", "slots",
     "The reference gives a linked mesh the file's first geometry, without weights."},
    {Feature::deform, "deform", "slots",
     "A key's numbers start at its `offset`, and on a skinned mesh are turned into each bone's space."},
    {Feature::surface, "surface", "slots",
     "A surface bends its children through a grid from -200 to 200, with a matrix for each triangle."},
    {Feature::nested, "nested", "slots",
     "A nested rig has its own turn on the clock, after its host, and is not advanced while it is built."},
    {Feature::nested_swap, "nested-swap", "slots",
     "A rig that leaves is reset; one that appears starts its action or default animation, and moves from "
     "the next tick."},
    {Feature::action, "action", "slots",
     "A play action fades its animation in after the frame is posed, on a slot's or bone's nested rigs or on "
     "the rig itself."},
    {Feature::fade, "fade", "bones",
     "Both playheads are held during a fade, and what the new animation lacks fades to the setup pose."},
    {Feature::layer, "layer", "bones",
     "A higher layer takes its weight first, for each bone, and lower ones share what is left."},
    {Feature::weight, "weight", "bones",
     "A weight scales the offset from the setup pose; at 0 the pose stays as it was."},
    {Feature::additive, "additive", "bones", "The reference ignores this option."},
    {Feature::bone_mask, "bone-mask", "bones",
     "A mask lets through only the bones that it names, and their slots."},
    {Feature::blend_node, "blend-node", "bones",
     "A node sets its children's progress, weight and parameter, in rounded ten-thousandths."},
    {Feature::blend_1d, "blend-1d", "bones",
     "The two children around the parameter share the weight by distance."},
    {Feature::playback_event, "playback-event", "events",
     "start comes with the first tick, loopComplete with the end of each pass, and complete with the last."},
    {Feature::fade_event, "fade-event", "events",
     "Even a fade of no length sends fadeIn and fadeInComplete, or fadeOut and fadeOutComplete."},
    {Feature::frame_event, "frame-event", "events",
     "Each key that a step passes fires once, in order, also across the end of a loop."},
    {Feature::sound, "sound", "events", "A sound goes to the rig's listeners and then to the application's."},
    {Feature::user_data, "user-data", "event_details",
     "An event carries its `ints`, `floats` and `strings` as the file has them."},
    {Feature::listener, "listener", "events", "What a listener starts begins with the next tick."},
    {Feature::bounding_box, "bounding-box", "boxes",
     "A rectangle or ellipse is centred on its display's transform."},
    {Feature::hit_test, "hit-test", "hits",
     "A query is answered in each box's own space, from the back slot to the front."},
    {Feature::bone_offset, "bone-offset", "bones",
     "An additive offset joins the setup pose. An overriding one is the whole pose, with no parent or "
     "animation."},
    {Feature::visibility, "visibility", "slots",
     "A slot is drawn only if it and its own bone are visible; the bones above do not count."},
    {Feature::own_attachment, "own-attachment", "slots",
     "What the game attaches takes the current display's place, transform and colour, but not its pivot."},
    {Feature::display_controller, "display-controller", "slots",
     "Only a state whose name or group is the controller sets the slot's display and colour."},
    {Feature::replaced_display, "replaced-display", "slots",
     "A replacement keeps the old display's transform, and its pivot moves by the difference of the two "
     "origins."},
    {Feature::borrowed_skin, "borrowed-skin", "slots",
     "Slots and a mesh's bones are matched by name, and regions come from the donor's atlases."},
    {Feature::borrowed_rig, "borrowed-rig", "slots",
     "A rig from another file has that file's atlases, and joins its host's clock."},
    {Feature::borrowed_animation, "borrowed-animation", "bones",
     "Timelines are matched by name and keep the donor's frame rate; nested rigs take their counterparts'."},
    {Feature::inherit_animation, "inherit-animation", "slots",
     "Without it, a nested rig keeps its own speed, and its host neither starts nor resets its animations."},
    {Feature::interval, "interval", "bones",
     "Passes and seeks count within the interval, whose start is then added to the time."},
    {Feature::mask_change, "mask-change", "bones",
     "Children are included unless the call says not, and a bone that leaves the mask keeps its pose."},
    {Feature::state_change, "state-change", "bones",
     "A new count of passes includes those done; a reset keeps the pose; `play()` resumes a stopped state."},
    {Feature::load_scale, "load-scale", "bones",
     "The scale multiplies positions, translate and deform keys, vertices and image sizes, each once."},
    {Feature::frame_cache, "frame-cache", "bones",
     "A lone state's time is rounded down to half a cached frame, and each frame keeps the matrices of its "
     "first visit."},
    {Feature::query, "query", "hits", "A question is answered at its step, before the next tick."},
}};

}  // namespace

std::vector<inspect::Feature> features() {
  std::vector<inspect::Feature> all;
  all.reserve(feature_rows.size());
  for (const FeatureRow& row : feature_rows) all.push_back({row.name, row.hint, row.group});
  return all;
}

std::string_view feature_name(Feature feature) {
  const auto is_its = [&](const FeatureRow& row) { return row.feature == feature; };
  return std::find_if(feature_rows.begin(), feature_rows.end(), is_its)->name;
}

}  // namespace rigproof::dragonbones::inspection
