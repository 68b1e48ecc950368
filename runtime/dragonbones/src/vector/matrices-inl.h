// No include guard: kernels.cpp includes this once for each instruction set.
#include <hwy/highway.h>

#include <array>

#include "vector/one_by_one.h"

// A vector here holds a column of a matrix, or whole points.
HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

using one_by_one::move;
using one_by_one::place_quads;
using one_by_one::skin;

HWY_INLINE bool place_bone(const Placement& /*placement*/, const double* /*sines*/,
                           const double* /*cosines*/) {
  return false;
}

#else

using ColumnTag = hn::Full128<double>;
using Column = hn::Vec<ColumnTag>;
/// As many points as a vector holds.
using PointsTag = hn::CappedTag<double, lanes>;

HWY_INLINE Column twice(double number) {
  return hn::Set(ColumnTag(), number);
}

/// Each column as often as a vector holds it.
template <class Tag>
struct Columns {
  hn::Vec<Tag> x_axis;
  hn::Vec<Tag> y_axis;
  hn::Vec<Tag> origin;

  HWY_INLINE hn::Vec<Tag> apply(hn::Vec<Tag> points) const {
    return x_axis * hn::DupEven(points) + y_axis * hn::DupOdd(points) + origin;
  }
};

template <class Tag>
HWY_INLINE Columns<Tag> columns_of(Tag d, const Matrix& m) {
  return {hn::LoadDup128(d, &m.a), hn::LoadDup128(d, &m.c), hn::LoadDup128(d, &m.x)};
}

HWY_INLINE void store(const Columns<ColumnTag>& columns, Matrix& m) {
  hn::StoreU(columns.x_axis, ColumnTag(), &m.a);
  hn::StoreU(columns.y_axis, ColumnTag(), &m.c);
  hn::StoreU(columns.origin, ColumnTag(), &m.x);
}

/// As `compose`, unless the result `has_nan`. Each of the inner matrix's numbers fills a vector.
template <class Tag, class Vector = hn::Vec<Tag> >
HWY_INLINE Columns<Tag> product_of(const Columns<Tag>& outer, Vector a, Vector b, Vector c, Vector d,
                                   Vector x, Vector y) {
  const Vector zero = hn::Zero(Tag());
  const Vector along_x = outer.x_axis * x;
  const Vector along_y = outer.y_axis * y;
  return {outer.x_axis * a + outer.y_axis * b + zero, outer.x_axis * c + outer.y_axis * d + zero,
          hn::OddEven(along_y, along_x) + outer.origin + hn::OddEven(along_x, along_y)};
}

template <class Tag>
HWY_INLINE bool has_nan(Tag d, hn::Vec<Tag> numbers) {
  return !hn::AllFalse(d, hn::IsNaN(numbers));
}

/// Says whether it could.
HWY_INLINE bool place_bone(const Placement& placement, const double* sines, const double* cosines) {
  const ColumnTag tag;
  play::BoneState& bone = *placement.bone;
  const std::size_t y_axis = placement.skewed ? 1 : 0;
  const Column scale_x = twice(bone.angles.scale_x);
  const Column scale_y = twice(bone.angles.scale_y);
  const Column a = twice(cosines[0]) * scale_x;
  const Column b = twice(sines[0]) * scale_x;
  const Column c = hn::Neg(twice(sines[y_axis])) * scale_y;
  const Column d = twice(cosines[y_axis]) * scale_y;
  const Column x = twice(bone.matrix.x);
  const Column y = twice(bone.matrix.y);
  if (placement.link == Link::whole) {
    const auto product = product_of(columns_of(tag, *placement.parent), a, b, c, d, x, y);
    if (HWY_UNLIKELY(has_nan(tag, product.x_axis + product.y_axis + product.origin))) return false;
    store(product, bone.matrix);
    return true;
  }
  if (HWY_UNLIKELY(placement.link == Link::axes)) return false;
  if (placement.link == Link::position) {
    const auto parent = columns_of(tag, *placement.parent);
    hn::StoreU(parent.x_axis * x + parent.y_axis * y + parent.origin, tag, &bone.matrix.x);
  }
  hn::StoreU(hn::OddEven(b, a), tag, &bone.matrix.a);
  hn::StoreU(hn::OddEven(d, c), tag, &bone.matrix.c);
  return true;
}

/// One point for each of some vertices, from or to a list of x, y pairs.
template <class Tag>
HWY_INLINE hn::Vec<Tag> gather_points(Tag d, const double* pairs, const model::Index* places) {
  const Column first = hn::LoadU(ColumnTag(), pairs + std::size_t{places[0]} * 2);
  if constexpr (hn::MaxLanes(Tag()) == 2) {
    return first;
  } else {
    return hn::Combine(d, hn::LoadU(ColumnTag(), pairs + std::size_t{places[1]} * 2), first);
  }
}

template <class Tag>
HWY_INLINE void scatter_points(Tag /*d*/, hn::Vec<Tag> points, double* pairs, const model::Index* places) {
  const ColumnTag half;
  if constexpr (hn::MaxLanes(Tag()) == 2) {
    hn::StoreU(points, half, pairs + std::size_t{places[0]} * 2);
  } else {
    hn::StoreU(hn::LowerHalf(half, points), half, pairs + std::size_t{places[0]} * 2);
    hn::StoreU(hn::UpperHalf(half, points), half, pairs + std::size_t{places[1]} * 2);
  }
}

template <bool deformed>
HWY_INLINE void skin_clusters(const model::Geometry& geometry, const play::BoneState* bones,
                              const double* offsets, double* placed) {
  const PointsTag d;
  constexpr std::size_t per_vector = hn::MaxLanes(PointsTag()) / 2;
  const model::Pull* pulls = geometry.pulls.data();
  for (const model::Cluster& cluster : geometry.clusters) {
    for (std::size_t at = 0; at < model::Cluster::room; at += 2 * per_vector) {
      auto first = hn::Zero(d);
      auto second = hn::Zero(d);
      for (std::size_t i = 0; i < cluster.bone_count; ++i) {
        const model::Pull& pull = pulls[i];
        const auto matrix = columns_of(d, bones[pull.bone].matrix);
        const auto pulled = [&](std::size_t vertex) HWY_ATTR {
          auto points = hn::LoadU(d, &pull.points[vertex * 2]);
          if constexpr (deformed)
            points = points + gather_points(d, offsets + i * 2, &cluster.weights[vertex]);
          return matrix.apply(points) * hn::LoadU(d, &pull.shares[vertex * 2]);
        };
        first = first + pulled(at);
        second = second + pulled(at + per_vector);
      }
      scatter_points(d, first, placed, &cluster.vertices[at]);
      scatter_points(d, second, placed, &cluster.vertices[at + per_vector]);
    }
    pulls += cluster.bone_count;
  }
}

inline void skin(const model::Geometry& geometry, const play::BoneState* bones, const double* offsets,
                 double* placed) {
  if (offsets != nullptr) return skin_clusters<true>(geometry, bones, offsets, placed);
  skin_clusters<false>(geometry, bones, offsets, placed);
}

inline void move(const Matrix& matrix, std::span<double> points) {
  const PointsTag d;
  const auto columns = columns_of(d, matrix);
  std::size_t at = 0;
  for (; at + hn::Lanes(d) <= points.size(); at += hn::Lanes(d))
    hn::StoreU(columns.apply(hn::LoadU(d, &points[at])), d, &points[at]);
  if (at < points.size()) one_by_one::move(matrix, points.subspan(at));
}

inline std::size_t place_quads(std::span<const Piece> pieces, double* placed) {
  const PointsTag d;
  const model::Index hosting = pieces.front().hosting;
  auto total = hn::Zero(d);
  double* next = placed;
  for (const Piece& piece : pieces) {
    const Point* corners = piece.corners;
    if (corners == nullptr || piece.hosting != hosting) break;
    auto matrix = columns_of(d, *piece.matrix.outer);
    if (const Matrix* m = piece.matrix.inner) {
      matrix = product_of(matrix, hn::Set(d, m->a), hn::Set(d, m->b), hn::Set(d, m->c), hn::Set(d, m->d),
                          hn::Set(d, m->x), hn::Set(d, m->y));
    }
    for (std::size_t at = 0; at < 8; at += hn::Lanes(d)) {
      const auto points = matrix.apply(hn::LoadU(d, &corners[at / 2].x));
      // A NaN in the matrix reaches every corner.
      if (at == 0) total = total + points;
      hn::StoreU(points, d, next + at);
    }
    next += 8;
  }
  return has_nan(d, total) ? one_by_one::place_quads(pieces, placed)
                           : static_cast<std::size_t>(next - placed) / 8;
}

#endif

inline void place_bones(const Placement* bones, const double* angles, std::size_t count) {
  std::array<double, most_placements> sines;
  std::array<double, most_placements> cosines;
  sines_and_cosines(angles, count, sines.data(), cosines.data());
  for (std::size_t at = 0; at < count; ++at) {
    const Placement& placement = bones[at];
    const std::size_t x = at;
    if (placement.skewed) ++at;
    placement.bone->queued = false;
    if (!place_bone(placement, &sines[x], &cosines[x]))
      one_by_one::place_bone(placement, {cosines[x], sines[x]}, {cosines[at], sines[at]});
  }
}

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
