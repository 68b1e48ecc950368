#pragma once

#include <memory>

#include "rigproof/openbone/instance.h"
#include "rigproof/support/inspection.h"

// All that the harness asks of the format's insides.
namespace rigproof::openbone::inspection {

std::vector<inspect::Feature> features();
std::unique_ptr<inspect::Inspector> make_inspector(const Instance& instance);
/// In the order of the asset's rigs.
std::vector<inspect::RigOutline> outlines(const Asset& asset);

}  // namespace rigproof::openbone::inspection
