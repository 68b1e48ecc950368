#include <algorithm>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

class StepMaker {
 public:
  StepMaker(Dice& dice, const RigSketch& rig, const RigSketch* donor)
      : dice_(dice), rig_(rig), donor_(donor) {}

  std::vector<scenarios::Step> make() {
    std::vector<std::string_view> calls;
    for (const std::string_view feature :
         {"fade", "fade", "fade-event", "layer", "weight", "additive", "bone-mask", "speed", "reverse",
          "seek", "stop", "flip", "skin", "display", "nested-swap", "blend-1d", "hit-test", "hit-test",
          "listener"}) {
      if (dice_.wants(feature)) calls.push_back(feature);
    }
    for (const std::string_view feature : game_features()) {
      if (dice_.wants(feature)) calls.push_back(feature);
    }
    for (int more = dice_.integer(0, 2); more > 0; --more)
      calls.push_back(calls.empty() || dice_.chance(0.4) ? "play" : dice_.random.pick(calls));
    dice_.random.shuffle(calls);

    if (dice_.wants("load-scale")) load();
    // An adapter from before `from` and `layer` would overlook them on the steps that it knows. It declines
    // this.
    if (dice_.wants("borrowed-skin") || dice_.wants("borrowed-rig") || dice_.wants("state-change"))
      add({{"visible", true}, {"bone", "root"}});
    if (dice_.chance(0.1)) advance();
    playing_ = dice_.wants("blend-node") ? rig_.animations.front() : any_animation();
    add(with_times({{"play", playing_}}));
    // Long scenarios put several calls between two frames, as games do.
    const double pause = calls.size() > 5 ? 0.55 : 0.85;
    for (const std::string_view feature : calls) {
      if (dice_.chance(pause)) advance();
      call(feature);
    }
    advance();
    advance();
    return std::move(steps_);
  }

 private:
  const std::string& any_animation() { return dice_.random.pick(rig_.animations); }
  void add(json::Object fields) { steps_.push_back(scenarios::Step::of(std::move(fields))); }

  double seconds(double most) { return dice_.seconds(most, rig_.frame_rate); }

  /// Only a power of two leaves float32 keys as exact as the reference's doubles.
  void load() {
    json::Object step{{"load", dice_.random.pick({0.25, 0.5, 0.5, 2.0})}};
    if (dice_.chance(0.4)) step.push_back({"atlas_scale", dice_.random.pick({0.5, 2.0, 3.0})});
    add(std::move(step));
  }

  void advance() {
    if (dice_.chance(0.04)) return steps_.push_back(scenarios::Step::advance(0));
    const bool is_long = dice_.chance(dice_.wants("loop") ? 0.2 : 0.06);
    const double step = seconds(is_long ? 2 : 0.08);
    steps_.push_back(scenarios::Step::advance(step, dice_.integer(1, is_long ? 2 : 4)));
  }

  json::Object with_times(json::Object step) {
    if (dice_.uses("loop", 0.4)) step.push_back({"times", dice_.integer(0, 3)});
    return step;
  }

  /// Adds a step that acts on one state: the latest, or one by name.
  void add_for_state(json::Object step) {
    if (dice_.chance(0.6)) step.push_back({"animation", dice_.chance(0.8) ? playing_ : any_animation()});
    add(std::move(step));
  }

  /// `option` is the feature that this fade is for. It may use the others too.
  void fade(std::string_view option) {
    const auto uses = [&](std::string_view feature) {
      return feature == option || dice_.uses(feature, 0.25);
    };
    playing_ = any_animation();
    json::Object step = with_times({{"fade", playing_}});
    if (dice_.chance(0.85)) step.push_back({"duration", dice_.chance(0.1) ? 0 : seconds(0.4)});
    if (uses("layer")) {
      step.push_back({"layer", dice_.random.pick({-1, 1, 1, 2})});
      if (dice_.chance(0.3)) step.push_back({"group", "arms"});
      if (dice_.chance(0.3))
        step.push_back({"fade_out_mode", dice_.random.pick({"same_layer", "same_group", "all", "single"})});
    }
    if (uses("weight")) step.push_back({"weight", dice_.chance(0.1) ? 0 : dice_.number(0.05, 1.2)});
    if (uses("additive")) step.push_back({"additive", true});
    if (uses("bone-mask")) add_mask(step);
    const double speed = dice_.number(dice_.wants("reverse") ? -2 : 0.2, 2.5);
    if (uses("speed")) step.push_back({"speed", speed});
    // Backwards from a start, the reference reads past its list of event keys.
    if (uses("seek") && speed > 0) step.push_back({"start", seconds(0.7)});
    if (uses("fade-event") && dice_.chance(0.4)) step.push_back({"auto_fade_out", dice_.number(0, 0.2)});
    if (keeps_guest(dice_, rig_) && dice_.chance(0.25)) {
      step.erase("mask");
      step.push_back({"in", json::Array{host_slot}});
    }
    add(std::move(step));
  }

  void add_mask(json::Object& step) {
    json::Array bones;
    for (const BoneSketch& bone : rig_.bones) {
      if (dice_.chance(0.5)) bones.emplace_back(bone.name);
    }
    if (bones.empty()) bones.emplace_back("root");
    step.push_back({"mask", std::move(bones)});
    if (dice_.chance(0.25)) step.push_back({"display_control", false});
    if (dice_.chance(0.25)) step.push_back({"reset_to_pose", false});
  }

  void stop() {
    add({{"stop", dice_.chance(0.5) ? json::Value(playing_) : json::Value()}});
    if (dice_.chance(0.4)) return;
    advance();
    add({{"resume", playing_}});
  }

  void query() {
    if (dice_.chance(0.4)) return add({{"hit_point", dice_.numbers(2, -130, 130)}});
    add({{"hit_segment", dice_.numbers(4, -350, 350)}});
  }

  void listen() {
    const char* type = dice_.random.pick({"start", "loopComplete", "complete", "fadeInComplete"});
    if (dice_.uses("frame-event", 0.4)) type = "frameEvent";
    if (dice_.uses("fade-event", 0.3)) type = dice_.random.pick({"fadeIn", "fadeOut", "fadeOutComplete"});
    json::Object step = with_times({{"on", type}, {"then", any_animation()}});
    if (dice_.chance(0.6)) step.push_back({"duration", seconds(0.3)});
    add(std::move(step));
    if (dice_.chance(0.5)) add({{"play", playing_}});
  }

  void change_slot(std::string_view feature) {
    if (feature == "nested-swap" && dice_.chance(0.6)) {
      const json::Value guest = dice_.chance(0.2) ? json::Value() : dice_.random.pick(rig_.guests);
      return add(
          {{"nest", guest}, {"slot", dice_.chance(0.7) ? host_slot : dice_.random.pick(rig_.slots).name}});
    }
    const SlotSketch& slot = dice_.random.pick(rig_.slots);
    if (!slot.hosts_rig || dice_.wants("nested-swap"))
      add({{"display", dice_.integer(-1, slot.displays - 1)}, {"slot", slot.name}});
  }

  void call(std::string_view feature) {
    if (std::ranges::count(game_features(), feature) > 0) {
      for (json::Object& step : game_steps(dice_, feature, rig_, donor_, playing_))
        step.empty() ? advance() : add(std::move(step));
      return;
    }
    const bool has_own_step = dice_.chance(0.75);
    if (feature == "play") {
      playing_ = any_animation();
      add(with_times({{"play", playing_}}));
    } else if (feature == "reverse") {
      add({{"speed", dice_.chance(0.5) ? -1 : dice_.number(-2.5, -0.2)}, {"animation", playing_}});
    } else if (feature == "speed" && has_own_step) {
      add_for_state({{"speed", dice_.chance(0.1) ? 0 : dice_.number(0.2, 3)}});
    } else if (feature == "seek" && has_own_step) {
      add_for_state({{"seek", dice_.chance(0.1) ? 0 : seconds(dice_.random.pick({0.4, 0.4, 1.5}))}});
    } else if (feature == "weight" && has_own_step) {
      add_for_state({{"weight", dice_.chance(0.15) ? 0 : dice_.number(0.05, 1)}});
    } else if (feature == "fade-event" && has_own_step && dice_.chance(0.5)) {
      add_for_state({{"fade_out", seconds(0.3)}, {"pause", dice_.chance(0.5)}});
    } else if (feature == "blend-1d") {
      add_for_state({{"parameter", dice_.number(-1.2, 1.2)}});
    } else if (feature == "flip") {
      add({{"flip", dice_.random.pick({"x", "x", "y", "y", "xy", "none"})}});
    } else if (feature == "skin") {
      add({{"skin", std::exchange(has_changed_skin_, true) && dice_.chance(0.7) ? "default" : second_skin}});
    } else if (feature == "hit-test") {
      query();
    } else if (feature == "display" || feature == "nested-swap") {
      change_slot(feature);
    } else if (feature == "stop") {
      stop();
    } else if (feature == "listener") {
      listen();
    } else {
      fade(feature);
    }
  }

  Dice& dice_;
  const RigSketch& rig_;
  const RigSketch* donor_;
  std::vector<scenarios::Step> steps_;
  /// The animation that was started last.
  std::string playing_;
  bool has_changed_skin_ = false;
};

}  // namespace

std::vector<scenarios::Step> make_steps(Dice& dice, const RigSketch& rig, const RigSketch* donor) {
  return StepMaker(dice, rig, donor).make();
}

}  // namespace rigproof::formats::dragonbones_kit_parts
