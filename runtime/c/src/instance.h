#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "asset.h"
#include "rigproof/draw_list.h"

namespace rigproof::c_api {

template <class Item>
using List = std::span<const Item* const>;

struct Placing {
  Point position;
  double degrees = 0;
  Point scale{1, 1};
};

/// Each has an arena, so that one answer outlives another question.
enum class Query : std::uint8_t { draw, bones, points, boxes, variables, tags, states, input, playback, hit };

/// A format's instance. Each method is the function of rigproof.h with that name, its arguments checked for
/// NULL; what a format does not override, it lacks. A query's answer goes into the arena that it is given.
class Instance : public std::enable_shared_from_this<Instance> {
 public:
  Instance(const Instance&) = delete;
  Instance& operator=(const Instance&) = delete;
  virtual ~Instance() = default;

  void set_listener(rigproof_listener listener, void* context);
  /// Refuses a listener's call.
  void advance_from_outside(double seconds);
  /// Emptied for a new answer.
  Arena& arena_for(Query query);

  virtual void play(std::string_view animation, std::optional<int> times) = 0;
  virtual void fade(std::string_view animation, const rigproof_play_options& options) = 0;
  virtual void set_speed(Name animation, double factor) = 0;
  virtual void set_weight(Name animation, double weight) = 0;
  virtual void seek(Name animation, double seconds) = 0;
  virtual void set_flip(bool x, bool y) = 0;
  virtual void queue(std::string_view, double, const rigproof_play_options&) { lacks("queue"); }
  virtual void set_paused(Name, bool) { lacks("pause; set a speed of 0"); }
  virtual void stop(Name) { lacks("way to play nothing; pause it"); }
  virtual void fade_out(Name, double, bool) { lacks("fading out"); }
  virtual void set_parameter(Name, double) { lacks("blend nodes"); }
  virtual void set_track_speed(unsigned, double) { lacks("tracks"); }
  virtual void set_track_weight(unsigned, double) { lacks("tracks"); }
  virtual void stop_track(unsigned) { lacks("tracks"); }

  virtual void set_placement(const Placing&) { lacks("placement; transform the vertices"); }
  virtual void set_skin(Name) { lacks("skins"); }
  virtual void set_character_map(Name, bool) { lacks("character maps"); }
  virtual void set_display(std::string_view, int) { lacks("displays to choose from"); }
  virtual void nest(std::string_view, Name) { lacks("nested rigs that a game can reach"); }
  virtual std::shared_ptr<Instance> open_nested(std::string_view) {
    lacks("nested rigs that a game can reach");
  }
  virtual void set_text(std::string_view, Name) { lacks("text"); }
  virtual void set_emitting(std::string_view, bool) { lacks("particles"); }
  virtual void emit_particles(std::string_view, unsigned) { lacks("particles"); }
  virtual void reset_physics() { lacks("physics"); }

  using Input = std::variant<bool, double, std::string>;
  virtual void start_machine(Name) { lacks("state machines"); }
  virtual void set_input(std::string_view, const Input&) { lacks("state machines"); }
  virtual void fire(std::string_view) { lacks("state machines"); }
  virtual void pointer(rigproof_pointer_action, Point) { lacks("state machines"); }
  virtual void clear_overrides() { lacks("scripts"); }

  virtual std::uint64_t play_sound(std::string_view, double) { lacks("mixer"); }
  virtual void stop_sound(std::uint64_t, std::optional<double>) { lacks("mixer"); }
  virtual void fade_sound(std::uint64_t, double, double) { lacks("mixer"); }
  virtual void set_muted(Name, bool) { lacks("mixer"); }
  virtual bool muted(Name) { lacks("mixer"); }

  virtual List<rigproof_draw_item> draw_list(Arena& arena) = 0;
  virtual List<rigproof_bone> bones(Arena& arena) = 0;
  virtual Matrix bone_matrix(std::string_view bone) = 0;
  virtual List<rigproof_box> boxes(Arena& arena) = 0;
  virtual const rigproof_playback* playback(Arena& arena, Name animation) = 0;
  virtual const rigproof_hit* hit_point(Arena& arena, Point point) = 0;
  virtual List<rigproof_bone> points(Arena&) { return {}; }
  virtual List<rigproof_value> variables(Arena&) { return {}; }
  virtual List<rigproof_value> tags(Arena&) { return {}; }
  virtual List<rigproof_value> states(Arena&) { return {}; }
  virtual const rigproof_value* input(Arena&, std::string_view) { lacks("state machines"); }
  virtual const rigproof_playback* track(Arena&, unsigned) { lacks("tracks"); }
  virtual const rigproof_hit* hit_segment(Arena&, Point, Point) { lacks("test of a segment"); }
  virtual bool hit_slot(std::string_view, Point) { lacks("pointer listeners"); }
  virtual std::uint64_t id() { return 0; }

 protected:
  explicit Instance(std::shared_ptr<const Asset> asset) : asset_(std::move(asset)) {}

  virtual void advance(double seconds) = 0;
  /// From now on, call `tell`. Until a game listens, it pays nothing for events.
  virtual void subscribe() = 0;

  /// Hands the listener the event that `describe(arena, event)` fills in.
  template <class Describe>
  void tell(Describe describe) {
    if (listener_ == nullptr) return;
    event_arena_.clear();
    rigproof_event event{.name = "", .animation = "", .rig = "", .bone = "", .slot = ""};
    describe(event_arena_, event);
    deliver(event);
  }

  /// What all formats' items share. `more(item, index)` adds the rest.
  template <class More>
  List<rigproof_draw_item> list_items(Arena& arena, DrawList items, More more) const;

  [[noreturn]] void lacks(std::string_view what) const;
  /// Refuses the options of rigproof_play_options that only DragonBones has.
  void refuse_mixing_options(const rigproof_play_options& options) const;
  /// Throws unless the rig has that animation.
  static void require_animation(const rigproof_rig_info& rig, std::string_view animation);

  [[nodiscard]] const std::shared_ptr<const Asset>& asset() const { return asset_; }
  /// Of the rig with that name, or of the first.
  [[nodiscard]] const rigproof_rig_info& rig_info(Name name) const;

 private:
  void deliver(const rigproof_event& event);
  rigproof_draw_item describe_item(Arena& arena, const DrawItem& item, std::int32_t texture) const;

  std::shared_ptr<const Asset> asset_;
  std::array<Arena, static_cast<std::size_t>(Query::hit) + 1> arenas_;
  Arena event_arena_;
  rigproof_listener listener_ = nullptr;
  void* context_ = nullptr;
  bool subscribed_ = false;
  bool in_listener_ = false;
};

template <class Range, class Convert>
auto list_of(Arena& arena, const Range& range, Convert convert) {
  std::size_t count = 0;
  const auto* items = arena.list(range, count, convert);
  return std::span(items, count);
}

template <class More>
List<rigproof_draw_item> Instance::list_items(Arena& arena, DrawList items, More more) const {
  // Neighbours mostly share a texture, which saves looking it up.
  std::string_view texture;
  std::int32_t texture_index = -1;
  std::size_t index = 0;
  return list_of(arena, items, [&](const DrawItem& item) {
    if (item.texture != texture) texture_index = asset_->find_texture(texture = item.texture);
    rigproof_draw_item described = describe_item(arena, item, texture_index);
    more(described, index++);
    return described;
  });
}

inline std::optional<int> times_of(std::int32_t times) {
  return times == -1 ? std::nullopt : std::optional<int>(not_negative(times, "times"));
}

inline rigproof_bone describe_bone(const char* name, const Matrix& m, bool nested = false) {
  return {name, {m.a, m.b, m.c, m.d, m.x, m.y}, nested};
}

/// `value` is a variant of some of bool, double and a string.
template <class Variant>
rigproof_value describe_value(Arena& arena, std::string_view name, const Variant& value) {
  rigproof_value described{.owner = "", .name = arena.text(name), .text = ""};
  std::visit(
      [&]<class Held>(const Held& held) {
        if constexpr (std::is_arithmetic_v<Held>) {
          described.type = std::is_same_v<Held, bool> ? RIGPROOF_FLAG : RIGPROOF_NUMBER;
          described.number = held;
        } else {
          described.type = RIGPROOF_TEXT;
          described.text = arena.text(held);
        }
      },
      value);
  return described;
}

inline rigproof_value describe_flag(Arena& arena, std::string_view name, bool flag) {
  return describe_value(arena, name, std::variant<bool>(flag));
}

/// At full volume and speed, with nothing else known.
inline rigproof_sound* new_sound(Arena& arena) {
  return arena.keep(rigproof_sound{.file = "", .bus = "", .cause = "", .volume = 1, .rate = 1});
}

}  // namespace rigproof::c_api
