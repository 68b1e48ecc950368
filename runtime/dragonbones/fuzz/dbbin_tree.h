#pragma once

#include <string>
#include <string_view>

#include "common/json_value.h"

namespace rigproof::fuzz {

/// A .dbbin as its header's tree, in which `arrays` holds the numbers that `offset` pointed to, and back.
/// Both throw Error.
json::Value tree_of_dbbin(std::string_view bytes);
std::string dbbin_of_tree(const json::Value& tree);

}  // namespace rigproof::fuzz
