#pragma once

#include "vector/kernels.h"

// The kernels on matrices without vectors: for processors that have none, and for the cases that vectors
// skip.
namespace rigproof::dragonbones::vector::one_by_one {

void place_bones(std::span<const Placement> bones, const double* sines, const double* cosines);
void multiply(std::span<const Product> products);
void place_quads(std::span<const Quad> quads);

}  // namespace rigproof::dragonbones::vector::one_by_one
