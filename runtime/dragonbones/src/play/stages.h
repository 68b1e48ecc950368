#pragma once

#include <optional>

#include "play/sample.h"
#include "play/scratch.h"
#include "rigproof/support/prefetcher.h"

// The stages of a frame, in their order, and the commands between frames. Each group is one file.
namespace rigproof::dragonbones::play {

// build.cpp
/// A node in its setup pose, with a guest for each armature among its displays.
std::shared_ptr<Node> build_node(World& world, const model::Armature& armature, const Node* host = nullptr,
                                 Index host_slot = 0);

// displays.cpp
/// The members of a Display that say what it draws.
struct Content {
  bool visible = false;
  bool as_mesh = false;
  std::shared_ptr<const OwnImage> own;
  std::shared_ptr<Node> guest;
};
/// What a display of this attachment draws. A guest is built anew.
Content content_of(Node& node, Index slot, Index index, bool building);
void put_content(Node& node, SlotState& slot, Index place, Content content);
/// Gives a new slot what the default skin has for it, at the start of `room`.
void build_displays(Node& node, Index slot, std::span<Display> room);
/// A skin's attachments for a slot, or null.
const std::vector<Index>* displays_in(const model::Armature& armature, Index skin, Index slot);

// change_displays.cpp. Each checks first that the donor fits, and throws if not.
void change_skin(Node& node, const model::Armature& donor, Index skin, const SkinDef& def);
void replace_display(Node& node, Index slot, Index place, const model::Armature& donor, Index attachment);
void replace_displays(Node& node, Index slot, const model::Armature& donor, const std::vector<Index>& list);
/// Null removes the guest.
void change_guest(Node& node, Index slot, const model::Armature* armature);
void change_own_image(Node& node, Index slot, std::shared_ptr<const OwnImage> image);

// borrow_attachments.cpp
/// Throws if one of the donor's attachments is bound to a bone that the node lacks.
void require_bones(const Node& node, const model::Armature& donor, std::span<const Index> attachments);
/// The node's number for an attachment of the donor.
Index borrow_attachment(Node& node, const model::Armature& donor, Index attachment);
/// What a display shows whose original the game has replaced.
Index combine_attachments(Node& node, Index original, Index replacement);

// borrow_animations.cpp
void replace_animations(Node& node, const model::Armature& donor, bool keep_others);

// frame.cpp
/// One tick of every node on show, then the delivery of their events. Without `seconds` there is no tick.
void advance_world(World& world, std::optional<double> seconds);
void advance_node(Node& node, double seconds);
/// Gives the node and its guests a turn from the next tick on, or takes it away.
void set_scheduled(Node& node, bool scheduled);

// memory.cpp
/// As `binding::Instance::list_memory`. Depth 0 reads neither `world` nor `node`, which is one of its own.
void list_memory(const World& world, const Node& node, int depth, Prefetcher& prefetcher);

// playlist.cpp
/// Among those that the node can play, or null.
const model::Animation* find_animation(const Node& node, std::string_view name);
std::vector<const model::Animation*> animations_of(const Node& node);
Run& start_run(Node& node, const model::Animation& animation, const FadeDef& def);
/// What a guest does when it appears and has no orders.
void start_default(Node& node, std::optional<int> times = {});
/// The latest run of an animation, or null.
Run* find_run(const Node& node, std::string_view animation);
void advance_runs(Node& node, double seconds);
void release_leaving(Node& node);
void release_all(Node& node);
void carry_out_orders(Node& node);

// run.cpp
void advance_run(Node& node, Run& run, double seconds);
void fade_out(Run& run, double seconds, bool pause);
void seek(Run& run, double seconds);
/// As rigproof::Instance::seek.
void seek_through_passes(Run& run, double seconds);
void set_weight(Run& run, double weight);

// bind.cpp
/// Gives a run the cursors that its mask calls for, and takes the others.
void bind(Node& node, Run& run);
void change_mask(const Node& node, Run& run, Index bone, bool lets_through, bool with_children);

// cues.cpp
/// Moves the run's own playhead, and queues the events and orders that it passes.
void advance_cues(Node& node, Run& run);
void announce(Node& node, const Run& run, EventType type);
/// Once for each run.
void announce_start(Node& node, Run& run);

// sample.cpp has a header of its own.

// blend_poses.cpp, blend_bones.cpp, blend_slots.cpp, blend_tree.cpp
void blend_poses(Node& node, Run& run);
/// Writes or adds the cursor's weighted offsets. `offsets` may be shorter than the track.
void blend_offsets(const World& world, const Run& run, const Cursor& cursor, const Claim& property,
                   std::span<double> offsets);
void blend_alpha(Node& node, const Run& run, Cursor& cursor, double& alpha);
void blend_z_index(Node& node, const Run& run, Cursor& cursor);
void blend_bone_extras(Node& node, const Run& run, std::span<Cursor> cursors);
void blend_iks(Node& node, const Run& run, std::span<IkCursor> cursors);
void blend_slots(Node& node, const Run& run, OtherCursors& cursors);
void steer_children(Node& node, Run& run);

// order.cpp
/// `order` has a slot for each place. Empty, it restores the setup order.
void set_z_order(Node& node, std::span<const float> order);
void sort_slots(Node& node);

// bones.cpp, path.cpp, surface.cpp
void solve_bones(Node& node);
void set_offset(Node& node, Index bone, const BoneOffset& offset);
/// Places a bone ahead of its turn, for a constraint to read or change.
void place_early(Node& node, Index bone);
void solve_path(Node& node, Index constraint);
/// Whether `bend_surface` and `fit_surface` would change nothing.
bool is_still(const Node& node, Index bone);
/// Moves a surface's grid to follow its parent and its deform.
void bend_surface(Node& node, Index bone);
/// Fits the surface's one overall matrix to its grid.
void fit_surface(Node& node, Index bone);
/// From a bone's space to the node's. For a surface, that depends on the point.
Matrix matrix_at(Node& node, Index bone, Point point);
/// The same for many points, which it writes as x, y pairs.
void place_points(Node& node, Index bone, const vector::DeformedPoints& points, double* placed);

// slots.cpp
void choose_display(Node& node, Index slot, int index);
void update_alphas(Node& node);
inline void note_repaint(Node& node) {
  node.repainted = true;
  node.world.drawing.colors_current = false;
}
/// Makes a slot keep the matrix that it has, until an update finds that it has moved.
void hold_matrix(Node& node, Index slot);
/// The same for each that is about to show something else. It must come before the bones move.
void hold_changing_slots(Node& node);
void update_slot(Node& node, Index slot);
void update_slots(Node& node);
/// The first half of `update_slot`. Says whether what the slot then shows needs its matrix.
bool update_look(Node& node, Index slot);
/// From the space of what a slot shows to the node's, worked out afresh.
Matrix slot_matrix(Node& node, Index slot);
/// The same as of the slot's latest update.
vector::Factors shown_matrix(const Node& node, Index slot);

// draw.cpp, boxes.cpp
/// The world's own, which lasts until the world changes.
DrawList draw_list_of(World& world);
/// One that lasts until the thread next asks for one. It spares the world the memory for its own.
DrawList passing_draw_list(World& world);
void build_boxes(World& world);

// hit.cpp
/// The bounding box that a slot shows, or null.
const model::Box* box_of(const Node& node, Index slot);
Index hit_point(Node& node, std::span<const Index> slots, Point point);
std::optional<SegmentHit> hit_segment(Node& node, std::span<const Index> slots, Point from, Point to);

}  // namespace rigproof::dragonbones::play
