#pragma once

#include <span>

#include "rigproof/support/loading.h"

namespace rigproof::binding {

struct Format {
  const Recognition& recognition;
  /// Null if the library was built without it.
  Loader* load;
};

/// One for each folder of runtime/. CMake writes the list.
std::span<const Format> formats();

}  // namespace rigproof::binding
