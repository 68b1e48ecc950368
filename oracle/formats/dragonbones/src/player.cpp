#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "binding/binding.h"
#include "parts.h"

namespace rigproof::formats::dragonbones_format {
namespace {

/// The format's word for it.
std::string_view trace_word(EventType type) {
  using enum db::EventType;
  // In the order of the common EventType.
  constexpr std::array types{
      frame, start, loop_complete, complete, fade_in, fade_in_complete, fade_out, fade_out_complete, sound};
  return name_of(types.at(static_cast<std::size_t>(type)));
}

trace::Event to_trace(const Event& event) {
  return {std::string(trace_word(event.type)), std::string(event.name),
          json::Object{{"time", event.time},
                       {"rig", event.rig},
                       {"animation", event.animation},
                       {"bone", event.bone},
                       {"slot", event.slot},
                       {"ints", json::Value::array_of(event.ints)},
                       {"floats", json::Value::array_of(event.floats)},
                       {"strings", json::Value::array_of(event.strings)}}};
}

json::Array to_trace(std::span<const Box> boxes) {
  constexpr std::array<std::string_view, 3> shapes{"rectangle", "ellipse", "polygon"};
  json::Array list;
  for (const Box& box : boxes) {
    list.emplace_back(json::Object{{"name", box.name},
                                   {"shape", shapes.at(static_cast<std::size_t>(box.shape))},
                                   {"vertices", json::Value::array_of(box.vertices)}});
  }
  return list;
}

class RigPlayer final : public run::Player {
 public:
  RigPlayer(const Asset& asset, std::string_view rig)
      : instance_(asset, rig, {Conventions::format}),
        inspector_(db::inspection::make_inspector(*instance_.as<db::Rig>())) {
    instance_.listen([this](const Event& event) { hear(event); });
  }

  void apply(const scenarios::Step& step) override { apply_step(instance_, step, pending_); }

  void advance(double seconds, trace::Frame& frame) override {
    events_.clear();
    instance_.advance(seconds);
    frame.events = events_;
    write_bones(frame);
    trace::assign_slots(frame.slots, instance_.draw_list());
    const auto boxes = instance_.boxes();
    queried_ = !pending_.hits.empty();
    json::Object groups;
    groups.reserve(3);
    groups.push_back({"sounds", std::exchange(sounds_, {})});
    groups.push_back({"boxes", to_trace(boxes)});
    groups.push_back({"hits", std::exchange(pending_.hits, {})});
    frame.groups = std::move(groups);
  }

  DrawList advance_untraced(double seconds) override {
    traced_ = false;
    pending_.hits.clear();
    instance_.advance(seconds);
    return instance_.draw_list();
  }

  void note_coverage(run::Coverage& coverage) const override {
    inspector_->note_coverage(coverage);
    if (!last_reaction_.empty()) coverage.features.insert("listener");
    if (queried_) coverage.features.insert("hit-test");
  }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    diff::Inspection found = inspector_->inspect(subject);
    if (!last_reaction_.empty()) found.influences.push_back({"listener", last_reaction_});
    return found;
  }

 private:
  void hear(const Event& event) {
    if (traced_) events_.push_back(to_trace(event));
    if (traced_ && event.sound) sounds_.emplace_back(event.name);
    std::erase_if(pending_.reactions, [&](Reaction& reaction) {
      Instance& rig = reaction.nested ? *reaction.nested : instance_;
      if (rig.id() != event.source || reaction.type != trace_word(event.type) ||
          (reaction.name && *reaction.name != event.name))
        return false;
      rig.as<db::Rig>()->fade_in(reaction.animation, reaction.fade);
      last_reaction_ = fmt::format("a listener started \"{}\" at a {}", reaction.animation, reaction.type);
      return true;
    });
  }

  void write_bones(trace::Frame& frame) {
    const std::span<const Bone> bones = instance_.bones();
    const auto own = static_cast<std::size_t>(std::ranges::count(bones, false, &Bone::nested));
    const auto nested = bones.subspan(own);
    if (!std::ranges::equal(nested, nested_paths_, {}, &Bone::name)) {
      nested_paths_.clear();
      for (const Bone& bone : nested) nested_paths_.emplace_back(bone.name);
      // Names with slashes can make two paths the same.
      nested_names_ = nested_paths_;
      trace::number_repeats(nested_names_);
    }
    frame.bones.resize(own);
    frame.nested_bones.resize(nested.size());
    for (std::size_t i = 0; i < bones.size(); ++i) {
      trace::Bone& written = i < own ? frame.bones[i] : frame.nested_bones[i - own];
      written.name = i < own ? bones[i].name : std::string_view(nested_names_[i - own]);
      written.world = bones[i].world;
    }
  }

  Instance instance_;
  std::unique_ptr<inspect::Inspector> inspector_;
  Pending pending_;
  std::vector<trace::Event> events_;
  json::Array sounds_;
  std::vector<std::string> nested_paths_;
  std::vector<std::string> nested_names_;
  bool traced_ = true;
  bool queried_ = false;
  std::string last_reaction_;
};

}  // namespace

std::unique_ptr<run::Player> make_player(const Asset& asset, std::string_view rig) {
  return std::make_unique<RigPlayer>(asset, rig);
}

}  // namespace rigproof::formats::dragonbones_format
