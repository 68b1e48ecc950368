#pragma once

#include "vector/kernels.h"

// The kernels on matrices without vectors: for processors that have none, and for the cases that vectors
// skip.
namespace rigproof::dragonbones::vector::one_by_one {

/// Given the unit vectors of the bone's axes.
void place_bone(const Placement& placement, Point x_axis, Point y_axis);
void skin(const model::Geometry& geometry, const play::BoneState* bones, const double* offsets,
          double* placed);
void move(const Matrix& matrix, std::span<double> points);
std::size_t place_quads(std::span<const Piece> pieces, double* placed);

}  // namespace rigproof::dragonbones::vector::one_by_one
