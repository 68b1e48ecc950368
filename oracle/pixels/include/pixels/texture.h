#pragma once

#include <map>
#include <utility>
#include <vector>

#include "pixels/image.h"
#include "rigproof/math.h"

namespace rigproof::pixels {

/// Where an image lies in a texture, in texels.
struct Region {
  Point corner;
  /// As it lies there.
  Point size;
  /// It lies a quarter turn clockwise.
  bool rotated = false;
  /// What was trimmed off the upright image at its left and top, and at its right and bottom.
  Point cut_before;
  Point cut_after;

  [[nodiscard]] Point upright_size() const { return rotated ? Point{size.y, size.x} : size; }
  /// Sets the cuts, from where the kept part stood in an image of the size `whole`.
  void trim(Point offset, Point whole);
};

/// What a renderer makes of an image file. Only the first is right.
enum class Upload : std::uint8_t { premultiplied, as_stored, premultiplied_twice, red_and_blue_swapped };

/// An image as a GPU holds it. It is for one thread.
class Texture {
 public:
  explicit Texture(Image stored, bool is_premultiplied = false, std::vector<Region> regions = {})
      : stored_(std::move(stored)), is_premultiplied_(is_premultiplied), regions_(std::move(regions)) {}

  [[nodiscard]] Size size() const { return stored_.size; }
  /// Made when first asked for. Each level of detail has half the size of the one before.
  [[nodiscard]] const Image& texels(Upload upload, int level = 0) const;
  /// The smallest that holds the point, or null.
  [[nodiscard]] const Region* region_at(Point texel) const;

 private:
  Image stored_;
  bool is_premultiplied_;
  std::vector<Region> regions_;
  mutable std::map<std::pair<Upload, int>, Image> uploads_;
};

/// An image in which a renderer's mistakes show: no two parts alike, hard and soft edges, some translucency.
Image test_card(Size size, std::string_view seed);

}  // namespace rigproof::pixels
