// No include guard: kernels.cpp includes this once for each instruction set.
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "vector/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `step(tag, at)` on whole vectors of `count` things, and then on those that are left, one by one.
template <class Step>
HWY_INLINE void for_each_vector(std::size_t count, const Step& step) {
  const hn::CappedTag<double, lanes> whole;
  std::size_t at = 0;
  for (; at + hn::Lanes(whole) <= count; at += hn::Lanes(whole)) step(whole, at);
  for (; at < count; ++at) step(hn::CappedTag<double, 1>(), at);
}

template <class Tag>
HWY_INLINE hn::Vec<Tag> load_floats(Tag d, const float* from) {
  return hn::PromoteTo(d, hn::LoadU(hn::Rebind<float, Tag>(), from));
}

template <class Tag>
HWY_INLINE void load_points(Tag d, const DeformedPoints& points, std::size_t at, hn::Vec<Tag>& x,
                            hn::Vec<Tag>& y) {
  const hn::Rebind<float, Tag> floats;
  auto stored_x = hn::Zero(floats);
  auto stored_y = hn::Zero(floats);
  hn::LoadInterleaved2(floats, points.setup + at * 2, stored_x, stored_y);
  x = y = hn::Zero(d);
  if (points.offsets != nullptr) hn::LoadInterleaved2(d, points.offsets + at * 2, x, y);
  x = hn::PromoteTo(d, stored_x) + x;
  y = hn::PromoteTo(d, stored_y) + y;
}

/// One point in one vector, or in two where a vector holds a single number.
using Pair = hn::CappedTag<double, 2>;
constexpr std::size_t pair_parts = 2 / hn::MaxLanes(Pair());

inline void blend(const float* from, const float* to, double progress, double weight, bool add,
                  std::size_t count, double* result) {
  for_each_vector(count, [=](auto d, std::size_t at) HWY_ATTR {
    const auto start = load_floats(d, from + at);
    const auto value = start + (load_floats(d, to + at) - start) * hn::Set(d, progress);
    const auto weighed = value * hn::Set(d, weight);
    hn::StoreU(add ? hn::LoadU(d, result + at) + weighed : weighed, d, result + at);
  });
}

inline void transform(const Matrix& matrix, const DeformedPoints& points, double* placed) {
  for_each_vector(points.count, [m = matrix, points, placed](auto d, std::size_t at) HWY_ATTR {
    auto x = hn::Zero(d);
    auto y = hn::Zero(d);
    load_points(d, points, at, x, y);
    hn::StoreInterleaved2(hn::Set(d, m.a) * x + hn::Set(d, m.c) * y + hn::Set(d, m.x),
                          hn::Set(d, m.b) * x + hn::Set(d, m.d) * y + hn::Set(d, m.y), d, placed + at * 2);
  });
}

template <bool deformed>
HWY_INLINE void add_pulls(std::span<const model::Pull> pulls, const double* matrices, const double* offsets,
                          double* HWY_RESTRICT placed) {
  const Pair d;
  HWY_UNROLL(2)
  for (const model::Pull& pull : pulls) {
    const auto x = hn::Set(d, deformed ? pull.x + *offsets++ : pull.x);
    const auto y = hn::Set(d, deformed ? pull.y + *offsets++ : pull.y);
    for (std::size_t part = 0; part < pair_parts; ++part) {
      const double* columns = matrices + pull.bone_offset + part;
      double* sum = placed + pull.vertex_offset + part;
      const auto point =
          hn::LoadU(d, columns) * x + hn::LoadU(d, columns + 2) * y + hn::LoadU(d, columns + 4);
      hn::StoreU(hn::LoadU(d, sum) + point * hn::Set(d, pull.share), d, sum);
    }
  }
}

inline void skin(const model::Geometry& geometry, const Matrix* bones, const double* offsets,
                 double* placed) {
  const auto* matrices = reinterpret_cast<const double*>(bones);
  std::fill_n(placed, geometry.weight_ends.size() * 2, 0.0);
  if (offsets != nullptr) return add_pulls<true>(geometry.pulls, matrices, offsets, placed);
  add_pulls<false>(geometry.pulls, matrices, offsets, placed);
}

/// Where some points lie in a grid. A cell's two triangles share its top right and bottom left corners.
struct GridPlaces {
  static constexpr std::size_t room = 128;
  /// Indices into the grid's numbers.
  std::array<std::int32_t, room> top_right;
  std::array<std::int32_t, room> third_corner;
  std::array<double, room> top_right_share;
  std::array<double, room> bottom_left_share;
};

HWY_INLINE void find_places(const model::Surface& surface, const DeformedPoints& points, GridPlaces& places) {
  const double columns = surface.columns;
  const double rows = surface.rows;
  for_each_vector(points.count, [&, points](auto d, std::size_t at) HWY_ATTR {
    const auto edge = hn::Set(d, grid_edge);
    const auto one = hn::Set(d, 1);
    auto x = hn::Zero(d);
    auto y = hn::Zero(d);
    load_points(d, points, at, x, y);
    const auto across = (x + edge) / hn::Set(d, grid_edge * 2 / columns);
    const auto down = (y + edge) / hn::Set(d, grid_edge * 2 / rows);
    const auto inside = hn::And(hn::And(across >= hn::Zero(d), across < hn::Set(d, columns)),
                                hn::And(down >= hn::Zero(d), down < hn::Set(d, rows)));
    const auto column = hn::Floor(across);
    const auto row = hn::Floor(down);
    const auto u = across - column;
    const auto v = down - row;
    const auto lower = u + v > one;

    const auto row_length = hn::Set(d, (columns + 1) * 2);
    const auto top_left = hn::IfThenElseZero(inside, row * row_length + (column + column));
    const auto third = top_left + hn::IfThenElseZero(lower, row_length + hn::Set(d, 2));
    const hn::Rebind<std::int32_t, decltype(d)> indices;
    hn::StoreU(hn::DemoteTo(indices, top_left + hn::Set(d, 2)), indices, places.top_right.data() + at);
    hn::StoreU(hn::DemoteTo(indices, third), indices, places.third_corner.data() + at);
    const auto nowhere = hn::Set(d, std::numeric_limits<double>::quiet_NaN());
    hn::StoreU(hn::IfThenElse(inside, hn::IfThenElse(lower, one - v, u), nowhere), d,
               places.top_right_share.data() + at);
    hn::StoreU(hn::IfThenElse(lower, one - u, v), d, places.bottom_left_share.data() + at);
  });
}

inline bool bend(const model::Surface& surface, const double* grid, const DeformedPoints& points,
                 double* placed) {
  const Pair d;
  const std::size_t to_bottom_left = std::size_t{surface.columns} * 2;
  auto all_finite = hn::FirstN(d, 2);
  GridPlaces places;
  for (std::size_t done = 0; done < points.count; done += GridPlaces::room) {
    const std::size_t count = std::min(points.count - done, GridPlaces::room);
    find_places(surface,
                {points.setup + done * 2, points.offsets ? points.offsets + done * 2 : nullptr, count},
                places);
    for (std::size_t i = 0; i < count; ++i, placed += 2) {
      for (std::size_t part = 0; part < pair_parts; ++part) {
        const double* top_right = grid + places.top_right[i] + part;
        const auto corner = hn::LoadU(d, grid + places.third_corner[i] + part);
        const auto point =
            corner + (hn::LoadU(d, top_right) - corner) * hn::Set(d, places.top_right_share[i]) +
            (hn::LoadU(d, top_right + to_bottom_left) - corner) * hn::Set(d, places.bottom_left_share[i]);
        all_finite = hn::And(all_finite, point - point == hn::Zero(d));
        hn::StoreU(point, d, placed + part);
      }
    }
  }
  return hn::AllTrue(d, all_finite);
}

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
