#include "pixels/port_frame.h"

#include <map>

#include "pixels/scene.h"
#include "scan.h"
#include "trace/groups.h"

namespace rigproof::pixels {
namespace {

/// Positions among an image's details move with its corners.
json::Value moved_details(const json::Value& details, const Matrix& move) {
  if (!details.is_object()) return details;
  json::Value moved = details;
  for (const auto& [key, value] : json::members_of(details)) {
    if (key != "vertices") {
      moved[key] = moved_details(value, move);
      continue;
    }
    json::Array numbers;
    for (const Point vertex : points_of(numbers_in(value)))
      numbers.insert(numbers.end(), {move.apply(vertex).x, move.apply(vertex).y});
    moved[key] = std::move(numbers);
  }
  return moved;
}

json::Value details_for(const trace::Slot& slot, const trace::Slot& model) {
  if (slot.vertices.size() != 8 || model.vertices.size() != 8) return model.details;
  const auto move =
      mapping_of(first_triangle(points_of(model.vertices)), first_triangle(points_of(slot.vertices)));
  return moved_details(model.details, move.value_or(Matrix()));
}

}  // namespace

trace::Frame port_frame(const trace::Frame& expected, const trace::Frame& actual,
                        const trace::Fields& written) {
  const trace::Groups groups(written);
  trace::Frame frame{.slots = actual.slots, .groups = expected.groups};
  for (const std::string& word : groups.others) {
    if (const json::Value* own = json::member(actual.groups, word)) frame.groups[word] = *own;
  }
  std::multimap<std::string_view, const trace::Slot*> models;
  for (const trace::Slot& slot : expected.slots) models.emplace(slot.name, &slot);
  for (trace::Slot& slot : frame.slots) {
    const auto found = models.lower_bound(slot.name);
    if (found == models.end() || found->first != slot.name) continue;
    const trace::Slot& model = *found->second;
    models.erase(found);
    if (!groups.texture) slot.texture = model.texture;
    if (!groups.uvs) slot.uvs = model.uvs;
    if (!groups.indices) slot.indices = model.indices;
    if (!groups.blend) slot.blend = model.blend;
    if (!groups.color_offset) slot.color_offset = model.color_offset;
    if (!groups.slot_details) slot.details = details_for(slot, model);
  }
  return frame;
}

}  // namespace rigproof::pixels
