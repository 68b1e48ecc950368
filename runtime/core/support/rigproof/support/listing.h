#pragma once

#include <span>
#include <string>

#include "rigproof/support/wording.h"

namespace rigproof {

/// "a, b, c and 12 more".
inline std::string first_few(std::span<const std::string> names, std::size_t most = 10) {
  if (names.size() <= most) return join(names, ", ");
  return join(names.first(most), ", ") + " and " + with_commas(names.size() - most) + " more";
}

}  // namespace rigproof
