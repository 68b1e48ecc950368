#pragma once

#include <string>

#include "common/json_value.h"

namespace rigproof::fuzz {

/// The tree in OpenBone's binary encoding.
std::string obonb_of_tree(const json::Value& tree);

}  // namespace rigproof::fuzz
