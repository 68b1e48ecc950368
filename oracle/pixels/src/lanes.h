#pragma once

#include "pixels/image.h"

// A pixel's four channels in the 16-bit lanes of one word, so that one multiplication serves them all.
namespace rigproof::pixels::lanes {

using Lanes = std::uint64_t;
inline constexpr Lanes ones = 0x0001000100010001U;
inline constexpr Lanes low_bytes = 0xFF * ones;

constexpr Lanes spread(Pixel pixel) {
  return (pixel | Lanes{pixel} << 24) & low_bytes;
}

constexpr Pixel packed(Lanes lanes) {
  return static_cast<Pixel>(lanes | lanes >> 24);
}

/// `share` is from 0 to 256.
constexpr Lanes mixed(Lanes from, Lanes to, unsigned share) {
  return (from * (256 - share) + to * share + 128 * ones) >> 8 & low_bytes;
}

/// Times `factor` / 255, rounded to the nearest.
constexpr Lanes scaled(Lanes lanes, unsigned factor) {
  const Lanes product = lanes * factor + 128 * ones;
  return (product + (product >> 8 & low_bytes)) >> 8 & low_bytes;
}

constexpr Lanes saturated_sum(Lanes one, Lanes other) {
  const Lanes sum = one + other;
  return (sum | (sum >> 8 & ones) * 0xFF) & low_bytes;
}

}  // namespace rigproof::pixels::lanes
