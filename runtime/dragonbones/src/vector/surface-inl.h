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
#include <span>
#include <utility>

#include "vector/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// How many points, and so how many triangles at most, go through the stages together.
constexpr std::size_t stage_room = 120;

struct alignas(32) Series : std::array<double, stage_room + lanes> {};
using Indices = std::array<std::int32_t, stage_room + lanes>;

/// A side of each triangle, from its right angle. Once its angle is known, it becomes an axis of the matrix.
struct Side {
  Series x;
  Series y;
  Series angle;
};

/// The triangles that have no matrix yet.
struct Facets {
  /// Into `FacetMatrices`.
  Indices ids;
  std::size_t count;
  /// The right angle: where it is in the surface's own space, and where it has moved to.
  Series own_x;
  Series own_y;
  Series moved_x;
  Series moved_y;
  /// Pi for the lower half of a cell, whose sides point backwards. Otherwise 0.
  Series half_turn;
  Side across;
  Side down;
};

struct Cells {
  explicit Cells(const model::Surface& surface)
      : columns(surface.columns),
        rows(surface.rows),
        width(grid_edge * 2 / columns),
        height(grid_edge * 2 / rows),
        row_length((columns + 1) * 2) {}

  double columns;
  double rows;
  double width;
  double height;
  /// In numbers of the grid.
  double row_length;
};

HWY_INLINE Numbers numbers_at(const Series& series, std::size_t at) {
  return hn::LoadU(Angles(), &series[at]);
}

HWY_INLINE void put(Numbers numbers, Series& series, std::size_t at) {
  hn::StoreU(numbers, Angles(), &series[at]);
}

template <class Tag>
HWY_INLINE void put_indices(Tag /*d*/, hn::Vec<Tag> numbers, Indices& indices, std::size_t at) {
  const hn::Rebind<std::int32_t, Tag> narrow;
  hn::StoreU(hn::DemoteTo(narrow, numbers), narrow, &indices[at]);
}

/// Writes the points in the surface's own space, and finds their triangles. One outside the grid gets NaN.
HWY_INLINE void locate(const Cells cells, const DeformedPoints points, double* own, Indices& ids) {
  const double diagonal = -cells.height / cells.width;
  for_each_vector(points.count, [&](auto d, std::size_t at) HWY_ATTR {
    const auto edge = hn::Set(d, grid_edge);
    const auto width = hn::Set(d, cells.width);
    const auto height = hn::Set(d, cells.height);
    auto x = hn::Zero(d);
    auto y = hn::Zero(d);
    load_points(d, points, at, x, y);
    const auto column = hn::Floor((x + edge) / width);
    const auto row = hn::Floor((y + edge) / height);
    const auto within = [&](auto place, auto cell, double count) HWY_ATTR {
      return hn::And(hn::And(cell >= hn::Zero(d), cell < hn::Set(d, count)), place < edge);
    };
    const auto inside = hn::And(within(x, column, cells.columns), within(y, row, cells.rows));
    const auto lower =
        y > hn::Set(d, diagonal) * (x - (column * width - edge) - width) + (row * height - edge);
    const auto id =
        row * hn::Set(d, cells.row_length) + (column + column) + hn::IfThenElseZero(lower, hn::Set(d, 1));
    put_indices(d, hn::IfThenElseZero(inside, id), ids, at);
    const auto nowhere = hn::Set(d, std::numeric_limits<double>::quiet_NaN());
    hn::StoreInterleaved2(hn::IfThenElse(inside, x, nowhere), y, d, own + at * 2);
  });
}

HWY_INLINE void list_unknown(std::span<const std::int32_t> ids, FacetMatrices& matrices, Facets& facets) {
  std::uint16_t* known = matrices.known.data();
  std::size_t count = 0;
  // Without a branch, which could not be predicted.
  HWY_UNROLL(4)
  for (const std::int32_t id : ids) {
    facets.ids[count] = id;
    count += 1U - std::exchange(known[id], 1);
  }
  std::fill_n(&facets.ids[count], lanes, 0);
  facets.count = count;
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

HWY_INLINE void measure_sides(const Cells cells, const double* grid, Facets& facets) {
  const Angles d;
  Indices corners;
  Indices across_ends;
  Indices down_ends;
  const Numbers row_length = all(cells.row_length);
  const Numbers inverse_length = all(1 / cells.row_length);
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    const Numbers id = hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::int32_t, Angles>(), &facets.ids[at]));
    const Numbers row = hn::Floor((id + all(0.5)) * inverse_length);
    const Numbers halves = (id - row * row_length) * all(0.5);
    const Numbers column = hn::Floor(halves);
    const auto lower = halves > column;
    const Numbers left = column * all(cells.width) - all(grid_edge);
    const Numbers top = row * all(cells.height) - all(grid_edge);
    put(hn::IfThenElse(lower, left + all(cells.width), left), facets.own_x, at);
    put(hn::IfThenElse(lower, top + all(cells.height), top), facets.own_y, at);
    put(hn::IfThenElseZero(lower, all(pi)), facets.half_turn, at);
    const Numbers corner = id + hn::IfThenElseZero(lower, row_length + all(1));
    put_indices(d, corner, corners, at);
    put_indices(d, corner + hn::IfThenElse(lower, all(-2), all(2)), across_ends, at);
    put_indices(d, corner + hn::IfThenElse(lower, hn::Neg(row_length), row_length), down_ends, at);
  }
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    Numbers x = hn::Zero(d);
    Numbers y = hn::Zero(d);
    gather_from_grid(d, grid, &corners[at], x, y);
    put(x, facets.moved_x, at);
    put(y, facets.moved_y, at);
    const auto measure = [&](const Indices& ends, Side& side) HWY_ATTR {
      Numbers end_x = hn::Zero(d);
      Numbers end_y = hn::Zero(d);
      gather_from_grid(d, grid, &ends[at], end_x, end_y);
      put(end_x - x, side.x, at);
      put(end_y - y, side.y, at);
    };
    measure(across_ends, facets.across);
    measure(down_ends, facets.down);
  }
}

HWY_NOINLINE inline void find_angles(Side& side, std::size_t count) {
  const std::size_t step = hn::Lanes(Angles());
  Series slope;
  Series head;
  Series tail;
  Series rest;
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
HWY_NOINLINE inline void make_axes(Side& side, std::size_t count, double length) {
  const std::size_t step = hn::Lanes(Angles());
  Series quarters;
  Series head;
  Series tail;
  Series sines;
  Series scale;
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

HWY_INLINE void fit_matrices(const Cells cells, Facets& facets, FacetMatrices& matrices) {
  const Angles d;
  find_angles(facets.across, facets.count);
  find_angles(facets.down, facets.count);
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    const Numbers across = numbers_at(facets.across.angle, at);
    const Numbers skew = numbers_at(facets.down.angle, at) - all(pi * 0.5) - across;
    const Numbers rotation = across + numbers_at(facets.half_turn, at);
    put(rotation, facets.across.angle, at);
    put(skew + rotation, facets.down.angle, at);
  }
  make_axes(facets.across, facets.count, cells.width);
  make_axes(facets.down, facets.count, cells.height);

  using Pairs = std::array<double, 2 * (stage_room + lanes)>;
  Pairs x_axes;
  Pairs y_axes;
  Pairs origins;
  for (std::size_t at = 0; at < facets.count; at += hn::Lanes(d)) {
    const Numbers a = numbers_at(facets.across.x, at);
    const Numbers b = numbers_at(facets.across.y, at);
    const Numbers c = hn::Neg(numbers_at(facets.down.y, at));
    const Numbers e = numbers_at(facets.down.x, at);
    const Numbers x = numbers_at(facets.own_x, at);
    const Numbers y = numbers_at(facets.own_y, at);
    hn::StoreInterleaved2(a, b, d, &x_axes[at * 2]);
    hn::StoreInterleaved2(c, e, d, &y_axes[at * 2]);
    hn::StoreInterleaved2(numbers_at(facets.moved_x, at) - (a * x + c * y),
                          numbers_at(facets.moved_y, at) - (b * x + e * y), d, &origins[at * 2]);
  }
  Matrix* all_matrices = matrices.matrices.data();
  for (std::size_t i = 0, count = facets.count; i < count; ++i) {
    all_matrices[facets.ids[i]] = {x_axes[i * 2],     x_axes[i * 2 + 1], y_axes[i * 2],
                                   y_axes[i * 2 + 1], origins[i * 2],    origins[i * 2 + 1]};
  }
}

/// In place. Says yes only if every result is finite.
HWY_INLINE bool apply_matrices(const Matrix* matrices, std::span<const std::int32_t> ids, double* points) {
  // One point in one vector, or in two where a vector holds a single number.
  const hn::CappedTag<double, 2> d;
  auto total = hn::Zero(d);
  HWY_UNROLL(4)
  for (const std::int32_t id : ids) {
    const auto* columns = reinterpret_cast<const double*>(matrices + id);
    const auto x = hn::Set(d, points[0]);
    const auto y = hn::Set(d, points[1]);
    for (std::size_t part = 0; part < 2; part += hn::Lanes(d)) {
      const double* column = columns + part;
      const auto point = hn::LoadU(d, column) * x + hn::LoadU(d, column + 2) * y + hn::LoadU(d, column + 4);
      total = total + point;
      hn::StoreU(point, d, points + part);
    }
    points += 2;
  }
  return hn::AllTrue(d, total - total == hn::Zero(d));
}

inline bool bend(const model::Surface& surface, const double* grid, FacetMatrices& matrices,
                 const DeformedPoints& points, double* placed) {
  const Cells cells(surface);
  bool all_finite = true;
  Indices room;
  Facets facets;
  for (std::size_t done = 0; done < points.count; done += stage_room) {
    const std::span<std::int32_t> ids(room.data(), std::min(points.count - done, stage_room));
    const double* offsets = points.offsets ? points.offsets + done * 2 : nullptr;
    locate(cells, {points.setup + done * 2, offsets, ids.size()}, placed + done * 2, room);
    list_unknown(ids, matrices, facets);
    if (facets.count > 0) {
      measure_sides(cells, grid, facets);
      fit_matrices(cells, facets, matrices);
    }
    all_finite = apply_matrices(matrices.matrices.data(), ids, placed + done * 2) && all_finite;
  }
  return all_finite;
}

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
