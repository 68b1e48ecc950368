#pragma once

#include <cstdint>
#include <string>
#include <type_traits>
#include <vector>

#include "model.h"
#include "play/rare.h"

// The state of one running animation.
namespace rigproof::dragonbones::play {

using model::Index;
using model::none;

enum class Phase : std::uint8_t { waiting, running, done };

struct Playhead {
  /// Whole passes so far.
  double passes = 0;
  /// Seconds into the pass.
  double time = -1;
  /// `none` makes the next sample arrive at its key anew.
  Index key = none;
  Phase phase = Phase::waiting;
};

/// Follows one track. Without a track, it pulls its target to the setup pose until the fade in has ended.
/// It fills one cache line: its values are read from the asset whenever they are needed.
struct Cursor {
  const model::Track* track = nullptr;
  [[no_unique_address]] Playhead head;
  model::Channel channel = model::Channel::transform;
  /// Whether the target has yet to hear of a new value.
  bool changed = false;
  bool tweening : 1 = false;
  /// It tweens a bone's two values to the pair that follows them in `Model::values`.
  bool paired : 1 = false;
  bool linear : 1 = false;
  /// Its skew changes by more than half a turn to the next key, and is to take the short way.
  bool wraps_skew : 1 = false;
  /// Its angles are without their whole turns, until it next moves.
  bool unwound : 1 = false;
  Index target = 0;
  /// The key's place in `Model::values`.
  Index first_value = 0;
  /// The whole frames that show the key. Empty where the track does not simply keep pace with its run.
  std::int32_t first_frame = 0;
  std::int32_t end_frame = 0;
  // These two serve while it tweens.
  double key_start = 0;
  double inverse_span = 0;

  [[nodiscard]] bool shows(std::int32_t frame) const { return frame >= first_frame && frame < end_frame; }
};

struct IkCursor {
  Cursor cursor;
  /// Those of the latest key that it took up.
  bool bend_positive = false;
  double weight = 0;
};

struct DeformCursor {
  Cursor cursor;
  Index display = 0;
  /// What the skin gave that display at the start, its mesh then, and how many numbers its deform had.
  Index attachment = 0;
  const model::Attachment* shaper = nullptr;
  Index width = 0;
  std::uint64_t display_serial = 0;
};

struct Run;

/// Runs are reused, so the serial says whether this is still the one that was meant.
struct RunRef {
  Run* run = nullptr;
  std::uint64_t serial = 0;

  [[nodiscard]] Run* get() const;
  friend bool operator==(const RunRef&, const RunRef&) = default;
};

struct ChildCursor {
  Cursor cursor;
  RunRef child;
};

struct OtherCursors {
  /// Surfaces and bone alphas.
  std::vector<Cursor> bone_extras;
  /// Displays and tints, which do not blend.
  std::vector<Cursor> looks;
  /// Slot alphas and z-indices.
  std::vector<Cursor> slot_extras;
  std::vector<DeformCursor> deforms;
  std::vector<IkCursor> iks;
  /// One at most.
  std::vector<Cursor> z_order;

  /// Calls `visit(list)` for each of the lists.
  template <class Self, class Visit>
  static void for_each_list(Self& all, const Visit& visit) {
    for (auto* list : {&all.bone_extras, &all.looks, &all.slot_extras}) visit(*list);
    visit(all.iks);
    visit(all.deforms);
    visit(all.z_order);
  }
};

template <class Entry>
auto& cursor_of(Entry& entry) {
  if constexpr (std::is_same_v<std::remove_const_t<Entry>, Cursor>) {
    return entry;
  } else {
    return entry.cursor;
  }
}

struct Cursors {
  /// Those of one bone stand together.
  std::vector<Cursor> transforms;
  Rare<OtherCursors> others;

  /// Their storage stays.
  void clear() {
    transforms.clear();
    if (others) OtherCursors::for_each_list(others.edit(), [](auto& list) { list.clear(); });
  }
};

struct RunExtras {
  std::string group;
  /// By bone. Empty lets all through.
  std::vector<bool> mask;
  // In a blend tree.
  std::vector<ChildCursor> children;
  RunRef left;
  RunRef right;
};

struct Fade {
  enum class Way : std::uint8_t { in, neither, out };
  Way way = Way::in;
  /// A fade in is `done` only for the frame in which it ends; after that, `way` is `neither` and it is
  /// running.
  Phase phase = Phase::waiting;
  double elapsed = 0;
  double duration = 0;
  /// The share of its weight that the run has.
  double level = 0;

  [[nodiscard]] bool settled() const { return way == Way::neither && phase == Phase::running; }
  [[nodiscard]] bool gone() const { return way == Way::out && phase == Phase::done; }
};

struct Run {
  /// 0 while the run is not in use.
  std::uint64_t serial = 0;
  const model::Animation* animation = nullptr;
  double times = 1;
  double speed = 1;
  double weight = 1;
  /// Negative for never.
  double auto_fade_out = -1;
  int layer = 0;
  bool additive = false;
  bool controls_looks = true;
  bool resets = true;
  bool fires_cues = true;
  /// The interval that a pass plays. A length of 0 means the whole animation.
  double from = 0;
  double length = 0;

  /// Seconds over all passes; negative when playing backwards.
  double clock = 0;
  bool stopped = false;
  bool held_by_fade = true;
  bool bound = false;
  bool start_told = false;
  /// Its cursors have yet to follow its mask.
  bool mask_stale = false;
  /// These four are only for the inspection.
  bool remasked = false;
  bool redirected = false;
  bool sought = false;
  bool resumed = false;
  Fade fade;
  /// `weight`, with the fade and the parent's share.
  double share = 0;
  Playhead head;
  /// The whole frame of `head`, as of the run's latest turn. -1 if it has none.
  std::int32_t frame = -1;
  /// Set if, in its latest turn, it alone posed its bones, at its full weight. While that lasts, and its
  /// phase and its pass stay, it glides: only tracks that move need a look.
  bool glides = false;
  Phase glide_phase = Phase::waiting;
  double glide_passes = 0;
  /// In a blend tree.
  Run* parent = nullptr;
  double position = 0;
  double parameter = 0;
  /// The storage of these two outlasts the run, and serves the next.
  Cursors cursors;
  Rare<RunExtras> extras;

  [[nodiscard]] double pass_seconds() const { return length > 0 ? length : animation->duration; }
  [[nodiscard]] bool ticking() const { return !stopped && !held_by_fade; }
  [[nodiscard]] bool announces() const { return parent == nullptr && fires_cues; }
  [[nodiscard]] RunRef ref() { return {this, serial}; }
};

inline Run* RunRef::get() const {
  return run != nullptr && run->serial == serial ? run : nullptr;
}

}  // namespace rigproof::dragonbones::play
