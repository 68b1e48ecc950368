#include "rigproof/dragonbones/defects.h"

#include <array>

namespace rigproof::dragonbones {
namespace {

struct DefectText {
  std::string_view name;
  std::string_view summary;
};

constexpr std::array<DefectText, defect_count> defect_texts{{
    {"shared-deform",
     "Meshes of one name share a blend state, so the deform of all but one grows without bound."},
    {"deform-reset",
     "A deform returns to the setup pose under its slot's name, not its mesh's, so it snaps back in a fade, "
     "or "
     "never does."},
    {"stale-deform", "After a change of skin, a running deform timeline is applied to the new skin's mesh."},
    {"stale-placement",
     "After a change of skin, a box, a nested rig or an image of the same region keeps the old one's "
     "transform."},
    {"linked-mesh", "A linked mesh never finds the mesh that it names, and takes the file's first geometry."},
    {"null-display", "A null entry in a slot's list of displays hides the slot's first display."},
    {"curve-segments",
     "The first and last segments of a curve with several are stretched from (0, 0) to (1, 1)."},
    {"curve-ends", "A curve that lists its end points is read backwards, into the data of earlier keys."},
    {"keys-past-end", "In a file's last timeline, a tween towards a key past the animation's end gives NaN."},
    {"ik-hold-key",
     "An IK key that does not tween is not read: the last tweening key stays, or else weight 0."},
    {"additive-ignored", "The additive option has no effect."},
    {"nested-alpha",
     "The slot and bone alpha of a host reaches a nested rig only while that animates an alpha."},
    {"empty-slot", "A rig that is nested in a slot without displays does not show."},
    {"stale-box", "Hit tests keep a bounding box where it was at the first test."},
    {"polygon-bounds", "A point test takes a polygon's width and height for its right and bottom edges."},
    {"vertical-hit", "The last crossing of a vertical segment is chosen by x, which is the same for all."},
    {"path-vertices",
     "A path constraint misses half the points of an unweighted path and the closing points of a closed "
     "one."},
    {"path-overrun", "A bone beyond either end of an open path stays where it last was, or becomes NaN."},
    {"surface-cells",
     "On a surface with more columns than rows, cells to its left and below it share a matrix."},
    {"wrapped-offset",
     "A timeline that starts past an animation's first 65,536 numbers shows the numbers of earlier ones."},
    {"skew-long-way",
     "A skew tweens the long way round, as from 180 to -180 degrees, so a mirrored bone flips and flips "
     "back."},
    {"stuck-display",
     "A slot keeps what it shows when the game puts its own display back, an overriding skin empties it, "
     "or a change meets a new entry of its list that already holds the same kind of display."},
    {"nested-namesake",
     "A nested rig that a skin or a display brings is built from the first file that has a rig of its name."},
    {"skinless-donor", "No animations are taken from a rig that has no skin."},
    {"partial-scale",
     "A scale at loading misses rectangles, ellipses and a path's lengths, and applies twice to an embedded "
     "atlas."},
}};

}  // namespace

std::string_view name_of(Defect defect) {
  return defect_texts.at(static_cast<std::size_t>(defect)).name;
}

std::string_view summary_of(Defect defect) {
  return defect_texts.at(static_cast<std::size_t>(defect)).summary;
}

}  // namespace rigproof::dragonbones
