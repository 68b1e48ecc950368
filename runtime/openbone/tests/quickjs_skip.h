#pragma once

#include "rigproof/openbone/asset.h"
#include "testing.h"

namespace rigproof::openbone::test {

inline bool lacks_quickjs() {
  return testing::skipped_unless(Asset::can_run_scripts(), "this build has no QuickJS");
}

}  // namespace rigproof::openbone::test
