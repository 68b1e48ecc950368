#pragma once

#include <vector>

#include "pixels/scene.h"

namespace rigproof::pixels {

/// How far a right renderer may stray. docs/pixels.md has the fit.
struct Tolerance {
  /// Of 255, in any channel.
  int levels = 6;
  /// How far from a pixel's centre a texture may be read, in pixels.
  double drift = 1.0 / 16;
  /// How many wrong pixels a picture may have. One with no wrong neighbour is not counted.
  std::size_t wrong_pixels = 3;
};

struct Comparison {
  Image expected;
  /// For each pixel, whether the scene has something there that we cannot draw.
  std::vector<std::uint8_t> unknown;
  /// Indices of pixels, ascending.
  std::vector<std::uint32_t> wrong;
  bool agrees = true;
  /// The pixels that are known and stand out from the background, and those of them that are equal.
  std::size_t drawn = 0;
  std::size_t identical = 0;
};

/// The largest difference in red, green or blue.
int distance(Pixel one, Pixel other);

/// Compares a picture of the scene's size with the scene, whatever its alpha. A pixel is right if it lies
/// within what drift, antialiased edges and supersampling can make of it.
Comparison compare(const Scene& scene, const Image& actual, const Tolerance& tolerance = {});

/// The expected picture in dim grey, with wrong pixels in red and unknown ones in blue.
Image difference_picture(const Comparison& comparison);

}  // namespace rigproof::pixels
