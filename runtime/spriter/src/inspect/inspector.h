#pragma once

#include <memory>

#include "rigproof/spriter/instance.h"
#include "rigproof/support/inspection.h"

// All that the harness asks of the format's insides.
namespace rigproof::spriter::inspection {

std::vector<inspect::Feature> features();
std::unique_ptr<inspect::Inspector> make_inspector(const Instance& instance);
/// In the order of the asset's rigs.
std::vector<inspect::RigOutline> outlines(const Asset& asset);
std::vector<inspect::Defect> defects();

/// Those of the trace's groups `nested_bones` and `object_metadata` that the project can fill.
std::vector<std::string_view> optional_groups(const Asset& asset);
/// For each item of the draw list that comes from an atlas, the uvs at the corners of the whole image.
std::vector<std::optional<std::array<double, 8>>> untrimmed_uvs(const Instance& instance);
/// The playhead exactly as it is kept. `Instance::time` has been divided, and so rounded.
double milliseconds(const Instance& instance);

}  // namespace rigproof::spriter::inspection
