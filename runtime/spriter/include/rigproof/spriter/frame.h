#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <variant>

#include "rigproof/math.h"

// What an instance shows at one moment. Y points down, and all positions include the instance's placement.
// Whatever is inside a sub-entity is named `host/child`.
namespace rigproof::spriter {

struct Bone {
  std::string_view name;
  Matrix world;
  /// Whether it belongs to a sub-entity.
  bool nested = false;
};

/// More about the item at the same position in the draw list.
struct Sprite {
  /// The image as the project names it, after character maps.
  std::string_view image;
  /// Top-left, top-right, bottom-right and bottom-left of the whole image, before an atlas trimmed it.
  std::array<double, 8> corners{};
};

struct Box {
  std::string_view name;
  /// From the box's own space, whose origin is the pivot.
  Matrix world;
  /// From 0, 0 at the top-left corner to 1, 1 at the bottom-right.
  Point pivot;
  Point size;

  /// False for a box without area.
  [[nodiscard]] bool contains(Point point) const;
};

/// What the editor calls an action point: a place and a direction.
struct ActionPoint {
  std::string_view name;
  Matrix world;
};

using Value = std::variant<double, std::string_view>;

struct Variable {
  /// The object that has it, or empty for the entity itself.
  std::string_view object;
  std::string_view name;
  Value value;
};

struct Tag {
  /// The object that has it, or empty for the entity itself.
  std::string_view object;
  std::string_view name;

  friend bool operator==(const Tag&, const Tag&) = default;
};

enum class EventType : std::uint8_t { event, sound, variable, tag, loop, finish };

/// The enumerator's name, as traces write it.
std::string_view name_of(EventType type);

struct Sound {
  /// After character maps. Empty if a map removes it.
  std::string_view file;
  double volume = 1;
  /// From -1, left, to 1, right.
  double panning = 0;
};

struct Event {
  EventType type = EventType::event;
  /// Of the event, sound line, variable or tag. Empty for `loop` and `finish`.
  std::string_view name;
  /// A variable's value at its key; for a tag, 1 as it comes on and 0 as it goes off.
  Value value;
  Sound sound;
};

}  // namespace rigproof::spriter
