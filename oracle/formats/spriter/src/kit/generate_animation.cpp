#include <algorithm>
#include <array>
#include <set>

#include "kit/parts.h"

namespace rigproof::formats::spriter_parts {
namespace {

/// A timeline, with what the mainline says of it.
struct Track {
  std::string type;
  std::vector<int> times;
  /// Positions among the tracks, or -1: before and after the animation's turning point.
  std::array<int, 2> parents{-1, -1};
  int hidden_from = INT32_MAX;
};

class AnimationMaker {
 public:
  AnimationMaker(explore::Random& random, const explore::Recipe& recipe) : random_(random), recipe_(recipe) {
    length_ = random_.chance(0.5) ? random_.pick({125, 250, 500}) : random_.integer(100, 600);
    turning_point_ = random_.integer(1, length_ / 2);
    const bool needs_loop = recipe_.has("loop") || recipe_.has("loop-tween");
    loops_ = recipe_.has("finish") ? needs_loop : needs_loop || random_.chance(0.5);
    for (const char* curve : {"instant", "quadratic", "cubic", "quartic", "quintic", "bezier"}) {
      if (recipe_.has(curve)) curves_.emplace_back(curve);
    }
  }

  json::Value make(int id) {
    json::Value animation =
        json::Object{{"id", id}, {"name", id == 0 ? "first" : "second"}, {"length", length_}};
    if (!loops_) animation["looping"] = "false";
    for (int left = random_.integer(2, 4); left > 0; --left) add_track("bone");
    for (int left = random_.integer(2, 3); left > 0; --left) add_track("sprite");
    if (recipe_.has("box")) add_track("box");
    if (recipe_.has("point")) add_track("point");
    animation["mainline"] = json::Object{{"key", mainline_keys()}};
    json::Array timelines;
    for (const Track& track : tracks_) timelines.push_back(timeline_of(track, timelines.size()));
    animation["timeline"] = std::move(timelines);
    add_lines(animation);
    return animation;
  }

 private:
  /// Mostly, where the recipe asks for the feature.
  bool uses(std::string_view feature) { return recipe_.has(feature) && random_.chance(0.7); }

  void add_track(const std::string& type) {
    const bool is_bone = type == "bone";
    const int start = !is_bone && uses("late-timeline") ? random_.integer(1, length_ / 2) : 0;
    std::set<int> times{start, random_.integer(start + 1, length_ - 1)};
    if (random_.chance(0.4)) times.insert(random_.integer(start + 1, length_ - 1));
    const bool ends_on_key = !loops_ || (recipe_.boundaries && random_.chance(0.2));
    if (ends_on_key) times.insert(length_);
    // A last key just before the end keeps the tween back to the first out of most frames.
    if (!ends_on_key && !recipe_.has("loop-tween")) times.insert(length_ - 1);
    Track track{type, {times.begin(), times.end()}};
    if (uses("shared-key-time")) track.times.insert(track.times.begin() + 1, int{track.times[1]});
    track.parents[0] = bones_ == 0 || random_.chance(0.15) ? -1 : random_.integer(0, bones_ - 1);
    track.parents[1] = uses("reparenting") ? random_.integer(-1, bones_ - 1) : track.parents[0];
    if (!is_bone && recipe_.has("z-order") && random_.chance(0.2)) track.hidden_from = turning_point_;
    tracks_.push_back(std::move(track));
    bones_ += is_bone ? 1 : 0;
  }

  json::Array mainline_keys() {
    std::set<int> times;
    for (const Track& track : tracks_) times.insert(track.times.begin(), track.times.end());
    if (recipe_.has("reparenting") || recipe_.has("z-order")) times.insert(turning_point_);
    std::vector<int> order;
    for (int i = bones_; i < static_cast<int>(tracks_.size()); ++i) order.push_back(i);
    json::Array keys;
    for (const int time : times) {
      if (time > 0 && uses("z-order")) random_.shuffle(order);
      json::Array bones;
      for (int bone = 0; bone < bones_; ++bone) bones.push_back(ref_to(bone, bones.size(), time));
      json::Array objects;
      for (const int object : order) {
        if (time < tracks_[object].times.front() || time >= tracks_[object].hidden_from) continue;
        objects.push_back(ref_to(object, objects.size(), time));
        objects.back()["z_index"] = objects.size() - 1;
      }
      json::Value key = key_at(keys.size(), time);
      key["bone_ref"] = std::move(bones);
      key["object_ref"] = std::move(objects);
      keys.push_back(std::move(key));
    }
    return keys;
  }

  [[nodiscard]] json::Value ref_to(int timeline, std::size_t id, int time) const {
    const Track& track = tracks_[timeline];
    const auto key = std::upper_bound(track.times.begin(), track.times.end(), time) - track.times.begin() - 1;
    json::Value ref = json::Object{{"id", id}, {"timeline", timeline}, {"key", key}};
    if (const int parent = track.parents[time >= turning_point_ ? 1 : 0]; parent >= 0) ref["parent"] = parent;
    return ref;
  }

  static json::Value key_at(std::size_t id, int time) {
    return time == 0 ? json::Object{{"id", id}} : json::Object{{"id", id}, {"time", time}};
  }

  json::Value timeline_of(const Track& track, std::size_t id) {
    json::Value timeline = json::Object{{"id", id}, {"name", track.type + std::to_string(id)}};
    if (track.type != "sprite") timeline["object_type"] = track.type;
    if (track.type == "box") timeline["obj"] = 0;
    const Look look{random_.integer(0, generated_images - 1),
                    uses("negative-scale") ? random_.integer(1, 3) : 0,
                    {random_.number(0, 1), random_.number(0, 1)},
                    uses("key-pivot") || track.type == "box"};
    // Without `spin` every angle rises, so no direction has to be read.
    double angle = random_.number(0, 90);
    json::Array keys;
    for (const int time : track.times) {
      json::Value key = key_at(keys.size(), time);
      angle = recipe_.has("spin") ? random_.number(0, 359.99)
                                  : explore::rounded(angle + random_.number(0, 60), 2);
      if (recipe_.has("spin")) key["spin"] = random_.integer(-1, 1);
      add_curve(key);
      key[track.type == "bone" ? "bone" : "object"] = body_of(track.type, look, angle);
      keys.push_back(std::move(key));
    }
    if (loops_ && !recipe_.has("spin")) close_the_loop(keys, track.type == "bone" ? "bone" : "object");
    timeline["key"] = std::move(keys);
    return timeline;
  }

  /// Gives every key the first one's angle, since a loop cannot keep turning one way without `spin`.
  static void close_the_loop(json::Array& keys, std::string_view body) {
    const double angle = explore::number_at(keys.front().at(body), "angle");
    for (json::Value& key : keys) key[body]["angle"] = angle;
  }

  /// What the keys of one timeline share.
  struct Look {
    int file;
    /// Bit 0 mirrors x, and bit 1 y.
    int mirrored;
    Point pivot;
    bool has_own_pivot;
  };

  json::Value body_of(const std::string& type, const Look& look, double angle) {
    json::Value body =
        json::Object{{"x", random_.number(-80, 80)}, {"y", random_.number(-80, 80)}, {"angle", angle}};
    if (type == "point") return body;
    for (const int axis : {0, 1}) {
      const double size = type != "bone" || uses("parent-scale") ? random_.number(0.3, 2) : 1;
      const double scale = (look.mirrored >> axis & 1) != 0 ? -size : size;
      if (scale != 1) body[axis == 0 ? "scale_x" : "scale_y"] = scale;
    }
    if (uses("alpha")) body["a"] = random_.number(0, 1);
    if (type == "bone") return body;
    if (type == "sprite") {
      body["folder"] = 0;
      body["file"] = uses("image-swap") ? random_.integer(0, generated_images - 1) : look.file;
    }
    const bool moves_pivot = uses("pivot-tween");
    if (!moves_pivot && !look.has_own_pivot) return body;
    body["pivot_x"] = moves_pivot ? random_.number(-0.5, 1.5) : look.pivot.x;
    body["pivot_y"] = moves_pivot ? random_.number(-0.5, 1.5) : look.pivot.y;
    return body;
  }

  void add_curve(json::Value& key) {
    if (curves_.empty() || random_.chance(0.25)) return;
    const std::string& curve = random_.pick(curves_);
    key["curve_type"] = curve;
    const int controls = curve == "instant"     ? 0
                         : curve == "quadratic" ? 1
                         : curve == "cubic"     ? 2
                         : curve == "quartic"   ? 3
                                                : 4;
    for (int i = 1; i <= controls; ++i) {
      const bool is_time = curve == "bezier" && i % 2 == 1;
      key[std::string{'c', static_cast<char>('0' + i)}] =
          is_time ? random_.number(0, 1) : random_.number(-0.3, 1.3);
    }
  }

  /// `fill` adds what is particular to each key.
  template <class Fill>
  json::Value line_of(json::Value line, Fill fill) {
    std::set<int> times{random_.integer(1, length_ / 2), random_.integer(length_ / 2, length_ - 1)};
    if (random_.chance(0.4)) times.insert(0);
    if (recipe_.boundaries && random_.chance(0.2)) times.insert(length_);
    json::Array keys;
    for (const int time : times) fill(keys.emplace_back(key_at(keys.size(), time)));
    line["key"] = std::move(keys);
    return line;
  }

  void add_lines(json::Value& animation) {
    if (recipe_.has("event")) {
      const auto plain = [](json::Value&) {};
      animation["eventline"] = json::Array{line_of(json::Object{{"id", 0}, {"name", "step"}}, plain),
                                           line_of(json::Object{{"id", 1}, {"name", "hit"}}, plain)};
    }
    if (recipe_.has("sound")) {
      animation["soundline"].push_back(
          line_of(json::Object{{"id", 0}, {"name", "beep"}}, [&](json::Value& key) {
            key["object"] =
                json::Object{{"folder", 0}, {"file", generated_images}, {"volume", random_.number(0, 1)}};
          }));
    }
    json::Value meta;
    if (recipe_.has("variable")) {
      const int variable = random_.integer(0, 2);
      meta["valline"].push_back(line_of(json::Object{{"id", 0}, {"def", variable}}, [&](json::Value& key) {
        key["val"] = variable == 2 ? json::Value(random_.pick({"calm", "angry", ""}))
                                   : random_.number(-9, 9, 2 - 2 * variable);
      }));
    }
    if (recipe_.has("tag")) {
      meta["tagline"] = line_of(json::Object{}, [&](json::Value& key) {
        json::Array tags;
        for (const int tag : {0, 1}) {
          if (random_.chance(0.6)) tags.emplace_back(json::Object{{"id", tags.size()}, {"t", tag}});
        }
        key["tag"] = std::move(tags);
      });
    }
    if (!meta.is_null()) animation["meta"] = std::move(meta);
  }

  explore::Random& random_;
  const explore::Recipe& recipe_;
  int length_ = 0;
  /// When parents and presence change.
  int turning_point_ = 0;
  bool loops_ = true;
  std::vector<std::string> curves_;
  /// The bones come first.
  std::vector<Track> tracks_;
  int bones_ = 0;
};

}  // namespace

json::Value generate_animation(explore::Random& random, const explore::Recipe& recipe, int id) {
  return AnimationMaker(random, recipe).make(id);
}

}  // namespace rigproof::formats::spriter_parts
