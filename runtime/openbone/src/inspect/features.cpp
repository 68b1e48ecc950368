#include <array>

#include "inspect/collect.h"
#include "inspect/inspector.h"

namespace rigproof::openbone {
namespace {

// In the order of Feature. The sections are those of OpenBone's runtime specification.
constexpr std::array<inspect::Feature, feature_count> all_features{{
    {"hierarchy", "World is parent times local, y up; a trace lists the matrix by columns (4.1).", "bones"},
    {"shear", "Each shear adds to the angle of one axis only (4.1).", "bones"},
    {"inherit-only-translation", "Only the position goes through the parent (4.2).", "bones"},
    {"inherit-no-rotation",
     "The parent's axis lengths scale the bone's own axes; a reflection is lost (4.2).", "bones"},
    {"inherit-no-scale", "The parent's axes are made unit length; shear and reflection stay (4.2).", "bones"},
    {"placement", "The rig's position and scale are the parent of every root bone (3.2).", "bones"},
    {"skin", "An attachment comes from the current skin, or else from the first (8.1).", "slots"},
    {"skin-bone", "What a skin lists is off in all others; a bone that is off keeps its matrix (3.3).",
     "bones"},
    {"bone-timeline", "Keys are absolute, and rotation between keys does not take the short way (5.1).",
     "bones"},
    {"inherit-timeline", "The mode switches at keys, at a weight of 0.5 or more (5.1).", "bones"},
    {"color-timeline", "Colours blend by channel, unclamped and not premultiplied (4.5).", "slots"},
    {"attachment-timeline", "The attachment switches at keys, at a weight of 0.5 or more (5.1).", "slots"},
    {"constraint-timeline", "Keys replace a constraint's values; bend, stretch and compress switch (5.1).",
     "bones"},
    {"draw-order", "Listed slots share out their own setup places; the others stay put (5.1).", "slots"},
    {"bezier", "Solve by bisection from s = t, to 1e-6, and do not clamp the result (4.3).", "bones"},
    {"stepped", "The left key holds until the next one (5).", "bones"},
    {"loop", "Sum the steps in doubles, and wrap the sum by the duration (5.1, 12).", "bones"},
    {"tracks", "Higher tracks blend over lower ones by their weight, each at its own speed (6).", "bones"},
    {"cross-fade", "The old animation goes on at full weight and the new one blends over it (6).", "bones"},
    {"mix-out", "What only the old animation keys fades to the pose underneath (5.1a).", "bones"},
    {"queue", "A queued animation starts at time 0 in the step that ends the one before (6).", "bones"},
    {"seek", "A seek replays particles from 0 in steps of 1/60 s, each posed at its start.", "bones"},
    {"event", "Keys fire after the last time and up to this one, in the order of the array (5.2).", "events"},
    {"audio", "Loops end with their owner, and fade for at least their fadeOut (10).", "audio"},
    {"slider", "A driver scrubs an animation into the local pose, before any constraint (7.5).", "bones"},
    {"additive-slider", "The animation's change from the setup pose is added, rotation wrapped (7.5).",
     "bones"},
    {"ik-one-bone", "Aim in the parent's space, less shear X (7.1).", "bones"},
    {"ik-two-bones", "Solve at full weight, then mix both turns; mind the bend and mirrored parents (7.1).",
     "bones"},
    {"ik-softness", "Reach eases off exponentially; softness scales with referenceScale (7.1).", "bones"},
    {"ik-stretch", "Scale the world axes, then fit the applied pose to them (7.1, 3.2).", "bones"},
    {"transform-world", "Rotate, move, scale and shear in that order, then fit the applied pose (7.2).",
     "bones"},
    {"transform-local", "It reads and writes applied local values (7.2).", "bones"},
    {"transform-mapping", "Clamp each mapping, then add up those that write the same property (7.2).",
     "bones"},
    {"path", "Measure 32 chords a curve from float32 points; sample before any bone moves (7.3).", "bones"},
    {"physics", "Fixed steps, at most 8 a frame, from a state made at construction (7.4).", "bones"},
    {"constraint-order", "One list, sorted stably by order or else by default position (3.2).", "bones"},
    {"region", "Corners run from the top left; skew comes before rotation (8.2).", "slots"},
    {"mesh", "Vertices go through the slot's bone and are kept as float32 (8.3).", "slots"},
    {"weights", "Each weight has its own point in its bone's space (8.3).", "slots"},
    {"deform", "The same offset is added to every weight of a vertex; a short key ends in zeros (8.3).",
     "slots"},
    {"linked-mesh", "It is a plain mesh that may follow its parent's deform keys (8.3).", "slots"},
    {"shape", "Outlines have 32 segments, and the triangles of earcut 3.2 (8.5).", "slots"},
    {"sequence", "The counter is a key, an input or floor(time * fps + 1e-6), plus the offset (8.6).",
     "slots"},
    {"clipping", "One mask at a time, through its end slot even if that draws nothing (8.4).",
     "slot_details"},
    {"dark-color", "Only regions, meshes and sequences carry it; it blends up from black (5.1, 8.4).",
     "slot_details"},
    {"blend-mode", "It is the slot's, but an emitter has its own; a trace calls additive `add` (8.4).",
     "blend"},
    {"atlas", "A packed image is drawn from its page, with its uvs mapped into it (8.7).", "uvs"},
    {"atlas-trim", "A trimmed region's quad shrinks; a mesh only has its uvs mapped (8.7).", "slots"},
    {"atlas-rotation", "The image is stored a quarter turn clockwise (8.7).", "uvs"},
    {"atlas-polygon", "A region draws the polygon as a fan, in place of its trimmed quad (8.7).", "slots"},
    {"particles", "Draw random numbers in the specified order, seeded with the slot's name (8.8).", "slots"},
    {"text", "Fill the template from the inputs; numbers round as JavaScript's toFixed does (8.9).",
     "slot_details"},
    {"bounding-box", "Only boxes that are shown count, in draw order, posed like meshes (8.10).", "boxes"},
    {"state-machine", "Pointer, scripts and transitions come before the states' clocks move (9.1).",
     "states"},
    {"blend-state", "The upper animation blends over the lower; the stronger fires events (9.4).", "bones"},
    {"transition", "A state's own come before any-state ones, for up to four hops a frame (9.3).", "states"},
    {"listener", "Hits are tested on the last frame's pose, preferring a bounding box (9.5).", "states"},
    {"binding", "Bindings are clamped, and come after animations and scripts (9.6).", "bones"},
    {"script", "Overrides last, and what onEvent changes shows in the next frame (11).", "states"},
}};
static_assert(all_features.back().name == "script");

}  // namespace

std::vector<inspect::Feature> inspection::features() {
  return {all_features.begin(), all_features.end()};
}

std::string_view feature_name(Feature feature) {
  return all_features.at(static_cast<std::size_t>(feature)).name;
}

}  // namespace rigproof::openbone
