#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/json_value.h"
#include "rigproof/draw_list.h"
#include "rigproof/math.h"
#include "rigproof/support/text.h"
#include "trace/shared_numbers.h"

namespace rigproof::trace {

struct Bone {
  /// Unique within a frame: see `number_repeats`.
  std::string name;
  Matrix world;
};

/// One drawn thing. Each member after `vertices` is a group of its own, under the same word.
struct Slot {
  std::string name;
  Color color;
  std::vector<double> vertices;
  std::string texture;
  SharedNumbers uvs;
  SharedNumbers indices;
  std::string blend;
  Color color_offset{0, 0, 0, 0};
  /// The group `slot_details`: every other key of the slot. Null if there is none.
  json::Value details;
};

struct Event {
  std::string type;
  std::string name;
  /// The group `event_details`: every other key of the event. Null if there is none.
  json::Value details;
};

/// Whole: what an encoding leaves out because it did not change is filled in.
struct Frame {
  std::size_t number = 0;
  std::vector<Bone> bones;
  /// The group `nested_bones`: named `slot/bone`, in the root rig's space.
  std::vector<Bone> nested_bones;
  std::vector<Slot> slots;
  std::vector<Event> events;
  /// Any other group, under its word: `sounds`, `boxes`, `points`, `states` and so on. Within these and the
  /// details, the key `matrix` is judged as a bone is, `vertices`, `x` and `y` as positions, and `color`,
  /// `colors` and `dark` as colours.
  json::Value groups;
};

/// Turns the draw lists of one rig into slots. Uvs and indices that stay the same are shared between frames.
class SlotMaker {
 public:
  /// Makes `slots` show a draw list, without details. It reuses their storage.
  void assign(std::vector<Slot>& slots, DrawList items);

 private:
  struct Layout {
    SharedNumbers uvs;
    SharedNumbers indices;
    std::vector<std::uint32_t> given_indices;
  };

  /// By place in the latest list.
  std::vector<Layout> layouts_;
};

using rigproof::number_repeats;

/// `[a, b, c, d, x, y]`.
json::Value to_json(const Matrix& matrix);

}  // namespace rigproof::trace
