#include "inspect/activity.h"

namespace rigproof::spriter::inspection {
namespace {

const std::vector<inspect::Feature>& feature_rows() {
  static const std::vector<inspect::Feature> all{
      {"blend", "Two animations mix local poses by object name; the heavier gives parents, order and images.",
       "bones"},
      {"sub-entity", "A sub-entity shows its animation at the tweened fraction `t`, under its host's pose.",
       "slots"},
      {"character-map", "A map swaps or hides an image; the latest map counts, and maps do not chain.",
       "slots"},
      {"bone-offset",
       "An offset joins the tweened local pose, with y down and radians clockwise; `override` ignores the "
       "parent.",
       "bones"},
      {"mainline-curve", "A curve on a mainline key eases the time at which every timeline is read.",
       "bones"},
      {"instant", "An instant key holds until the next key, on bones as on sprites.", "bones"},
      {"quadratic", "The curve's control values are 0, c1, 1, on bones as on sprites.", "bones"},
      {"cubic", "The curve's control values are 0, c1, c2, 1, on bones as on sprites.", "bones"},
      {"quartic", "The curve's control values are 0, c1, c2, c3, 1, on bones as on sprites.", "bones"},
      {"quintic", "The curve's control values are 0, c1, c2, c3, c4, 1, on bones as on sprites.", "bones"},
      {"bezier", "c1 to c4 are x1, y1, x2, y2: solve x for the time, then take y.", "bones"},
      {"shared-key-time", "Keys at one time make a jump; use the key that the mainline names, not a search.",
       "bones"},
      {"late-timeline", "A timeline that starts late tweens from its last key to its first in the next pass.",
       "bones"},
      {"pivot-tween",
       "The reference tweens pivots, also to and from a default one. Without its defects they hold.",
       "slots"},
      {"negative-scale", "Under a parent with one negative scale, a child's angle changes sign.", "bones"},
      {"spin", "Spin 1 turns anticlockwise and -1 clockwise, however far; 0 does not turn.", "bones"},
      {"loop-tween", "After its last key, a timeline of a looping animation tweens back to its first.",
       "bones"},
      {"reparenting", "Each mainline key names the parents anew, by the ids of its own bone_refs.", "bones"},
      {"project-region",
       "`ax`, `ay`, `aw`, `ah` are the region, at its upright size under `arot`; `axoff`, `ayoff` are the "
       "trim.",
       "uvs"},
      {"unsized-atlas", "Without `meta.size`, the uvs are in pixels.", "uvs"},
      {"atlas", "Trim and rotation apply in the image's own space, before pivot, scale and flip.", "uvs"},
      {"image-swap", "The image is that of the earlier key; it is not tweened.", "slots"},
      {"key-pivot",
       "A key's own pivot replaces the file's, also under a parent; its y counts from the bottom.", "slots"},
      {"default-pivot", "A key without a pivot takes its file's, whose y counts from the bottom.", "slots"},
      {"placement", "The whole rig is scaled, then rotated, then moved, as one matrix.", "bones"},
      {"parent-scale", "Scales multiply axis by axis and never skew; the parent's also scales the offset.",
       "bones"},
      {"alpha", "Alpha is tweened, and multiplied by that of each parent bone.", "slots"},
      {"z-order", "Each mainline key orders its objects anew by z_index, and shows only those.", "slots"},
      {"linear", "Position, scale and angle are tweened in the parent's space.", "bones"},
      {"parenting", "A child's offset is scaled and turned by its parent; the file's y points up.", "bones"},
      {"box", "A box is posed as a sprite is, with the size and default pivot of its obj_info.", "boxes"},
      {"point", "A point is posed as a sprite is, and is not drawn.", "points"},
      {"event", "Each key of an event line fires once as the playhead reaches it.", "events"},
      {"sound", "Each key of a sound line fires once, under the line's name.", "events"},
      {"variable", "Each key of a variable line fires with its value; SCON spells the line `valline`.",
       "events"},
      {"tag", "A tag key lists every tag that is on from then on; each change fires.", "events"},
      {"object-metadata", "An object's variables are defined in its obj_info and keyed in its timeline.",
       "object_metadata"},
      {"reverse", "Backwards, keys fire in the opposite order and the animation wraps or finishes at 0.",
       "bones"},
      {"seek", "A seek passes over earlier keys in silence; those at its own time still fire.", "bones"},
      {"speed", "The speed multiplies each step before it is added to the time.", "bones"},
      {"finish", "Once the time is past the length it stays at the length, and `finish` fires only once.",
       "events"},
      {"loop", "Once the time is past the length, not on it, the length is taken off and `loop` fires.",
       "events"}};
  return all;
}

const std::vector<inspect::Defect>& defect_rows() {
  static const std::vector<inspect::Defect> all{
      {"mainline-curves", "The player ignores curves on mainline keys."},
      {"coarse-bezier", "The player solves a Bézier curve only to within 0.001 of its time."},
      {"small-changes", "The player does not tween a value that changes by 0.001 or less."},
      {"late-timeline", "The player reaches a late timeline's first pose at the end of the loop, too early."},
      {"zero-span", "The player computes NaN exactly on a key that is no time from the next."},
      {"zero-scale", "The player drops a child's own angle under a scale of 0."},
      {"lost-keys", "The player stalls at keys that share a time, and misses some loops, so it loses keys."},
      {"long-step", "The player wraps once a step, however many passes the step spans."},
      {"missing-pivot", "The player puts the pivot of a file that states none at the bottom, not the top."},
      {"sliding-pivot", "The player tweens an image's default pivot towards that of the next image."},
      {"map-pivot", "The player keeps the default pivot of the image that a character map replaced."},
      {"box-pivot", "The player gives a box the default pivot of the first image."},
      {"stepped-variables",
       "The player's variables and tags change only at keys, and start from their defaults."},
      {"silent-sound", "The player fires sound keys that are marked as not triggering."},
      {"tweened-pivot", "The player tweens a pivot towards the next key's. The makers' runtime holds it."},
      {"zero-size",
       "An image whose stated size is 0 takes that of another entry of its name, or of its atlas region. By "
       "the sizes that SpriterDotNet reads it has none.",
       true},
      {"z-index-order",
       "Objects are drawn by `z_index`. SpriterPlusPlus and SpriterDotNet draw them in the order of the "
       "refs.",
       true},
      {"metadata-events",
       "Each key of a variable and each change of a tag is an event. SpriterPlusPlus and SpriterDotNet only "
       "let a game read them.",
       true},
      {"no-sub-entities", "The player has no sub-entities, so it cannot judge them."},
      {"no-blending", "The player cannot fade or blend, so it cannot judge either."},
      {"no-reverse", "The player cannot play backwards, so it cannot judge that."},
      {"empty-character-map", "The player throws on a character map without entries."},
      {"object-metadata",
       "The player throws on the variables and tags of objects in SCML, and skips them in SCON."},
      {"unusual-layout",
       "The player misreads valid files that are not laid out as today's editor writes them."}};
  return all;
}

}  // namespace

std::vector<inspect::Feature> features() {
  return feature_rows();
}

std::vector<inspect::Defect> defects() {
  return defect_rows();
}

std::string_view feature_name(Feature feature) {
  return feature_rows().at(static_cast<std::size_t>(feature)).name;
}

std::string_view defect_name(Defect defect) {
  return defect_rows().at(static_cast<std::size_t>(defect)).name;
}

}  // namespace rigproof::spriter::inspection
