#include "queries.h"

#include "strict.h"

namespace rigproof::openbone::harness {
namespace {

constexpr std::size_t max_queries = 1024;

std::vector<std::vector<double>> query_list(json::View source, std::string_view key, std::size_t numbers) {
  std::vector<std::vector<double>> list;
  const auto found = source.find(key);
  if (!found) return list;
  if (found->size() > max_queries) found->fail("has more than 1,024 queries");
  for (const json::View query : found->items()) list.push_back(numbers_of(query, numbers));
  return list;
}

template <class Test>
json::Value boxes_that(const Bounds& bounds, Test test) {
  json::Array indices;
  for (std::size_t i = 0; i < bounds.boxes.size(); ++i) {
    if (test(bounds.boxes[i])) indices.emplace_back(i);
  }
  return indices;
}

}  // namespace

Queries::Queries(json::View source) {
  allow_only(source, {"points", "segments", "aabbs", "others"});
  for (const auto& q : query_list(source, "points", 2)) points_.push_back({q[0], q[1]});
  for (const auto& q : query_list(source, "segments", 4)) segments_.push_back({{q[0], q[1]}, {q[2], q[3]}});
  for (const auto& q : query_list(source, "aabbs", 4)) rectangles_.push_back({{q[0], q[1]}, {q[2], q[3]}});
  for (const auto& q : query_list(source, "others", 2)) other_places_.push_back({q[0], q[1]});
}

json::Value Queries::answer(const Bounds& bounds, const Asset& asset) {
  while (others_.size() < other_places_.size()) {
    Instance other(asset);
    other.set_placement({other_places_[others_.size()].x, other_places_[others_.size()].y});
    other.advance(0);
    others_.push_back(std::move(other));
  }
  const std::optional<Rect> all = bounds.extent();
  json::Value aabb;
  if (all) aabb["vertices"] = json::Array{all->min.x, all->min.y, all->max.x, all->max.y};
  json::Array points;
  json::Array segments;
  json::Array aabbs;
  json::Array others;
  for (const Point point : points_)
    points.push_back(boxes_that(bounds, [&](const Box& box) { return box.contains(point); }));
  for (const Rect& ends : segments_)
    segments.push_back(boxes_that(bounds, [&](const Box& box) { return box.touches(ends.min, ends.max); }));
  for (const Rect& rectangle : rectangles_) aabbs.emplace_back(all && all->overlaps(rectangle));
  for (Instance& other : others_) {
    const auto pair = bounds.overlap(other.bounds());
    others.push_back(pair ? json::Value(json::Array{pair->first, pair->second}) : json::Value());
  }
  return json::Object{{"aabb", std::move(aabb)},
                      {"points", std::move(points)},
                      {"segments", std::move(segments)},
                      {"aabbs", std::move(aabbs)},
                      {"others", std::move(others)}};
}

}  // namespace rigproof::openbone::harness
