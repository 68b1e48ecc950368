#pragma once

#include <functional>
#include <string>

#include "access.h"
#include "rigproof/openbone/inspector.h"
#include "rigproof/support/collector.h"

namespace rigproof::openbone {

std::string_view feature_name(Feature feature);

/// Collects what acts on the things of the latest frame.
class FrameCollector : public inspect::Collector<Feature, feature_count> {
 public:
  using BonePart = Inspector::BonePart;
  using SlotPart = Inspector::SlotPart;
  using TimelineFilter = std::function<bool(const model::Timeline&)>;

  explicit FrameCollector(const Engine& engine, bool in_words = true)
      : Collector({.in_words = in_words}), engine_(engine), rig_(engine.rig), doc_(engine.doc) {}

  // collect_pose.cpp
  void constraint(Index index);
  /// All but its timelines and constraints.
  void bone_setting(Index bone, BonePart part);
  /// An index that is out of range, here and in `slot`, stands for the whole rig.
  void bone(Index bone, BonePart part);

  // collect_slots.cpp
  /// All but its timelines.
  void attachment(Index slot, SlotPart part);
  void slot(Index slot, SlotPart part);

  // collect_playback.cpp
  void timelines(const TimelineFilter& wanted);
  void playheads();
  /// Events and sounds are put down to a script only once one has emitted an event.
  void machine(bool for_events = false);
  void bindings(model::Binding::Target target, Index object);
  /// The event keys of that name, or of any if it is empty, that the latest step passed.
  void event_keys(std::string_view name);
  void sounds();

  // subjects.cpp
  void everything();
  void draw_order();
  /// An empty name stands for every event.
  void event(std::string_view name);
  void audio();
  /// Every attachment of that kind that is shown.
  void attachments(AttachmentKind kind);
  void whole_rig();

  void input(Index bone);
  /// The inputs, by index.
  std::vector<std::size_t> input_bones;

 private:
  void timeline(const Layering& layering, const model::Timeline& timeline);
  void layering(const Layering& layering);
  void geometry(Index slot, const model::Attachment& attachment);
  void atlas(const model::Picture& picture);
  void content(Index slot, const model::Attachment& attachment);
  void for_each_playhead(const std::function<void(const Playhead&, Index animation)>& visit) const;
  [[nodiscard]] std::string describe_constraint(Index index) const;
  [[nodiscard]] std::string describe(const Layering& layering) const;

  const Engine& engine_;
  const Rig& rig_;
  const model::Document& doc_;
};

/// In double quotes, and safe to print.
std::string in_quotes(std::string_view name);

}  // namespace rigproof::openbone
