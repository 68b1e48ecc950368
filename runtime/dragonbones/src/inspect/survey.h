#pragma once

#include <fmt/core.h>

#include "play/stages.h"
#include "rigproof/dragonbones/inspection.h"

namespace rigproof::dragonbones {

/// The way in for the inspection.
struct Access {
  static const model::Model& model(const Asset& asset) { return *asset.model_; }
  static const play::Node& root(const Rig& rig) { return *rig.node().world.root; }
};

}  // namespace rigproof::dragonbones

// Coverage and explanations are made by the same functions, so that they cannot disagree.
namespace rigproof::dragonbones::inspection {

using model::Channel;
using model::Index;
using model::none;
using play::Cursor;
using play::Node;
using play::Run;

/// Collects what acts on something. Without an explanation to fill, it formats nothing.
class Survey {
 public:
  explicit Survey(Explanation* explanation = nullptr) : explanation_(explanation) {}

  template <class... Args>
  void add(Feature feature, std::string_view detail, const Args&... args) {
    features.set(static_cast<std::size_t>(feature));
    if (verbose()) add_cause(feature, fmt::vformat(detail, fmt::make_format_args(args...)));
  }
  [[nodiscard]] bool verbose() const { return explanation_ != nullptr; }
  /// These two need `verbose`. Each leaves out what it has been told before.
  void add_fact(std::string label, std::string value);
  void add_input(std::string bone);

  Features features;

 private:
  void add_cause(Feature feature, std::string detail);

  Explanation* explanation_;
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
    if (node.slots[slot].guest) for_each_node(*node.slots[slot].guest, visit);
  }
}

/// Calls `visit(cursor)` for each of a run's cursors.
template <class Visit>
void for_each_cursor(const Run& run, const Visit& visit) {
  const play::Cursors& all = run.cursors;
  for (const auto* list : {&all.transforms, &all.bone_extras, &all.looks, &all.slot_extras, &all.iks}) {
    for (const Cursor& cursor : *list) visit(cursor);
  }
  for (const play::DeformCursor& deform : all.deforms) visit(deform.cursor);
  for (const play::ChildCursor& child : all.children) visit(child.cursor);
  if (run.z_order.track->key_count > 0) visit(run.z_order);
}

/// Whether the run had a say in the latest frame.
inline bool has_say(const Run& run) {
  return run.bound && run.weight != 0 && run.share != 0;
}

// survey_time.cpp
void survey_clock(Survey& survey, const Node& node, const Run& run);
/// Only the fact, for a verbose survey.
void state_playhead(Survey& survey, const Node& node, const Run& run);
void survey_mixing(Survey& survey, const Node& node, const Run& run);
/// The track's kind, its tween and its own pace, as far as they touch `components`.
void survey_cursor(Survey& survey, const Node& node, const Run& run, const Cursor& cursor,
                   Components components = {});
/// Every run's cursors on one channel of one thing, with those runs' clocks and mixing.
void survey_channel(Survey& survey, const Node& node, Channel channel, Index target,
                    Components components = {});

// survey_things.cpp: what is in a thing's setup, without its tracks.
void survey_bone(Survey& survey, const Node& node, Index bone, BonePart part);
void survey_ik(Survey& survey, const Node& node, Index constraint);
void survey_path(Survey& survey, const Node& node, Index constraint);
void survey_slot(Survey& survey, const Node& node, Index slot, SlotPart part);
void survey_order(Survey& survey, const Node& node);
/// How a nested node came to be there and to play.
void survey_nesting(Survey& survey, const Node& node);
void survey_event(Survey& survey, const Event& event);
/// All of the above, for all that is on show.
void survey_everything(Survey& survey, const Node& root);

}  // namespace rigproof::dragonbones::inspection
