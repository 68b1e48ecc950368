// No include guard: kernels.cpp includes this once for each instruction set.
#include <hwy/highway.h>

#include "vector/one_by_one.h"

// A vector here holds a column of a matrix, or whole points.
HWY_BEFORE_NAMESPACE();
namespace rigproof::dragonbones::vector::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

using one_by_one::multiply;
using one_by_one::place_bones;
using one_by_one::place_quads;

#else

using ColumnTag = hn::Full128<double>;
using Column = hn::Vec<ColumnTag>;

HWY_INLINE Column twice(double number) {
  return hn::Set(ColumnTag(), number);
}

struct Columns {
  Column x_axis;
  Column y_axis;
  Column origin;
};

HWY_INLINE Columns columns_of(const Matrix& m) {
  return {hn::LoadU(ColumnTag(), &m.a), hn::LoadU(ColumnTag(), &m.c), hn::LoadU(ColumnTag(), &m.x)};
}

HWY_INLINE void store(const Columns& columns, Matrix& m) {
  hn::StoreU(columns.x_axis, ColumnTag(), &m.a);
  hn::StoreU(columns.y_axis, ColumnTag(), &m.c);
  hn::StoreU(columns.origin, ColumnTag(), &m.x);
}

/// As `compose`, unless the result `has_nan`. Each of the inner matrix's numbers comes twice.
HWY_INLINE Columns product_of(const Columns& outer, Column a, Column b, Column c, Column d, Column x,
                              Column y) {
  const Column along_x = outer.x_axis * x;
  const Column along_y = outer.y_axis * y;
  return {outer.x_axis * a + outer.y_axis * b + twice(0), outer.x_axis * c + outer.y_axis * d + twice(0),
          hn::OddEven(along_y, along_x) + outer.origin + hn::OddEven(along_x, along_y)};
}

HWY_INLINE Column sum_of(const Columns& columns) {
  return columns.x_axis + columns.y_axis + columns.origin;
}

HWY_INLINE bool has_nan(Column column) {
  return !hn::AllFalse(ColumnTag(), hn::IsNaN(column));
}

inline void place_bones(std::span<const Placement> bones, const double* sines, const double* cosines) {
  std::size_t at = 0;
  for (const Placement& bone : bones) {
    const std::size_t x = at;
    const std::size_t y = at + (bone.skewed ? 1 : 0);
    at = y + 1;
    Transform& placed = *bone.placed;
    const Column a = twice(cosines[x]) * twice(placed.scale_x);
    const Column b = twice(sines[x]) * twice(placed.scale_x);
    const Column c = hn::Neg(twice(sines[y])) * twice(placed.scale_y);
    const Column d = twice(cosines[y]) * twice(placed.scale_y);
    Columns result{hn::OddEven(b, a), hn::OddEven(d, c), hn::OddEven(twice(placed.y), twice(placed.x))};
    if (bone.link == Link::position) {
      const Columns parent = columns_of(*bone.parent);
      result.origin = parent.x_axis * twice(placed.x) + parent.y_axis * twice(placed.y) + parent.origin;
    } else if (bone.link != Link::none) {
      result = product_of(columns_of(*bone.parent), a, b, c, d, twice(placed.x), twice(placed.y));
      if (HWY_UNLIKELY(bone.link == Link::axes || has_nan(sum_of(result)))) {
        one_by_one::place_bones({&bone, 1}, sines + x, cosines + x);
        continue;
      }
    }
    store(result, *bone.matrix);
    hn::StoreU(result.origin, ColumnTag(), &placed.x);
  }
}

inline void multiply(std::span<const Product> products) {
  Column total = twice(0);
  for (const auto& [wanted, outer, inner, result] : products) {
    if (!*wanted) continue;
    const Columns product = product_of(columns_of(*outer), twice(inner->a), twice(inner->b), twice(inner->c),
                                       twice(inner->d), twice(inner->x), twice(inner->y));
    store(product, *result);
    total = total + sum_of(product);
  }
  if (has_nan(total)) one_by_one::multiply(products);
}

/// Eight numbers, of four points.
HWY_INLINE void move_quad(const Matrix& m, const double* from, double* to) {
  const hn::CappedTag<double, lanes> d;
  const auto x_axis = hn::LoadDup128(d, &m.a);
  const auto y_axis = hn::LoadDup128(d, &m.c);
  const auto origin = hn::LoadDup128(d, &m.x);
  for (std::size_t at = 0; at < 8; at += hn::Lanes(d)) {
    const auto points = hn::LoadU(d, from + at);
    hn::StoreU(x_axis * hn::DupEven(points) + y_axis * hn::DupOdd(points) + origin, d, to + at);
  }
}

inline void place_quads(std::span<const Quad> quads) {
  for (const Quad& quad : quads) {
    double* placed = quad.placed;
    move_quad(*quad.matrix, &quad.corners->x, placed);
    if (quad.to_root != nullptr) move_quad(*quad.to_root, placed, placed);
  }
}

#endif

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
