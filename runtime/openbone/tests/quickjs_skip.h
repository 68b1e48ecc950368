#pragma once

#include <iostream>

#include "rigproof/openbone/asset.h"
#include "testing.h"

namespace rigproof::openbone::test {

/// Whether the current test must be left out. Catch2 2 cannot skip, so this prints the line that
/// scripts/skips counts.
inline bool lacks_quickjs() {
  if (Asset::can_run_scripts()) return false;
  std::cout << "\nSKIPPED: " << Catch::getResultCapture().getCurrentTestName()
            << " (this build has no QuickJS)\n";
  return true;
}

}  // namespace rigproof::openbone::test
