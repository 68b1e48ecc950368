// No include guard: kernels.cpp includes this once for each instruction set.
//
// The reference gives each triangle of a grid a matrix, by way of the angles of two of its sides. Plain
// interpolation would come within 1e-12 of that, and this takes the same way to come out with its bits.
// Each stage is a short loop of its own, so that the processor can overlap its rounds.
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "vector/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Some points, each with the triangle that it lies in.
struct Facets {
  static constexpr std::size_t room = 128;
  using Column = std::array<double, room>;
  /// A side of the triangle, from its right angle. Once its angle is known, it becomes an axis of the matrix.
  struct Side {
    alignas(32) Column x;
    alignas(32) Column y;
    alignas(32) Column angle;
  };

  /// A whole number of vectors.
  std::size_t count;
  // In the surface's own space: the point, or NaN if that is outside the grid, and the right angle.
  alignas(32) Column x;
  alignas(32) Column y;
  alignas(32) Column corner_x;
  alignas(32) Column corner_y;
  /// Pi for the lower half of a cell, whose sides point backwards. Otherwise 0.
  alignas(32) Column half_turn;
  /// Where the right angle and the ends of the two sides are in the grid's numbers.
  std::array<std::int32_t, room> corner;
  std::array<std::int32_t, room> across_end;
  std::array<std::int32_t, room> down_end;
  /// Where the right angle has moved to.
  alignas(32) Column moved_x;
  alignas(32) Column moved_y;
  Side across;
  Side down;
};

HWY_INLINE void find_facets(const model::Surface& surface, const DeformedPoints& points, Facets& facets) {
  for_each_vector(points.count, [&, points](auto d, std::size_t at) HWY_ATTR {
    auto x = hn::Zero(d);
    auto y = hn::Zero(d);
    load_points(d, points, at, x, y);
    hn::StoreU(x, d, &facets.x[at]);
    hn::StoreU(y, d, &facets.y[at]);
  });
  const Angles d;
  for (facets.count = points.count; facets.count % hn::Lanes(d) != 0; ++facets.count)
    facets.x[facets.count] = facets.y[facets.count] = 0;

  const Numbers edge = all(grid_edge);
  const Numbers columns = all(surface.columns);
  const Numbers rows = all(surface.rows);
  const Numbers width = all(grid_edge * 2) / columns;
  const Numbers height = all(grid_edge * 2) / rows;
  const Numbers diagonal = hn::Neg(height) / width;
  const Numbers row_length = (columns + all(1)) * all(2);
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    const Numbers x = hn::Load(d, &facets.x[at]);
    const Numbers y = hn::Load(d, &facets.y[at]);
    const Numbers column = hn::Floor((x + edge) / width);
    const Numbers row = hn::Floor((y + edge) / height);
    const auto inside = hn::And(hn::And(hn::And(column >= all(0), column < columns), x < edge),
                                hn::And(hn::And(row >= all(0), row < rows), y < edge));
    const Numbers left = column * width - edge;
    const Numbers top = row * height - edge;
    const auto lower = hn::And(inside, y > diagonal * (x - left - width) + top);
    const Numbers corner = hn::IfThenElseZero(inside, row * row_length + (column + column)) +
                           hn::IfThenElseZero(lower, row_length + all(2));
    const auto store_index = [](Numbers place, std::int32_t& index) HWY_ATTR {
      const hn::Rebind<std::int32_t, Angles> indices;
      hn::StoreU(hn::DemoteTo(indices, place), indices, &index);
    };
    store_index(corner, facets.corner[at]);
    store_index(corner + hn::IfThenElse(lower, all(-2), all(2)), facets.across_end[at]);
    store_index(corner + hn::IfThenElse(lower, hn::Neg(row_length), row_length), facets.down_end[at]);
    hn::Store(hn::IfThenElse(inside, x, all(std::numeric_limits<double>::quiet_NaN())), d, &facets.x[at]);
    hn::Store(hn::IfThenElse(lower, left + width, left), d, &facets.corner_x[at]);
    hn::Store(hn::IfThenElse(lower, top + height, top), d, &facets.corner_y[at]);
    hn::Store(hn::IfThenElseZero(lower, all(pi)), d, &facets.half_turn[at]);
  }
}

/// One point of the grid for each lane.
template <class Tag>
HWY_INLINE void gather_from_grid(Tag d, const double* grid, const std::int32_t* places, hn::Vec<Tag>& x,
                                 hn::Vec<Tag>& y) {
#if HWY_TARGET == HWY_SCALAR
  x = hn::Set(d, grid[*places]);
  y = hn::Set(d, grid[*places + 1]);
#else
  const hn::Full128<double> pair;
  const auto points_from = [&](std::size_t lane) HWY_ATTR {
    if constexpr (hn::MaxLanes(Tag()) == 2) {
      return hn::LoadU(pair, grid + places[lane]);
    } else {
      return hn::Combine(d, hn::LoadU(pair, grid + places[lane + 2]), hn::LoadU(pair, grid + places[lane]));
    }
  };
  const auto even = points_from(0);
  const auto odd = points_from(1);
  x = hn::InterleaveLower(d, even, odd);
  y = hn::InterleaveUpper(d, even, odd);
#endif
}

HWY_INLINE void measure_sides(const double* grid, Facets& facets) {
  const Angles d;
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    Numbers x = hn::Zero(d);
    Numbers y = hn::Zero(d);
    gather_from_grid(d, grid, &facets.corner[at], x, y);
    hn::Store(x, d, &facets.moved_x[at]);
    hn::Store(y, d, &facets.moved_y[at]);
    const auto measure = [&](const std::int32_t& ends, Facets::Side& side) HWY_ATTR {
      Numbers end_x = hn::Zero(d);
      Numbers end_y = hn::Zero(d);
      gather_from_grid(d, grid, &ends, end_x, end_y);
      hn::Store(end_x - x, d, &side.x[at]);
      hn::Store(end_y - y, d, &side.y[at]);
    };
    measure(facets.across_end[at], facets.across);
    measure(facets.down_end[at], facets.down);
  }
}

HWY_INLINE Numbers numbers_at(const Facets::Column& column, std::size_t at) {
  return hn::LoadU(Angles(), &column[at]);
}

HWY_INLINE void put(Numbers numbers, Facets::Column& column, std::size_t at) {
  hn::StoreU(numbers, Angles(), &column[at]);
}

HWY_NOINLINE inline void find_angles(Facets::Side& side, std::size_t count) {
  const std::size_t step = hn::Lanes(Angles());
  alignas(32) Facets::Column slope;
  alignas(32) Facets::Column head;
  alignas(32) Facets::Column tail;
  alignas(32) Facets::Column rest;
  for (std::size_t at = 0; at < count; at += step)
    put(slope_of(numbers_at(side.y, at), numbers_at(side.x, at)), slope, at);
  for (std::size_t at = 0; at < count; at += step) {
    const Departure departure = depart(numbers_at(slope, at));
    put(departure.head, head, at);
    put(departure.tail, tail, at);
    put(departure.rest, rest, at);
  }
  for (std::size_t at = 0; at < count; at += step)
    put(arc_tangent({numbers_at(head, at), numbers_at(tail, at), numbers_at(rest, at)}), rest, at);
  for (std::size_t at = 0; at < count; at += step) {
    put(direction(numbers_at(side.y, at), numbers_at(side.x, at), numbers_at(slope, at),
                  numbers_at(rest, at)),
        side.angle, at);
  }
}

/// `length` is that of the side in the surface's own space.
HWY_NOINLINE inline void make_axes(Facets::Side& side, std::size_t count, double length) {
  const std::size_t step = hn::Lanes(Angles());
  alignas(32) Facets::Column quarters;
  alignas(32) Facets::Column head;
  alignas(32) Facets::Column tail;
  alignas(32) Facets::Column sines;
  alignas(32) Facets::Column scale;
  // These angles are at most a few turns, or NaN.
  bool any_huge = false;
  for (std::size_t at = 0; at < count; at += step) {
    const Reduced reduced = reduce(numbers_at(side.angle, at), any_huge);
    put(reduced.quarters, quarters, at);
    put(reduced.head, head, at);
    put(reduced.tail, tail, at);
    const Numbers x = numbers_at(side.x, at);
    const Numbers y = numbers_at(side.y, at);
    put(hn::Sqrt(x * x + y * y), scale, at);
  }
  for (std::size_t at = 0; at < count; at += step) {
    const auto unreduced = hn::Abs(numbers_at(side.angle, at)) < all(eighth_turn);
    put(small_sine(numbers_at(head, at), numbers_at(tail, at), unreduced), sines, at);
    put(numbers_at(scale, at) / all(length), scale, at);
  }
  for (std::size_t at = 0; at < count; at += step)
    put(small_cosine(numbers_at(head, at), numbers_at(tail, at)), head, at);
  for (std::size_t at = 0; at < count; at += step) {
    Numbers sine = numbers_at(sines, at);
    Numbers cosine = numbers_at(head, at);
    turn_back(numbers_at(side.angle, at), numbers_at(quarters, at), sine, cosine);
    put(cosine * numbers_at(scale, at), side.x, at);
    put(sine * numbers_at(scale, at), side.y, at);
  }
}

HWY_INLINE void fit_matrices(const model::Surface& surface, Facets& facets) {
  const Angles d;
  find_angles(facets.across, facets.count);
  find_angles(facets.down, facets.count);
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    const Numbers across = hn::Load(d, &facets.across.angle[at]);
    const Numbers skew = hn::Load(d, &facets.down.angle[at]) - all(pi * 0.5) - across;
    const Numbers rotation = across + hn::Load(d, &facets.half_turn[at]);
    hn::Store(rotation, d, &facets.across.angle[at]);
    hn::Store(skew + rotation, d, &facets.down.angle[at]);
  }
  make_axes(facets.across, facets.count, grid_edge * 2 / surface.columns);
  make_axes(facets.down, facets.count, grid_edge * 2 / surface.rows);
}

/// Says whether every result is finite.
HWY_INLINE bool apply_matrices(const Facets& facets, std::size_t count, double* placed) {
  bool all_finite = true;
  for_each_vector(count, [&](auto d, std::size_t at) HWY_ATTR {
    const auto load = [&](const Facets::Column& column) HWY_ATTR { return hn::LoadU(d, &column[at]); };
    const auto row_of_matrix = [&](auto along_x, auto along_y, auto moved) HWY_ATTR {
      const auto origin = moved - (along_x * load(facets.corner_x) + along_y * load(facets.corner_y));
      return along_x * load(facets.x) + along_y * load(facets.y) + origin;
    };
    const auto x = row_of_matrix(load(facets.across.x), hn::Neg(load(facets.down.y)), load(facets.moved_x));
    const auto y = row_of_matrix(load(facets.across.y), load(facets.down.x), load(facets.moved_y));
    all_finite = hn::AllTrue(d, (x - x) + (y - y) == hn::Zero(d)) && all_finite;
    hn::StoreInterleaved2(x, y, d, placed + at * 2);
  });
  return all_finite;
}

inline bool bend(const model::Surface& surface, const double* grid, const DeformedPoints& points,
                 double* placed) {
  bool all_finite = true;
  Facets facets;
  for (std::size_t done = 0; done < points.count; done += Facets::room) {
    const std::size_t count = std::min(points.count - done, Facets::room);
    find_facets(surface,
                {points.setup + done * 2, points.offsets ? points.offsets + done * 2 : nullptr, count},
                facets);
    measure_sides(grid, facets);
    fit_matrices(surface, facets);
    all_finite = apply_matrices(facets, count, placed + done * 2) && all_finite;
  }
  return all_finite;
}

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
