#pragma once

#include "mistakes.h"
#include "pixels/comparison.h"

namespace rigproof::pixels {

/// What made a picture wrong.
struct Explanation {
  /// Together they give the picture, or a good part of it. Empty if none does.
  std::vector<Mistake> mistakes;
  /// The pixels that are still wrong with them. 0 if the picture is then right.
  std::size_t left = 0;
};

/// What an experiment may draw on besides the scene.
struct History {
  std::vector<std::string> first_order;
  /// The frame before, or null.
  const Scene* previous = nullptr;
  /// What has explained an earlier picture.
  std::vector<Mistake> mistakes;
};

/// Draws the scene again with each known mistake. `comparison` is that of `scene` and `actual`.
Explanation explain(const Scene& scene, const Image& actual, const Comparison& comparison,
                    const History& history);

/// The indices of the items under the wrong pixels, the most concerned first.
std::vector<std::size_t> items_under(const Scene& scene, std::span<const std::uint32_t> wrong);

}  // namespace rigproof::pixels
