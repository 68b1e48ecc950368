#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace rigproof::openbone {

/// Triangles for an outline of x, y pairs, by ear clipping. The format requires the very indices that earcut
/// 3.2 gives, so every choice of order follows that library; earcut 3.0 gives others.
///
/// A tangled outline takes cubic time, so each look at a corner is taken from `work_left`. When that runs
/// out, the result is nothing.
std::optional<std::vector<std::uint32_t>> triangulate(std::span<const double> outline,
                                                      std::size_t& work_left);

}  // namespace rigproof::openbone
