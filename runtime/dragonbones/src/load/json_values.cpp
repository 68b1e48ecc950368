#include "load/json_values.h"

#include <fmt/core.h>

#include <algorithm>

namespace rigproof::dragonbones::load {

float whole(double value) {
  return to_int16(round_half_up(value));
}

void fill_z_order(const Fields& source, std::span<float> order) {
  const std::vector<double> moves = source.numbers("zOrder");
  const auto count = static_cast<double>(order.size());
  std::fill(order.begin(), order.end(), -1.0F);
  std::vector<float> unmoved;
  Index next = 0;
  for (std::size_t i = 0; i + 1 < moves.size(); i += 2) {
    if (moves[i] < next || moves[i] > count * 2 + 16 || moves[i] != std::floor(moves[i])) {
      source.fail("zOrder",
                  fmt::format("expected slots from 0 to {} in rising order, found {}", count - 1, moves[i]));
    }
    for (; next < moves[i]; ++next) unmoved.push_back(static_cast<float>(next));
    const double place = moves[i] + moves[i + 1];
    if (place >= 0 && place < count) order[static_cast<std::size_t>(place)] = static_cast<float>(next);
    ++next;
  }
  for (; next < order.size(); ++next) unmoved.push_back(static_cast<float>(next));
  for (std::size_t place = order.size(), left = unmoved.size(); place-- > 0;) {
    if (order[place] < 0) order[place] = left > 0 ? unmoved[--left] : 0;
  }
}

void fill_tint(const Fields& source, const KeyDraft& draft) {
  const std::string_view key = source.has("value") ? "value" : "color";
  const auto value = source.find(key);
  const model::Tint tint =
      read_tint(value && value->is(json::Type::object) ? source.object(key) : std::nullopt);
  for (std::size_t i = 0; i < tint.size(); ++i) draft.values[i] = whole(tint[i] * (i < 4 ? 100 : 1));
}

void fill_skinned_offsets(const model::Geometry& geometry, const BindPose& pose,
                          const std::vector<double>& offsets, std::span<float> values) {
  for (std::size_t vertex = 0, weight = 0; vertex < geometry.weight_ends.size(); ++vertex) {
    const Point bound = apply_linear(pose.mesh, {offsets[vertex * 2], offsets[vertex * 2 + 1]});
    for (; weight < geometry.weight_ends[vertex]; ++weight) {
      const Point local = apply_linear(pose.to_bone[pose.bone_of_weight[weight]], bound);
      values[weight * 2] = static_cast<float>(local.x);
      values[weight * 2 + 1] = static_cast<float>(local.y);
    }
  }
}

}  // namespace rigproof::dragonbones::load
