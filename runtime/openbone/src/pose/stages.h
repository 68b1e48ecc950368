#pragma once

#include <span>
#include <vector>

#include "pose/rig.h"

// A frame is `reset_pose`, `apply_animation` for each playhead, and `solve`.
namespace rigproof::openbone {

void reset_pose(Rig& rig);

/// The two keys around a time, and how far the curve has come between them. They are the same key where the
/// value is held.
struct KeySpan {
  const model::Key* from;
  const model::Key* to;
  double share;
};
KeySpan locate(const model::Timeline& timeline, double time);
void apply_timeline(Rig& rig, const model::Timeline& timeline, double time, double weight);
/// The weight that one of the animation's timelines gets.
double weight_of(const model::Document& doc, const Layering& layering, const model::Timeline& timeline);
void apply_animation(Rig& rig, const Layering& layering);

/// Offsets, sliders, world matrices and constraints. `seconds` is the time that physics has to catch up on.
void solve(Rig& rig, double seconds);
void apply_offsets(Rig& rig);
void apply_sliders(Rig& rig);
void solve_ik(Rig& rig, Index constraint);
void solve_transform(Rig& rig, Index constraint);
void solve_path(Rig& rig, Index constraint);
void solve_physics(Rig& rig, Index constraint, double seconds);

/// The label whose deform keys move the attachment now, or `none`.
Index deform_label(const Rig& rig, const model::Attachment& attachment);
/// Writes the attachment's points in the rig's space: as many coordinates as its geometry has.
void world_vertices(const Rig& rig, Index slot, const model::Attachment& attachment, double* vertices);

}  // namespace rigproof::openbone
