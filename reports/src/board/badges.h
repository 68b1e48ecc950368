#pragma once

#include "board/ports.h"

namespace rigproof::reports {

/// One for each port, in their order. No two have the same path, whatever the case of their letters.
std::vector<BoardFile> badges_of(std::span<const Port> ports);

}  // namespace rigproof::reports
