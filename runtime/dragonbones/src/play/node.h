#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "play/drawing.h"
#include "play/run.h"
#include "play/slot_state.h"
#include "rigproof/dragonbones/rig.h"

// The state of a rig: one node for each armature in it, and a world that they share.
namespace rigproof::dragonbones::play {

/// Half a cell of a surface. Cells are counted from the grid's top left, and those of the ring around it have
/// a column or row of -1, or one too many.
struct Facet {
  int column = 0;
  int row = 0;
  bool lower = false;

  friend bool operator==(const Facet&, const Facet&) = default;
};

struct SurfaceState {
  explicit SurfaceState(std::size_t numbers) : offsets(numbers), points(numbers), matrices(numbers) {}

  /// These two have an x, y pair for each point of the grid.
  std::vector<double> offsets;
  std::vector<double> points;
  /// The offsets and the parent's matrix that made those points.
  std::vector<double> bent_by;
  Matrix bent_under;
  vector::FacetMatrices matrices;
  /// The overall matrix as of the surface's own turn. A constraint may refit it later, but not the ring.
  Matrix ring;
  /// For `surface-cells`: who first asked for each place that two facets share. Empty if none do.
  std::vector<std::optional<Facet>> first_facets;
};

/// The latest taking apart of a bone's matrix. A limb that only hangs from a moving hip keeps its axes.
struct Memo {
  /// a to d. NaN equals nothing.
  std::array<double, 4> question{std::numeric_limits<double>::quiet_NaN()};
  /// Whether the bone's own scales were 0 or more.
  std::array<bool, 2> signs{};
  Angles answer;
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

struct NodeExtras {
  std::vector<SurfaceState> surfaces;
  std::vector<PathState> paths;
  /// Both are by bone, and empty until the game sets an offset. The copies have it in their setup pose.
  std::vector<BoneOffset> offsets;
  std::vector<model::Bone> offset_bones;
  /// By bone. Empty until the game hides one.
  std::vector<bool> hidden_bones;
  std::unique_ptr<Borrowed> borrowed;
  /// Null unless the world has a frame cache.
  std::shared_ptr<CacheUse> cache;
  /// For the inspection: whose skin it wears, if that came with the options of `replace_skin`.
  const model::Armature* skin_donor = nullptr;
};

struct Nesting {
  /// `slot/` for each host, outermost first.
  std::string path;
  std::size_t depth = 0;
  /// With the path.
  std::vector<std::string> slot_names;
};

/// One block of memory holds it and then its spans. What every frame touches stands in the middle, from
/// `skeleton` to the end of `iks`.
struct Node {
  Node(World& owner, const model::Armature& source)
      : skeleton(source.bones.data()), world(owner), armature(source) {}
  Node(const Node&) = delete;
  Node& operator=(const Node&) = delete;
  ~Node();

  [[nodiscard]] const model::Attachment& attachment(Index index) const {
    const std::size_t own = armature.attachments.size();
    return index < own ? armature.attachments[index] : extras->borrowed->attachments[index - own];
  }
  [[nodiscard]] bool hides_bone(Index bone) const {
    return !extras->hidden_bones.empty() && extras->hidden_bones[bone];
  }
  /// With the path of its hosts.
  [[nodiscard]] const std::string& slot_name(Index slot) const {
    return nesting ? nesting->slot_names[slot] : armature.slots[slot].name;
  }
  [[nodiscard]] const model::Tint& tint(Index slot) const {
    return paint ? paint->slots[slot].tint : armature.slots[slot].tint;
  }
  [[nodiscard]] double world_alpha(Index slot) const {
    return paint ? paint->slots[slot].world_alpha : armature.slots[slot].world_alpha;
  }
  [[nodiscard]] double z_index(Index slot) const {
    return paint ? paint->slots[slot].z_index : armature.slots[slot].z_index;
  }
  // These two make it if need be.
  Paint& edit_paint();
  Borrowed& edit_borrowed();

  RigId id{};
  Rare<Nesting> nesting;
  const model::Skin* skin = nullptr;
  /// For the inspection: an order has started an animation here, and the game has dropped all its runs.
  bool was_ordered = false;
  bool was_reset = false;
  /// Whether a slot has ever shown a guest.
  bool has_hosted = false;
  /// All but `first_run`, in use or spare.
  std::vector<std::unique_ptr<Run>> further_runs;
  /// Those of the default skin, which the slots share out.
  std::span<Display> displays;
  std::span<Index> draw_order;

  /// The armature's bones, or else `offset_bones`.
  const model::Bone* skeleton;
  World& world;
  const model::Armature& armature;
  std::span<BoneState> bones;
  Memo* memos = nullptr;
  std::span<IkState> iks;
  std::span<SlotState> slots;
  /// Null while all is as in the armature.
  std::unique_ptr<Paint> paint;
  Rare<NodeExtras> extras;

  /// Set while a slot shows it.
  Node* host = nullptr;
  Index host_slot = 0;
  /// A guest's place in `World::guests`, if it has one. The root has a turn too.
  Index turn = none;
  double alpha = 1;
  double speed = 1;
  /// With that of its hosts.
  double total_speed = 1;
  bool inherits_animation = true;
  bool flip_x = false;
  bool flip_y = false;
  /// Unless this is set, no slot needs an update.
  bool slots_stale = true;
  bool order_stale = true;
  bool z_index_stale = false;
  /// Whether a z-order key is in force.
  bool reordered = false;
  bool alpha_stale = true;
  /// Whether the draw list has yet to hear of a change in its paint.
  bool repainted = false;
  /// Whether the thread's claims are those of its present turn.
  bool has_claims = false;
  bool has_controllers = false;

  /// In the order in which they blend: top layer first.
  std::vector<Run*> active;
  /// Dropped in this tick. Their children follow them at the start of the next.
  std::vector<Run*> leaving;
  std::vector<Order> orders;
  Run* latest = nullptr;
  Run first_run;
};

struct Boxes {
  std::vector<BoxItem> items;
  std::vector<double> vertices;
};

/// A sound goes round twice: as an event, and then to those who listen for sounds.
struct Notice {
  const Event& event;
  bool for_sound_listeners;
};

/// An event, while it waits for the end of the advance.
struct Happening {
  EventType type;
  bool completed;
  RigId source;
  const model::Armature* armature;
  const model::Animation* animation;
  /// These two are those of a frame or sound event.
  const model::Action* action;
  double time;

  [[nodiscard]] Event event() const;
};

struct World {
  explicit World(const std::shared_ptr<const model::Model>& source)
      : files{source}, defects(source->defects) {}

  /// Notes that the conditions of a defect have arisen, and says whether to reproduce it.
  bool meets(Defect defect) {
    defects_met.add(defect);
    return defects.has(defect);
  }
  void forget_output() { drawing.vertices_current = boxes_current = false; }
  [[nodiscard]] bool heard() const { return !listeners.empty(); }
  /// Calls `visit(node)` for each that has a turn, in their order.
  template <class Visit>
  void for_each_on_show(const Visit& visit) const {
    // Quirk: a rig that appears during a tick shows its old pose once, and from then on goes last.
    const std::size_t end = guests.size();
    visit(*root);
    for (std::size_t turn = 0; turn < end; ++turn) {
      if (guests[turn] != nullptr) visit(*guests[turn]);
    }
  }

  /// The root's asset, then each donor's in the order of their first use.
  std::vector<std::shared_ptr<const model::Model>> files;
  std::uint64_t last_serial = 0;
  Rare<Boxes> boxes;
  Defects defects;
  Defects defects_met;
  std::shared_ptr<FrameCache> frame_cache;
  const vector::Kernels& kernels = vector::kernels();
  std::shared_ptr<Node> root;
  /// Those on show, in the order in which they appeared. One that has left is null until the tick ends.
  std::vector<Node*> guests;
  std::uint64_t tick = 1;
  /// Unless it is set, no node on show has a run that is leaving.
  bool any_leaving = false;
  /// It plays by `Conventions::common`.
  bool common_conventions = false;
  bool guest_left = false;
  bool paused = false;
  bool delivering = false;
  bool boxes_current = false;
  std::optional<Matrix> placement;

  /// Those of the latest advance.
  std::vector<Happening> events;
  Listeners<Notice> listeners;
  Drawing drawing;
};

}  // namespace rigproof::dragonbones::play
