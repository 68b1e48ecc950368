#pragma once

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "access.h"
#include "play/stages.h"
#include "rigproof/dragonbones/inspection.h"
#include "rigproof/support/collector.h"

namespace rigproof::dragonbones::inspection {

using model::Channel;
using model::Index;
using model::none;
using play::Cursor;
using play::Node;
using play::Run;

using Collector = inspect::Collector<Feature, feature_count>;

std::string_view feature_name(Feature feature);

/// Remembers the things of one walk over a rig, so that the next can pass over those that are as they were.
class WalkMemory {
 public:
  void start_walk() { next_ = 0; }

  /// Whether the walk before met this very thing at this point, in this state.
  bool knows(const void* thing, std::uint64_t state, std::uint64_t more_state = 0) {
    if (next_ == met_.size()) met_.emplace_back();
    const Meeting now{thing, state, more_state};
    return std::exchange(met_[next_++], now) == now;
  }

 private:
  struct Meeting {
    const void* thing = nullptr;
    std::uint64_t state = 0;
    std::uint64_t more_state = 0;

    friend bool operator==(const Meeting&, const Meeting&) = default;
  };
  std::vector<Meeting> met_;
  std::size_t next_ = 0;
};

/// Some of the numbers of a track's keys.
struct Components {
  Index first = 0;
  Index end = none;
};

/// Calls `visit(node)` for a node and all that it shows.
template <class Visit>
void for_each_node(const Node& node, const Visit& visit) {
  visit(node);
  for (const Index slot : node.draw_order) {
    if (const Node* guest = node.slots[slot].guest()) for_each_node(*guest, visit);
  }
}

/// Calls `visit(cursor)` for each of a run's cursors.
template <class Visit>
void for_each_cursor(const Run& run, const Visit& visit) {
  const auto visit_all = [&](const auto& list) {
    for (const auto& entry : list) visit(play::cursor_of(entry));
  };
  visit_all(run.cursors.transforms);
  if (run.cursors.others) play::OtherCursors::for_each_list(*run.cursors.others, visit_all);
  visit_all(run.extras->children);
}

/// Whether the run had a say in the latest frame.
inline bool has_say(const Run& run) {
  return run.bound && run.weight != 0 && run.share != 0;
}

// collect_time.cpp
void collect_clock(Collector& found, const Node& node, const Run& run);
/// Only the fact, for a collector in words.
void state_playhead(Collector& found, const Node& node, const Run& run);
void collect_mixing(Collector& found, const Node& node, const Run& run);
/// The track's kind, its tween and its own pace, as far as they touch `components`.
void collect_cursor(Collector& found, const Node& node, const Run& run, const Cursor& cursor,
                    Components components = {});
/// Every run's cursors on one channel of one thing, with those runs' clocks and mixing.
void collect_channel(Collector& found, const Node& node, Channel channel, Index target,
                     Components components = {});

// collect_things.cpp: what is in a thing's setup, without its tracks.
void collect_bone(Collector& found, const Node& node, Index bone, BonePart part);
void collect_ik(Collector& found, const Node& node, Index constraint);
void collect_path(Collector& found, const Node& node, Index constraint);
void collect_slot(Collector& found, const Node& node, Index slot, SlotPart part);
void collect_order(Collector& found, const Node& node);
/// How a nested node came to be there and to play.
void collect_nesting(Collector& found, const Node& node);
void collect_event(Collector& found, const Event& event);
/// All of the above, for all that is on show. With `memory`, it may leave out what it found the time before.
void collect_everything(Collector& found, const Node& root, WalkMemory* memory = nullptr);
// What `collect_cursor` and `collect_bone` learn from numbers that change in every frame.
bool is_skewed(const model::Model& model, const Cursor& cursor);
bool is_skewed(const play::BoneState& bone);

// collect_game.cpp: what a game has done to a thing.
void collect_game_bone(Collector& found, const Node& node, Index bone);
void collect_game_slot(Collector& found, const Node& node, Index slot, SlotPart part);
void collect_game_run(Collector& found, const Node& node, const Run& run);
void collect_game_node(Collector& found, const Node& node);

// subjects.cpp: one thing in the latest frame, in words. For an unknown name, that is the whole rig.
Collector inspect_bone(const Rig& rig, std::string_view name, BonePart part);
Collector inspect_slot(const Rig& rig, std::string_view name, SlotPart part);
Collector inspect_order(const Rig& rig, std::string_view slot);
Collector inspect_event(const Rig& rig, EventType type, std::string_view name);
Collector inspect_rig(const Rig& rig);

}  // namespace rigproof::dragonbones::inspection
