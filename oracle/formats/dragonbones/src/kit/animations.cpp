#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "sketch.h"

namespace rigproof::formats::dragonbones_kit_parts {
namespace {

/// The numbered timelines of format 5.6.
enum class Typed {
  slot_z_index = 23,
  slot_alpha = 24,
  progress = 40,
  weight = 41,
  parameter = 42,
  surface = 50,
  bone_alpha = 60
};

class AnimationMaker {
 public:
  AnimationMaker(Dice& dice, const RigSketch& rig, std::size_t index)
      : dice_(dice), rig_(rig), index_(index), duration_(dice.chance(0.04) ? 0 : dice.integer(1, 14)) {}

  json::Value make() {
    json::Value animation = json::Object{{"name", rig_.animations[index_]}, {"duration", duration_}};
    if (dice_.uses("loop", 0.8)) animation["playTimes"] = dice_.random.pick({0, 0, 2, 3});
    if (dice_.uses("fade", 0.5)) animation["fadeInTime"] = dice_.number(0, 0.4);
    if (dice_.uses("animation-scale", 0.7)) animation["scale"] = dice_.number(0.4, 2.5);
    if (dice_.wants("frame-event") || dice_.wants("sound") || dice_.wants("action"))
      animation["frame"] = keys(Keys::held, [&](json::Value& key) { add_cues(key); });
    if (dice_.uses("z-order", 0.8)) animation["zOrder"] = json::Object{{"frame", order_keys()}};
    for (const BoneSketch& bone : rig_.bones) bone.surface_numbers > 0 ? bend(bone) : move(bone);
    for (const SlotSketch& slot : rig_.slots) dress(slot);
    for (const MeshSketch& mesh : rig_.meshes) deform(mesh);
    for (const std::string& ik : rig_.iks) constrain(ik);
    if (index_ + 1 < rig_.animations.size() && dice_.uses("blend-node", index_ == 0 ? 0.9 : 0.3))
      blend(animation);
    for (auto& [key, timelines] : lists_) animation[key] = std::move(timelines);
    return animation;
  }

 private:
  json::Array keys(Keys kind, const KeyFiller& fill) { return make_keys(dice_, duration_, kind, fill); }

  /// Files a timeline under `list`, unless it has only its name.
  void add(const char* list, json::Value timeline) {
    if (json::members_of(timeline).size() == 1) return;
    if (dice_.uses("timeline-scale", 0.5)) timeline["scale"] = dice_.number(0.3, 2);
    if (dice_.uses("timeline-offset", 0.5)) timeline["offset"] = dice_.number(0, 1);
    lists_[list].push_back(std::move(timeline));
  }

  json::Value typed(Typed type, const std::string& name, const KeyFiller& fill) {
    const Keys kind = type == Typed::progress ? Keys::within_end : Keys::tweened;
    return json::Object{{"name", name}, {"type", static_cast<int>(type)}, {"frame", keys(kind, fill)}};
  }

  KeyFiller shares() {
    return [this](json::Value& key) {
      key["value"] = dice_.chance(0.3) ? dice_.integer(0, 1) : dice_.number(0, 1);
    };
  }

  /// A run of offsets that stays within `numbers` coordinates.
  KeyFiller offsets(const char* member, int numbers) {
    return [this, member, numbers](json::Value& key) {
      if (dice_.chance(0.15)) return;
      const int first = dice_.chance(0.5) ? 0 : dice_.integer(1, numbers - 1);
      if (first > 0) key["offset"] = first;
      key[member] = dice_.numbers(dice_.integer(1, std::min(numbers - first, 8)), -20, 20);
    };
  }

  json::Value make_event(const char* prefix) {
    json::Value event = json::Object{{"name", fmt::format("{}{}", prefix, dice_.integer(1, 3))}};
    if (dice_.chance(0.3)) event["bone"] = dice_.random.pick(rig_.bones).name;
    if (!rig_.slots.empty() && dice_.chance(0.2)) event["slot"] = dice_.random.pick(rig_.slots).name;
    if (dice_.uses("user-data")) event["ints"] = dice_.numbers(dice_.integer(1, 2), -9, 99, 0);
    if (dice_.uses("user-data")) event["floats"] = dice_.numbers(1, -9, 9);
    if (dice_.uses("user-data")) event["strings"] = json::Array{"left"};
    return event;
  }

  void add_cues(json::Value& key) {
    if (dice_.uses("frame-event", 0.7)) {
      json::Array events{make_event("step")};
      if (dice_.chance(0.25)) events.push_back(make_event("hit"));
      dice_.chance(0.2) ? (key["event"] = "mark") : key["events"] = std::move(events);
    }
    if (dice_.uses("sound")) key["sound"] = fmt::format("thud{}", dice_.integer(1, 2));
    if (!dice_.uses("action", 0.35)) return;
    json::Value action = json::Object{{"gotoAndPlay", dice_.random.pick(rig_.animations)}};
    if (!rig_.guests.empty() && dice_.chance(0.7)) {
      dice_.chance(0.8) ? (action["slot"] = host_slot) : action["bone"] = dice_.random.pick(rig_.bones).name;
    }
    key["actions"] = json::Array{std::move(action)};
  }

  /// Pairs of a slot and how far it moves. No two move to one place.
  json::Array order_keys() {
    return keys(Keys::held, [&](json::Value& key) {
      std::vector<int> places(rig_.slots.size());
      std::iota(places.begin(), places.end(), 0);
      dice_.random.shuffle(places);
      json::Array moves;
      for (int slot = 0; slot < static_cast<int>(places.size()); ++slot) {
        if (dice_.chance(0.45)) moves.insert(moves.end(), {slot, places[slot] - slot});
      }
      if (!moves.empty()) key["zOrder"] = std::move(moves);
    });
  }

  void add_turns(json::Value& key, const char* member) {
    if (dice_.uses("extra-turns", 0.4)) key[member] = dice_.random.pick({-2, -1, 1, 2});
  }

  void move(const BoneSketch& bone) {
    json::Value timeline = json::Object{{"name", bone.name}};
    if (dice_.uses("alpha", 0.25)) add("timeline", typed(Typed::bone_alpha, bone.name, shares()));
    if (dice_.uses("all-in-one", 0.5)) {
      timeline["frame"] = keys(Keys::tweened, [&](json::Value& key) {
        if (dice_.chance(0.9)) key["transform"] = dice_.transform(40);
        add_turns(key, "tweenRotate");
        if (dice_.uses("frame-event", 0.15)) key["event"] = "touch";
      });
      return add("bone", std::move(timeline));
    }
    const auto animate = [&](const char* feature, const KeyFiller& fill) {
      if (dice_.uses(feature, 0.5)) timeline[std::string(feature) + "Frame"] = keys(Keys::tweened, fill);
    };
    animate("translate", [&](json::Value& key) {
      for (const char* axis : {"x", "y"}) {
        if (dice_.chance(0.85)) key[axis] = dice_.number(-50, 50);
      }
    });
    animate("rotate", [&](json::Value& key) {
      if (dice_.chance(0.9)) key["rotate"] = dice_.angle(dice_.wants("extra-turns") ? 400 : 179);
      if (dice_.uses("skew", 0.4)) key["skew"] = dice_.number(-40, 40);
      add_turns(key, "clockwise");
    });
    animate("scale", [&](json::Value& key) {
      for (const char* axis : {"x", "y"}) {
        if (dice_.chance(0.75)) key[axis] = dice_.scale();
      }
    });
    add("bone", std::move(timeline));
  }

  void bend(const BoneSketch& surface) {
    if (dice_.chance(0.6))
      add("timeline", typed(Typed::surface, surface.name, offsets("value", surface.surface_numbers)));
  }

  void dress(const SlotSketch& slot) {
    json::Value timeline = json::Object{{"name", slot.name}};
    const bool switches = dice_.uses(slot.hosts_rig ? "nested-swap" : "display");
    const bool tints = (dice_.wants("color") || dice_.wants("color-offset")) && dice_.chance(0.6);
    const auto fill_display = [&](json::Value& key, const char* member) {
      if (switches) key[member] = dice_.chance(0.15) ? -1 : dice_.integer(0, slot.displays - 1);
      if (!slot.hosts_rig || !dice_.uses("action", 0.4)) return;
      key["actions"] = json::Array{json::Object{{"gotoAndPlay", dice_.random.pick(rig_.animations)}}};
    };
    if ((switches || tints) && dice_.uses("all-in-one")) {
      timeline["frame"] = keys(Keys::within_end, [&](json::Value& key) {
        fill_display(key, "displayIndex");
        if (tints && dice_.chance(0.8)) key["color"] = dice_.color();
      });
    } else {
      if (switches)
        timeline["displayFrame"] = keys(Keys::held, [&](json::Value& key) { fill_display(key, "value"); });
      if (tints)
        timeline["colorFrame"] =
            keys(Keys::within_end, [&](json::Value& key) { key["value"] = dice_.color(); });
    }
    add("slot", std::move(timeline));
    if (dice_.uses("alpha", 0.3)) add("timeline", typed(Typed::slot_alpha, slot.name, shares()));
    if (!dice_.uses("z-index", 0.3)) return;
    add("timeline", typed(Typed::slot_z_index, slot.name,
                          [&](json::Value& key) { key["value"] = dice_.integer(-3, 3); }));
  }

  void deform(const MeshSketch& mesh) {
    if (!dice_.uses("deform", 0.7)) return;
    json::Value timeline = json::Object{{"name", mesh.name}, {"slot", mesh.slot}};
    if (!mesh.skin.empty()) timeline["skin"] = mesh.skin;
    timeline["frame"] = keys(Keys::tweened, offsets("vertices", mesh.numbers));
    add("ffd", std::move(timeline));
  }

  void constrain(const std::string& ik) {
    if (!dice_.uses("ik-timeline", 0.75)) return;
    add("ik", json::Object{{"name", ik}, {"frame", keys(Keys::tweened, [&](json::Value& key) {
                                            if (dice_.chance(0.7)) key["weight"] = dice_.number(0, 1);
                                            if (dice_.chance(0.5)) key["bendPositive"] = false;
                                          })}});
  }

  /// A node steers only later animations, so that none blends itself.
  void blend(json::Value& animation) {
    const bool is_1d = dice_.uses("blend-1d", 0.85);
    if (is_1d) animation["blendType"] = "1D";
    for (std::size_t child = index_ + 1; child < rig_.animations.size(); ++child) {
      const std::string& name = rig_.animations[child];
      json::Value progress = typed(Typed::progress, name, shares());
      if (is_1d) progress["x"] = dice_.number(-1, 1);
      add("timeline", std::move(progress));
      if (dice_.chance(0.4)) add("timeline", typed(Typed::weight, name, shares()));
      if (!dice_.uses("blend-1d", 0.3)) continue;
      add("timeline",
          typed(Typed::parameter, name, [&](json::Value& key) { key["x"] = dice_.number(-1, 1); }));
    }
  }

  Dice& dice_;
  const RigSketch& rig_;
  std::size_t index_;
  int duration_;
  std::map<std::string_view, json::Array> lists_;
};

}  // namespace

void add_animations(Dice& dice, RigSketch& rig) {
  json::Array animations;
  for (std::size_t i = 0; i < rig.animations.size(); ++i)
    animations.push_back(AnimationMaker(dice, rig, i).make());
  rig.armature["animation"] = std::move(animations);
  if (dice.chance(0.6)) {
    rig.armature["defaultActions"] =
        json::Array{json::Object{{"gotoAndPlay", dice.random.pick(rig.animations)}}};
  }
}

}  // namespace rigproof::formats::dragonbones_kit_parts
