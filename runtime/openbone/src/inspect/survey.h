#pragma once

#include <functional>
#include <string>

#include "engine.h"
#include "rigproof/openbone/inspector.h"

namespace rigproof::openbone {

/// Walks what acts on the things of the latest frame. Coverage and explanation share the walk, so a feature
/// is never suspected that was not counted; only an explanation pays for words.
class Survey {
 public:
  using BonePart = Inspector::BonePart;
  using SlotPart = Inspector::SlotPart;
  using TimelineFilter = std::function<bool(const model::Timeline&)>;

  Survey(const Engine& engine, bool in_words)
      : engine_(engine), rig_(engine.rig), doc_(engine.doc), in_words_(in_words) {}

  // survey_pose.cpp
  void constraint(Index index);
  /// All but its timelines and constraints.
  void bone_setting(Index bone, BonePart part);
  void bone(Index bone, BonePart part);

  // survey_slots.cpp
  /// All but its timelines.
  void attachment(Index slot, SlotPart part);
  void slot(Index slot, SlotPart part);

  // survey_playback.cpp
  void timelines(const TimelineFilter& wanted);
  void playheads();
  /// Events and sounds are put down to a script only once one has emitted an event.
  void machine(bool for_events = false);
  void bindings(model::Binding::Target target, Index object);
  /// The event keys of that name, or of any if it is empty, that the latest step passed.
  void event_keys(std::string_view name);
  void sounds();

  template <class Words>
  void note(Feature feature, Words words) {
    features.set(static_cast<std::size_t>(feature));
    if (in_words_) explanation.influences.emplace_back(feature, words());
  }
  void fact(std::string label, std::string value) {
    explanation.facts.emplace_back(std::move(label), std::move(value));
  }
  void input(Index bone);

  FeatureSet features;
  Explanation explanation;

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
  bool in_words_;
};

/// In double quotes, and safe to print.
std::string in_quotes(std::string_view name);

}  // namespace rigproof::openbone
