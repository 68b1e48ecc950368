#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rigproof/instance.h"
#include "run/native.h"

// What all formats share in playing scenarios through the API that games use.
namespace rigproof::run {

/// Writes the bones, slots and events of a frame. A format adds its own steps and groups.
class InstancePlayer : public Player {
 public:
  InstancePlayer(const InstancePlayer&) = delete;
  InstancePlayer& operator=(const InstancePlayer&) = delete;

  void advance(double seconds, trace::Frame& frame) final;
  Instance& untraced_instance() final;
  void note_coverage(Coverage& coverage) const override { inspector->note_coverage(coverage); }
  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    return inspector->inspect(subject);
  }

 protected:
  InstancePlayer(const Asset& asset, Instance::Name rig,
                 const InstanceOptions& options = {Conventions::format});

  /// Hears every event, whether or not frames are traced.
  virtual void react(const Event& /*event*/) {}
  /// The event as the trace's `events` hold it, if they do. It may keep more for `complete_frame`.
  virtual std::optional<trace::Event> record(const Event& event) = 0;
  /// Adds the format's groups, and the details of slots.
  virtual void complete_frame(trace::Frame& frame) = 0;

  Instance instance;
  /// The format's constructor sets it.
  std::unique_ptr<inspect::Inspector> inspector;

 private:
  /// Repeats are numbered anew only when the names change.
  struct BoneNames {
    std::vector<std::string> given;
    std::vector<std::string> numbered;
  };
  void write_bones(std::span<const Bone> all, bool nested, std::vector<trace::Bone>& bones);

  BoneNames own_names_;
  BoneNames nested_names_;
  trace::SlotMaker slot_maker_;
  std::vector<trace::Event> events_;
  bool traced_ = true;
};

/// Applies `play`, `fade`, `stop`, `resume`, `seek`, `speed`, `weight`, `skin`, `flip` or `offset`. It throws
/// on any other step.
void apply_common_step(Instance& rig, const scenarios::Step& step);

/// Unset if the step lacks the key, or has null there.
std::optional<std::string> string_option(const scenarios::Step& step, std::string_view key);
std::optional<double> number_option(const scenarios::Step& step, std::string_view key);
/// Two numbers, x and y.
Point point_option(const scenarios::Step& step, std::string_view key, Point fallback);
/// What an `offset` step gives its bone.
BoneOffset offset_of(const scenarios::Step& step);
/// Its index among `words`. Otherwise it throws, and lists them.
std::size_t one_of(std::string_view kind, const std::string& word, const std::vector<std::string>& words);

scenarios::Catalog catalog_of(const Contents& contents, std::vector<inspect::RigOutline> outlines);

}  // namespace rigproof::run
