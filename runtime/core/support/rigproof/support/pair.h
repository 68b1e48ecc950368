#pragma once

#include <cmath>

#if defined(__GNUC__) && defined(__SSE2__)
#include <emmintrin.h>
#endif

#include "rigproof/math.h"

namespace rigproof {

/// An x and a y that the processor works on together. Each rounds as it would alone.
#ifdef __GNUC__
using Pair = double __attribute__((vector_size(16)));
#else
struct Pair {
  double x;
  double y;

  constexpr double operator[](int lane) const { return lane == 0 ? x : y; }
  friend constexpr Pair operator+(Pair a, Pair b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Pair operator-(Pair a, Pair b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Pair operator*(Pair a, Pair b) { return {a.x * b.x, a.y * b.y}; }
  friend constexpr Pair operator*(Pair a, double factor) { return {a.x * factor, a.y * factor}; }
};
#endif

inline Pair pair_of(const Point& point) {
  return Pair{point.x, point.y};
}

inline void store(Pair pair, double* numbers) {
#if defined(__GNUC__) && !defined(__clang__)
  // After a memcpy, the compiler would have to read every pointer again. clang would ignore this alignment.
  using Unaligned = double __attribute__((vector_size(16), aligned(8)));
  *reinterpret_cast<Unaligned*>(numbers) = pair;
#else
  numbers[0] = pair[0];
  numbers[1] = pair[1];
#endif
}

inline Pair square_roots(Pair pair) {
#if defined(__GNUC__) && defined(__SSE2__)
  return _mm_sqrt_pd(pair);
#else
  return Pair{std::sqrt(pair[0]), std::sqrt(pair[1])};
#endif
}

/// Each rounded to single precision.
inline Pair as_float32s(Pair pair) {
#if defined(__GNUC__) && defined(__SSE2__)
  return _mm_cvtps_pd(_mm_cvtpd_ps(pair));
#else
  // Without volatile, the vectoriser of g++ 12 drops the rounding of two neighbouring values.
  const volatile auto x = static_cast<float>(pair[0]);
  const volatile auto y = static_cast<float>(pair[1]);
  return Pair{x, y};
#endif
}

/// A Matrix as its columns, with the same arithmetic.
struct Columns {
  Pair x_axis;
  Pair y_axis;
  Pair origin;

  static Columns of(const Matrix& m) { return {Pair{m.a, m.b}, Pair{m.c, m.d}, Pair{m.x, m.y}}; }
  /// By whole columns, since loading a column that was stored in halves stalls the processor.
  void store_in(Matrix& m) const {
    store(x_axis, &m.a);
    store(y_axis, &m.c);
    store(origin, &m.x);
  }

  [[nodiscard]] Pair apply_linear(Pair vector) const { return x_axis * vector[0] + y_axis * vector[1]; }
  [[nodiscard]] Pair apply(Pair point) const { return apply_linear(point) + origin; }
  friend Columns operator*(const Columns& outer, const Columns& inner) {
    return {outer.apply_linear(inner.x_axis), outer.apply_linear(inner.y_axis), outer.apply(inner.origin)};
  }
};

}  // namespace rigproof
