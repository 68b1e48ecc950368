#pragma once

#include "run/format.h"

namespace rigproof::cli {

/// One for each folder of oracle/formats/. CMake writes the list.
run::Formats registered_formats();

}  // namespace rigproof::cli
