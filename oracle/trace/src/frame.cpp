#include "trace/frame.h"

namespace rigproof::trace {

void assign_slot(Slot& slot, const DrawItem& item) {
  slot.name = item.name;
  slot.color = item.color;
  slot.vertices.assign(item.vertices.begin(), item.vertices.end());
  slot.texture = item.texture;
  slot.uvs.assign(item.uvs.begin(), item.uvs.end());
  slot.indices.assign(item.indices.begin(), item.indices.end());
  slot.blend = name_of(item.blend);
  slot.color_offset = item.color_offset;
  slot.details = {};
}

void assign_slots(std::vector<Slot>& slots, DrawList items) {
  slots.resize(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) assign_slot(slots[i], items[i]);
}

json::Value to_json(const Matrix& matrix) {
  return json::Array{matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y};
}

}  // namespace rigproof::trace
