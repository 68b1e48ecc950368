#include "trace/frame.h"

#include <cstring>

#include "trace/same_text.h"

namespace rigproof::trace {
namespace {

template <class Number>
bool same_bits(const std::vector<Number>& kept, std::span<const Number> given) {
  return kept.size() == given.size() &&
         (given.empty() || std::memcmp(kept.data(), given.data(), given.size_bytes()) == 0);
}

}  // namespace

void SlotMaker::assign(std::vector<Slot>& slots, DrawList items) {
  slots.resize(items.size());
  layouts_.resize(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    const DrawItem& item = items[i];
    Layout& layout = layouts_[i];
    if (!same_bits(layout.uvs.list(), item.uvs))
      layout.uvs = std::vector<double>(item.uvs.begin(), item.uvs.end());
    if (!same_bits(layout.given_indices, item.indices)) {
      layout.given_indices.assign(item.indices.begin(), item.indices.end());
      layout.indices = std::vector<double>(item.indices.begin(), item.indices.end());
    }
    Slot& slot = slots[i];
    update_text(slot.name, item.name);
    slot.color = item.color;
    slot.vertices.assign(item.vertices.begin(), item.vertices.end());
    update_text(slot.texture, item.texture);
    slot.uvs = layout.uvs;
    slot.indices = layout.indices;
    update_text(slot.blend, name_of(item.blend));
    slot.color_offset = item.color_offset;
    slot.details.clear();
  }
}

json::Value to_json(const Matrix& matrix) {
  return json::Array{matrix.a, matrix.b, matrix.c, matrix.d, matrix.x, matrix.y};
}

}  // namespace rigproof::trace
