#pragma once

#include <vector>

#include "rigproof/batches.h"

namespace player {

/// Three vertices each, in the window's pixels.
using Triangles = std::vector<rigproof::BatchVertex>;

/// From the rig's space to the window's. It shows all of `extent`, centred and upright.
rigproof::Matrix fitting_view(const rigproof::Extent& extent, bool y_up, int width, int height);

/// A range of the list's indices.
Triangles placed(const rigproof::BatchList& list, std::size_t first, std::size_t count,
                 const rigproof::Matrix& view);
/// What lies inside the mask. SDL has no stencil, so the triangles are cut.
Triangles clipped(const Triangles& triangles, const Triangles& mask);
/// The same picture with no edge longer than `longest` pixels.
Triangles subdivided(const Triangles& triangles, double longest);

}  // namespace player
