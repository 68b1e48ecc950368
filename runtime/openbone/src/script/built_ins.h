#pragma once

#ifdef RIGPROOF_QUICKJS

#include "script/quickjs_engine.h"

namespace rigproof::openbone {

/// QuickJS cannot be interrupted within a built-in function. This makes those that can run for long without
/// allocating or calling back look at the budget first.
void bound_built_ins(QuickJsEngine& engine);

}  // namespace rigproof::openbone

#endif
