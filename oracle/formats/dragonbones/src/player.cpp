#include <fmt/core.h>

#include <array>
#include <utility>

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

class RigPlayer final : public run::InstancePlayer {
 public:
  RigPlayer(const Asset& asset, std::string_view rig) : InstancePlayer(asset, rig) {
    inspector = db::inspection::make_inspector(*instance.as<db::Rig>());
  }

  void apply(const scenarios::Step& step) override { apply_step(instance, step, pending_); }

  DrawList advance_untraced(double seconds) override {
    pending_.hits.clear();
    return InstancePlayer::advance_untraced(seconds);
  }

  void note_coverage(run::Coverage& coverage) const override {
    inspector->note_coverage(coverage);
    if (!last_reaction_.empty()) coverage.features.insert("listener");
    if (queried_) coverage.features.insert("hit-test");
  }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    diff::Inspection found = inspector->inspect(subject);
    if (!last_reaction_.empty()) found.influences.push_back({"listener", last_reaction_});
    return found;
  }

 private:
  std::optional<trace::Event> record(const Event& event) override {
    if (event.sound) sounds_.emplace_back(event.name);
    return trace::Event{std::string(trace_word(event.type)), std::string(event.name),
                        json::Object{{"time", event.time},
                                     {"rig", event.rig},
                                     {"animation", event.animation},
                                     {"bone", event.bone},
                                     {"slot", event.slot},
                                     {"ints", json::Value::array_of(event.ints)},
                                     {"floats", json::Value::array_of(event.floats)},
                                     {"strings", json::Value::array_of(event.strings)}}};
  }

  void react(const Event& event) override {
    std::erase_if(pending_.reactions, [&](Reaction& reaction) {
      Instance& rig = reaction.nested ? *reaction.nested : instance;
      if (rig.id() != event.source || reaction.type != trace_word(event.type) ||
          (reaction.name && *reaction.name != event.name))
        return false;
      rig.as<db::Rig>()->fade_in(reaction.animation, reaction.fade);
      last_reaction_ = fmt::format("a listener started \"{}\" at a {}", reaction.animation, reaction.type);
      return true;
    });
  }

  void complete_frame(trace::Frame& frame) override {
    queried_ = !pending_.hits.empty();
    frame.groups.set("sounds", std::exchange(sounds_, {}));
    frame.groups.set("boxes", to_trace(instance.boxes()));
    frame.groups.set("hits", std::exchange(pending_.hits, {}));
  }

  Pending pending_;
  json::Array sounds_;
  bool queried_ = false;
  std::string last_reaction_;
};

}  // namespace

std::unique_ptr<run::Player> make_player(const Asset& asset, std::string_view rig) {
  return std::make_unique<RigPlayer>(asset, rig);
}

}  // namespace rigproof::formats::dragonbones_format
