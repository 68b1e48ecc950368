#pragma once

#include <string>
#include <string_view>

#include "common/json_value.h"

// For tools that edit a project. Playing needs neither.
namespace rigproof::spriter {

/// An SCML file as the tree that its SCON would be, and back. Both throw Error.
json::Value tree_of_scml(std::string_view bytes, const std::string& file);
std::string scml_of_tree(const json::Value& tree);

}  // namespace rigproof::spriter
