#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/run.h"
#include "rigproof/dragonbones/rig.h"
#include "vector/kernels.h"

// The state of a rig: one node for each armature in it, and a world that they share.
//
// The reference recomputes a bone only when told that it changed, and is not always told. That shows in its
// output, so the flags here are part of the behaviour and not only a saving.
namespace rigproof::dragonbones::play {

struct BoneState {
  /// What the animations add to the setup pose.
  Transform pose;
  /// The bone's matrix taken apart. Unless `placed_stale`, that is; its position is always current.
  Transform placed;
  bool placed_stale = false;
  bool stale = true;
  /// Whether the reference recomputed it in the latest frame, and so what hangs from it.
  bool moved = false;
  /// As `stale` and `moved`, but only where the result can differ from the one before.
  bool reposed = true;
  bool replaced = false;
  /// A constraint has already placed it.
  bool constrained = false;
  /// Its matrix goes through its parent's, so its angles are known only once that is done.
  bool composed = false;
  bool hidden = false;
  /// While this equals `Node::batch`, it stands in a Placer's queue and has no matrix yet.
  std::uint64_t queued_in = 0;
  double alpha = 1;
  double world_alpha = 1;
};

/// Half a cell of a surface. Cells are counted from the grid's top left, and those of the ring around it have
/// a column or row of -1, or one too many.
struct Facet {
  int column = 0;
  int row = 0;
  bool lower = false;

  friend bool operator==(const Facet&, const Facet&) = default;
};

struct SurfaceState {
  /// These two have an x, y pair for each point of the grid.
  std::vector<double> offsets;
  std::vector<double> points;
  /// The overall matrix as of the surface's own turn. A constraint may refit it later, but not the ring.
  Matrix ring;
  /// For `surface-cells`: who first asked for each place that two facets share. Empty if none do.
  std::vector<std::optional<Facet>> first_facets;
};

/// The latest taking apart of a bone's matrix. A limb that only hangs from a moving hip keeps its axes.
struct Memo {
  /// a to d, then the bone's own scales. NaN equals nothing.
  std::array<double, 6> question{std::numeric_limits<double>::quiet_NaN()};
  Transform answer;
};

struct IkState {
  bool bend_positive = true;
  double weight = 1;
};

struct PathState {
  struct Station {
    Point point;
    double tangent = 0;
  };
  std::vector<Point> points;
  std::vector<double> curve_ends;
  std::vector<double> gaps;
  std::vector<double> bone_lengths;
  std::vector<Station> stations;
};

struct Node;

/// An `OwnAttachment`, ready to draw.
struct OwnImage {
  std::string texture;
  std::array<Point, 4> corners;
};

/// One entry in a slot's list.
struct Display {
  /// What the skin gave it, what the game has put over that, and what the two make together.
  Index original = none;
  Index replacement = none;
  Index attachment = none;
  /// Whether the attachment's image or mesh is drawn. If there is a guest or an own image, that is drawn
  /// instead.
  bool visible = false;
  /// Whether the reference draws it with the slot's mesh and not its image. It notices a change between them.
  bool as_mesh = false;
  std::shared_ptr<const OwnImage> own;
  std::shared_ptr<Node> guest;
  /// Empty until a track has deformed it.
  std::vector<double> deform;
  std::uint64_t deformed_at = 0;
  /// Tells this entry from one that an earlier skin had in its place.
  std::uint64_t serial = 0;
};

struct SlotState {
  /// With the path of its hosts.
  std::string name;
  /// Only the first `display_count` can be chosen. A skin with fewer leaves the others in place.
  std::vector<Display> displays;
  int display_count = 0;
  int chosen = -1;
  /// What an animation last chose. It chooses again only when that changes.
  int animated = -1;
  bool attachment_stale = true;
  bool content_stale = true;
  bool matrix_stale = true;
  bool hidden = false;
  /// For the inspection: the game has tried to replace a display.
  bool replaced = false;

  // What is on show. It follows `chosen` when the slot is updated.
  bool visible = false;
  Index display = none;
  Index attachment = none;
  /// The attachment whose transform and pivot apply. Only a defect makes it another.
  Index placement = none;
  /// Its place in `Node::draw_order` before the latest sort.
  Index rank = 0;
  /// The display on show, once a skin has dropped it and another has made a new one in its place.
  std::unique_ptr<Display> dropped;
  std::shared_ptr<const OwnImage> own;
  std::shared_ptr<Node> guest;
  /// The tick in which the guest last changed.
  std::uint64_t swapped_at = 0;

  Matrix matrix;
  model::Tint tint{};
  double alpha = 1;
  double world_alpha = 1;
  double z_index = 0;
  Index z_order = 0;

  /// Needs a `display`.
  [[nodiscard]] const Display& shown() const { return dropped ? *dropped : displays[display]; }
};

/// How much of one property the runs have claimed in this tick, from the top layer down.
struct Claim {
  std::uint64_t tick = 0;
  /// Whether the latest claimant is the first, which overwrites where the others add.
  bool first = true;
  int layer = 0;
  double left = 0;
  double taken = 0;
  /// The latest claimant's.
  double weight = 0;
};

/// Who last used the reference's deform state of one name.
struct NameUse {
  std::uint64_t tick = 0;
  Index attachment = none;
};

struct Claims {
  // By bone.
  std::vector<Claim> transforms;
  std::vector<Claim> surfaces;
  std::vector<Claim> bone_alphas;
  // By slot.
  std::vector<Claim> slot_alphas;
  std::vector<Claim> z_indices;
  /// By attachment.
  std::vector<Claim> deforms;
  // By namesake.
  std::vector<Claim> named_deforms;
  std::vector<NameUse> name_uses;
};

/// An action that starts an animation: in the guest of a slot, in those of a bone, or in the node itself.
struct Order {
  std::string_view animation;
  Index slot = none;
  Index bone = none;
};

/// Another armature's animations, with their tracks and actions turned to a node's own bones and slots.
struct Repertoire {
  std::vector<model::Animation> animations;
  std::vector<model::Action> actions;
};

/// What a node has taken from other armatures. It only grows, and each thing is taken once.
struct Borrowed {
  /// Numbered on from the armature's own.
  std::deque<model::Attachment> attachments;
  /// Of skinned meshes, turned to the node's bones.
  std::deque<model::Geometry> geometries;
  std::map<const model::Attachment*, Index> taken;
  /// By original and replacement.
  std::map<std::pair<Index, Index>, Index> combined;
  /// Numbered on from the armature's own.
  model::Names namesakes;
  std::map<const model::Armature*, Repertoire> repertoires;
  /// If set, these take the place of the armature's animations.
  std::optional<std::vector<const model::Animation*>> animations;
  model::Names animation_names;
};

struct FrameCache;
struct CacheUse;
struct World;

struct Node {
  Node(World& owner, const model::Armature& source)
      : world(owner), armature(source), skeleton(source.bones.data()) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  [[nodiscard]] const model::Attachment& attachment(Index index) const {
    const std::size_t own = armature.attachments.size();
    return index < own ? armature.attachments[index] : borrowed->attachments[index - own];
  }
  /// Whether the game has hidden the slot or its bone.
  [[nodiscard]] bool hides(Index slot) const {
    return slots[slot].hidden || bones[armature.slots[slot].bone].hidden;
  }

  World& world;
  const model::Armature& armature;
  /// The armature's bones, or else `offset_bones`.
  const model::Bone* skeleton;
  /// Both are by bone, and empty until the game sets an offset. The copies have it in their setup pose.
  std::vector<BoneOffset> offsets;
  std::vector<model::Bone> offset_bones;
  std::unique_ptr<Borrowed> borrowed;
  RigId id{};
  /// `slot/` for each host, outermost first.
  std::string path;
  std::size_t depth = 0;
  /// Set while a slot shows it.
  Node* host = nullptr;
  Index host_slot = 0;
  /// Its place in `World::schedule`, if it has one.
  Index turn = none;

  std::vector<BoneState> bones;
  std::vector<Matrix> matrices;
  std::uint64_t batch = 1;
  std::vector<SurfaceState> surfaces;
  std::vector<IkState> iks;
  std::vector<Memo> memos;
  std::vector<PathState> paths;
  std::vector<SlotState> slots;
  std::vector<Index> draw_order;
  /// Unless `slots_stale`, a frame need only make these slots' matrices follow their bones.
  std::vector<vector::Product> slots_on_bones;
  std::vector<Index> slots_on_surfaces;
  bool slots_stale = true;
  const model::Skin* skin = nullptr;
  /// For the inspection: whose skin that is, if it came with the options of `replace_skin`.
  const model::Armature* skin_donor = nullptr;
  /// By slot. Empty until the game sets one.
  std::vector<std::optional<std::string>> controllers;
  bool flip_x = false;
  bool flip_y = false;
  bool order_stale = true;
  bool z_index_stale = false;
  /// Whether a z-order key is in force.
  bool reordered = false;
  bool alpha_stale = true;
  double alpha = 1;

  bool inherits_animation = true;
  double speed = 1;
  /// With that of its hosts.
  double total_speed = 1;
  std::vector<std::unique_ptr<Run>> runs;
  /// In the order in which they blend: top layer first.
  std::vector<Run*> active;
  /// Dropped in this tick. Their children follow them at the start of the next.
  std::vector<Run*> leaving;
  Run* latest = nullptr;
  Claims claims;
  std::vector<Order> orders;
  /// The tick in which an order last started an animation here.
  std::uint64_t ordered_at = 0;
  /// For the inspection: the game has dropped all its runs.
  bool was_reset = false;
  /// Null unless the world has a frame cache.
  std::shared_ptr<CacheUse> cache;
};

/// The draw list, and what it takes to keep it current. Most frames move only its vertices.
struct Drawing {
  /// The way from a nested node to the root.
  struct Hosting {
    /// That of the host's own node, if it is nested too.
    Index outer;
    const SlotState* slot;
    Matrix to_root;
    double alpha;
  };
  /// Where an item comes from.
  struct Piece {
    Node* node;
    Index slot;
    Index hosting;
  };

  std::vector<DrawItem> items;
  std::vector<Piece> pieces;
  std::vector<Hosting> hostings;
  /// Every item is one or the other.
  std::vector<vector::Quad> quads;
  std::vector<Index> meshes;
  std::vector<double> vertices;
  /// Once this is false, the pieces may point to what is gone.
  bool items_current = false;
  bool colors_current = false;
  bool vertices_current = false;
};

struct Boxes {
  std::vector<BoxItem> items;
  std::vector<double> vertices;
  bool current = false;
};

/// A sound goes round twice: as an event, and then to those who listen for sounds.
struct Notice {
  const Event& event;
  bool for_sound_listeners;
};

struct World {
  explicit World(const std::shared_ptr<const model::Model>& source)
      : files{source}, defects(source->defects) {}

  /// Notes that the conditions of a defect have arisen, and says whether to reproduce it.
  bool meets(Defect defect) {
    defects_met.add(defect);
    return defects.has(defect);
  }
  void forget_output() { drawing.vertices_current = boxes.current = false; }
  [[nodiscard]] bool heard() const { return !listeners.empty(); }

  /// The root's asset, then each donor's in the order of their first use.
  std::vector<std::shared_ptr<const model::Model>> files;
  Defects defects;
  std::shared_ptr<FrameCache> frame_cache;
  const vector::Kernels& kernels = vector::kernels();
  std::shared_ptr<Node> root;
  /// The nodes on show, in the order in which they appeared. One that has left is null until the tick ends.
  std::vector<Node*> schedule;
  std::uint64_t tick = 1;
  std::uint64_t last_serial = 0;
  Defects defects_met;
  bool paused = false;
  std::optional<Matrix> placement;

  /// Those of the latest advance.
  std::vector<Event> events;
  Listeners<Notice> listeners;
  bool delivering = false;

  Drawing drawing;
  Boxes boxes;
  std::vector<double> padded_deform;
};

}  // namespace rigproof::dragonbones::play
