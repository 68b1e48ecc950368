#pragma once

#include <string_view>
#include <vector>

#include "diff/insight.h"
#include "rigproof/openbone/inspector.h"

namespace rigproof::openbone::harness {

std::vector<diff::Feature> feature_list();
std::string_view feature_name(Feature feature);

}  // namespace rigproof::openbone::harness
