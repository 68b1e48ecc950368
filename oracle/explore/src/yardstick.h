#pragma once

#include "explore/case_kit.h"
#include "run/settings.h"

namespace rigproof::explore {

/// For a format with no live reference, makes our runtime the yardstick unless the user chose otherwise.
inline void settle_yardstick(const CaseKit& kit, run::Settings& settings) {
  if (kit.native_is_yardstick()) settings.references.emplace(kit.format().info().name, "native");
}

}  // namespace rigproof::explore
