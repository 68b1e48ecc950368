#pragma once

#include "run/format.h"
#include "scenarios/wide_suite.h"

namespace rigproof::run {

/// The scenarios of the basic suite, which come first, or those that the wide suite adds. Our runtime's
/// `asset` tells the wide one where the events are.
std::vector<scenarios::Derived> basic_scenarios(const Format& format, const scenarios::Catalog& catalog);
scenarios::WideSuite wide_scenarios(const Format& format, const scenarios::Catalog& catalog,
                                    std::span<const scenarios::Derived> basic,
                                    const std::shared_ptr<const NativeAsset>& asset);

}  // namespace rigproof::run
