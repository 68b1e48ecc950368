#include <algorithm>
#include <array>

#include "explore/tree.h"
#include "scenarios/donor.h"
#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

/// The displays that a rig's default skin has for one slot.
struct Wardrobe {
  std::string slot;
  std::span<const json::Value> displays;
};

/// Without paths, which cannot be drawn.
std::vector<Wardrobe> wardrobes_of(const RigSketch& rig) {
  std::vector<Wardrobe> all;
  for (const json::Value& skin : explore::list(rig.armature, "skin").first(rig.slots.empty() ? 0 : 1)) {
    for (const json::Value& slot : explore::list(skin, "slot")) {
      const std::string name = explore::text_at(slot, "name");
      if (name != "track") all.push_back({name, explore::list(slot, "display")});
    }
  }
  return all;
}

class GameStepMaker {
 public:
  GameStepMaker(Dice& dice, const RigSketch& rig, const RigSketch* donor, std::string& playing)
      : dice_(dice), rig_(rig), donor_(donor), playing_(playing) {}

  std::vector<json::Object> steps;

  void offset() {
    for (int left = dice_.integer(1, 3); left > 0; --left) {
      json::Object step{{"offset", any_bone()}};
      for (const char* key : {"x", "y"}) maybe(step, 0.6, key, dice_.number(-60, 60));
      maybe(step, 0.6, "rotation", dice_.number(-3.5, 3.5, 3));
      maybe(step, 0.25, "skew", dice_.number(-1, 1, 3));
      maybe(step, 0.35, "scale", json::Array{dice_.scale(), dice_.scale()});
      maybe(step, 0.5, "mode", dice_.random.pick({"additive", "override", "override", "none"}));
      add_and_wait(std::move(step), 0.4);
    }
  }

  void hide() {
    json::Object step{{"visible", false}};
    step.push_back(dice_.chance(0.5) ? json::Member{"bone", any_bone()} : json::Member{"slot", any_slot()});
    add_and_wait(step, 1);
    step.front().second = true;
    if (dice_.chance(0.4)) steps.push_back(std::move(step));
  }

  void attach() {
    const std::string slot = any_slot();
    add_and_wait({{"attach", "badge.png"}, {"slot", slot}, {"area", dice_.numbers(4, -30, 60)}}, 0.9);
    if (dice_.chance(0.4)) steps.push_back({{"attach", nullptr}, {"slot", slot}});
  }

  void control() {
    const std::string slot = any_slot();
    add_and_wait({{"controller", dice_.chance(0.3) ? "arms" : any_animation()}, {"slot", slot}}, 0.3);
    if (dice_.chance(0.5)) add_and_wait({{"play", playing_ = any_animation()}}, 1);
    if (dice_.chance(0.3)) steps.push_back({{"controller", nullptr}, {"slot", slot}});
  }

  void replace_display() {
    const std::vector<Wardrobe> own = wardrobes_of(rig_);
    for (int left = own.empty() ? 0 : dice_.integer(1, 2); left > 0; --left) {
      const RigSketch& lender = dice_.chance(0.75) ? *donor_ : rig_;
      const std::vector<Wardrobe> theirs = wardrobes_of(lender);
      if (theirs.empty()) continue;
      const Wardrobe& to = dice_.random.pick(own);
      const Wardrobe& from = dice_.random.pick(theirs);
      const json::Value& display = from.displays[dice_.random.index(from.displays.size())];
      json::Object step{{"replace_displays", to.slot}};
      if (display.is_object() && dice_.chance(0.7)) {
        step = {{"replace_display", explore::text_at(display, "name")}, {"slot", to.slot}};
        // A skin or a list may have left the slot on a display that it no longer has.
        if (dice_.chance(0.3) || dice_.wants("display") || dice_.wants("nested-swap"))
          step.push_back({"index", 0});
      }
      step.push_back({"from", from_of(lender)});
      if (from.slot != to.slot) step.push_back({"from_slot", from.slot});
      add_and_wait(std::move(step), 0.6);
    }
  }

  void borrow_skin() {
    const auto is_own = [&](const Wardrobe& one) {
      return std::ranges::count(rig_.slots, one.slot, &SlotSketch::name) > 0;
    };
    const RigSketch& lender = std::ranges::any_of(wardrobes_of(*donor_), is_own) ? *donor_ : rig_;
    json::Object step{{"skin", dice_.uses("skin", 0.5) ? second_skin : "default"}, {"from", from_of(lender)}};
    maybe(step, 0.35, "exclude", json::Array{any_slot()});
    // Displays can be replaced only in a slot that has some.
    if (!dice_.wants("replaced-display")) maybe(step, 0.3, "override", true);
    add_and_wait(std::move(step), 0.6);
    if (dice_.chance(0.3)) steps.push_back({{"skin", "default"}});
  }

  void borrow_rig() {
    steps.push_back({{"nest", donor_->name}, {"slot", any_slot()}, {"from", from_of(*donor_)}});
  }

  void borrow_animations() {
    json::Object step{{"animations", from_of(*donor_)}};
    maybe(step, 0.3, "override", false);
    add_and_wait(std::move(step), 0.3);
    steps.push_back({{dice_.uses("fade", 0.5) ? "fade" : "play", playing_ = any_animation()}});
  }

  void disown() {
    if (!keeps_guest(dice_, rig_)) return;
    add_and_wait({{"inherit_animation", false}, {"in", json::Array{host_slot}}}, 0.3);
    if (dice_.uses("speed")) steps.push_back({{"speed", dice_.number(0.2, 3)}});
    steps.push_back({{"play", playing_ = any_animation()}});
  }

  void play_interval() {
    json::Object step{{"interval", playing_ = any_animation()}, {"length", seconds(0.4)}};
    maybe(step, 0.8, "start", seconds(0.4));
    maybe(step, 0.7, "times", dice_.integer(0, 3));
    step.push_back({"duration", dice_.uses("fade") ? seconds(0.2) : 0});
    steps.push_back(std::move(step));
  }

  void change_mask() {
    if (dice_.chance(0.4)) add_and_wait({{"fade", playing_ = any_animation()}, {"layer", 1}}, 0.5);
    for (int left = dice_.integer(1, 3); left > 0; --left) {
      json::Object step{{dice_.chance(0.55) ? "mask_add" : "mask_remove", any_bone()}};
      maybe(step, 0.3, "children", false);
      add_and_wait(dice_.chance(0.1) ? json::Object{{"mask_clear", true}} : std::move(step), 0.6);
    }
  }

  void change_state() {
    for (int left = dice_.integer(1, 2); left > 0; --left) {
      const int kind = dice_.integer(0, 5);
      json::Object step = kind == 0   ? json::Object{{"passes", dice_.integer(0, 3)}}
                          : kind == 1 ? json::Object{{"fade_when_done", dice_.number(0, 0.2)}}
                          : kind == 2 ? json::Object{{"reset", true}}
                          : kind == 3 ? json::Object{{"play_default", true}}
                                      : go_to();
      if (kind < 2 && dice_.chance(0.5)) {
        step.push_back({"animation", playing_});
        maybe(step, 0.5, "layer", dice_.integer(0, 1));
      }
      add_and_wait(std::move(step), 0.7);
    }
  }

  void cache_frames() {
    add_and_wait({{"cache_frame_rate", dice_.random.pick({6, 10, 24, 30})}}, 0.3);
    steps.push_back({{"play", playing_}, {"times", 0}});
    steps.resize(steps.size() + 3);
  }

  void ask() {
    steps.push_back({{"ask_state", dice_.chance(0.5) ? json::Value(playing_) : json::Value()}});
    if (dice_.chance(0.4)) steps.push_back({{"ask_rig", true}});
    if (!rig_.slots.empty() && dice_.chance(0.6)) steps.push_back({{"ask_slot", any_slot()}});
    if (!dice_.wants("hit-test")) return;
    const int numbers = dice_.random.pick({2, 4});
    steps.push_back({{"hit_slot", any_slot()}, {"at", dice_.numbers(numbers, -70 * numbers, 70 * numbers)}});
  }

 private:
  const std::string& any_animation() { return dice_.random.pick(rig_.animations); }
  const std::string& any_bone() { return dice_.random.pick(rig_.bones).name; }
  const std::string& any_slot() { return dice_.random.pick(rig_.slots).name; }
  double seconds(double most) { return dice_.seconds(most, rig_.frame_rate); }

  void maybe(json::Object& step, double probability, const char* key, json::Value value) {
    if (dice_.chance(probability)) step.push_back({key, std::move(value)});
  }

  void add_and_wait(json::Object step, double probability) {
    steps.push_back(std::move(step));
    if (dice_.chance(probability)) steps.emplace_back();
  }

  [[nodiscard]] json::Value from_of(const RigSketch& lender) const {
    const bool is_own = &lender == &rig_;
    return to_json(scenarios::Donor{
        is_own ? case_file : donor_file, {{is_own ? case_atlas_file : donor_atlas_file}}, lender.name});
  }

  json::Object go_to() {
    json::Object step{{"goto", playing_ = any_animation()}};
    const int unit = dice_.recipe().boundaries ? dice_.integer(0, 2) : 0;
    step.push_back(unit == 0   ? json::Member{"time", seconds(0.7)}
                   : unit == 1 ? json::Member{"frame", dice_.integer(0, 12)}
                               : json::Member{"progress", dice_.number(0, 1.2, 1)});
    maybe(step, 0.4, "hold", true);
    return step;
  }

  Dice& dice_;
  const RigSketch& rig_;
  const RigSketch* donor_;
  std::string& playing_;
};

constexpr std::array<std::pair<std::string_view, void (GameStepMaker::*)()>, 14> game_calls{{
    {"bone-offset", &GameStepMaker::offset},
    {"visibility", &GameStepMaker::hide},
    {"own-attachment", &GameStepMaker::attach},
    {"display-controller", &GameStepMaker::control},
    {"replaced-display", &GameStepMaker::replace_display},
    {"borrowed-skin", &GameStepMaker::borrow_skin},
    {"borrowed-rig", &GameStepMaker::borrow_rig},
    {"borrowed-animation", &GameStepMaker::borrow_animations},
    {"inherit-animation", &GameStepMaker::disown},
    {"interval", &GameStepMaker::play_interval},
    {"mask-change", &GameStepMaker::change_mask},
    {"state-change", &GameStepMaker::change_state},
    {"frame-cache", &GameStepMaker::cache_frames},
    {"query", &GameStepMaker::ask},
}};

}  // namespace

std::vector<std::string_view> game_features() {
  std::vector<std::string_view> features(game_calls.size());
  std::ranges::transform(game_calls, features.begin(), [](const auto& call) { return call.first; });
  return features;
}

bool keeps_guest(const Dice& dice, const RigSketch& rig) {
  constexpr std::array changes{"nested-swap",      "skin",          "own-attachment",
                               "replaced-display", "borrowed-skin", "borrowed-rig"};
  return !rig.guests.empty() &&
         std::ranges::none_of(changes, [&](const char* feature) { return dice.wants(feature); });
}

std::vector<json::Object> game_steps(Dice& dice, std::string_view feature, const RigSketch& rig,
                                     const RigSketch* donor, std::string& playing) {
  GameStepMaker maker(dice, rig, donor, playing);
  for (const auto& [name, call] : game_calls) {
    if (name == feature) (maker.*call)();
  }
  return std::move(maker.steps);
}

}  // namespace rigproof::formats::dragonbones_kit_parts
