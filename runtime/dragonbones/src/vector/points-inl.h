// No include guard: kernels.cpp includes this once for each instruction set.
#include <hwy/highway.h>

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

}  // namespace rigproof::dragonbones::vector::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
