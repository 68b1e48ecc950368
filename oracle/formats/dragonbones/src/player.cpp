#include <fmt/core.h>

#include <algorithm>
#include <array>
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

json::Array to_trace(std::span<const Box> boxes) {
  constexpr std::array<std::string_view, 3> shapes{"rectangle", "ellipse", "polygon"};
  json::Array list;
  for (const Box& box : boxes) {
    list.emplace_back(json::Object{{"name", box.name},
                                   {"shape", shapes.at(static_cast<std::size_t>(box.shape))},
                                   {"vertices", box.vertices}});
  }
  return list;
}

class RigPlayer final : public run::InstancePlayer {
 public:
  RigPlayer(Stage stage, std::string_view rig)
      : InstancePlayer(Asset(db::bind_asset(stage.asset(stage.shelf.files()))), rig),
        stage_(std::move(stage)) {
    inspector = db::inspection::make_inspector(*instance.as<db::Rig>());
  }

  void apply(const scenarios::Step& step) override { apply_step(*instance.as<db::Rig>(), step, stage_); }

  void note_coverage(run::Coverage& coverage) const override {
    inspector->note_coverage(coverage);
    if (!last_reaction_.empty()) coverage.features.insert("listener");
    coverage.features.insert(asked_.begin(), asked_.end());
  }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    diff::Inspection found = inspector->inspect(subject);
    if (subject.kind == "hits" && subject.entry && *subject.entry < asked_.size() &&
        asked_[*subject.entry] == "query")
      found.influences = {{"query", "a question before this frame"}};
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
                                     {"ints", event.ints},
                                     {"floats", event.floats},
                                     {"strings", event.strings}}};
  }

  void react(const Event& event) override {
    std::erase_if(stage_.reactions, [&](Reaction& reaction) {
      db::Rig& rig = reaction.nested ? *reaction.nested : *instance.as<db::Rig>();
      if (rig.id() != db::RigId{event.source} || reaction.type != trace_word(event.type) ||
          (reaction.name && *reaction.name != event.name))
        return false;
      // As in the reference, nothing starts if the rig has since given the animation up.
      if (std::ranges::count(rig.animations(), reaction.animation, &db::AnimationInfo::name) == 0)
        return true;
      rig.fade_in(reaction.animation, reaction.fade);
      last_reaction_ = fmt::format("a listener started \"{}\" at a {}", reaction.animation, reaction.type);
      return true;
    });
  }

  void complete_frame(trace::Frame& frame) override {
    asked_ = std::exchange(stage_.asked, {});
    frame.groups["sounds"] = std::exchange(sounds_, {});
    frame.groups["boxes"] = to_trace(instance.boxes());
    frame.groups["hits"] = std::exchange(stage_.hits, {});
  }

  Stage stage_;
  json::Array sounds_;
  std::vector<std::string_view> asked_;
  std::string last_reaction_;
};

/// Adds the step `load`, which starts again with a new rig.
class ReloadingPlayer final : public run::Player {
 public:
  ReloadingPlayer(const Shelf& shelf, std::string rig, diff::Switches flipped)
      : shelf_(shelf), rig_(std::move(rig)), reading_{std::move(flipped)} {
    load();
  }

  void apply(const scenarios::Step& step) override {
    if (step.verb != "load") return player_->apply(step);
    reading_.scale = step.argument().get<double>();
    reading_.atlas_scale = step.number_or("atlas_scale", 1);
    load();
  }
  void advance(double seconds, trace::Frame& frame) override { player_->advance(seconds, frame); }
  Instance& untraced_instance() override { return player_->untraced_instance(); }

  void note_coverage(run::Coverage& coverage) const override {
    player_->note_coverage(coverage);
    if (reading_.atlas_scale != 1) coverage.features.insert("load-scale");
  }

  [[nodiscard]] diff::Inspection inspect(const diff::Subject& subject) const override {
    diff::Inspection found = player_->inspect(subject);
    if (reading_.atlas_scale != 1 && reading_.scale == 1 && subject.kind == "slot")
      found.influences.insert(found.influences.begin(),
                              {"load-scale", "the scale that the game gives the atlases"});
    return found;
  }

 private:
  void load() { player_ = std::make_unique<RigPlayer>(Stage{shelf_, reading_}, rig_); }

  const Shelf& shelf_;
  std::string rig_;
  Reading reading_;
  std::unique_ptr<RigPlayer> player_;
};

}  // namespace

std::unique_ptr<run::Player> make_player(const Shelf& shelf, const std::string& rig,
                                         const diff::Switches& flipped) {
  return std::make_unique<ReloadingPlayer>(shelf, rig, flipped);
}

}  // namespace rigproof::formats::dragonbones_format
