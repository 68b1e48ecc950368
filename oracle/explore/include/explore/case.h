#pragma once

#include <string>
#include <vector>

#include "common/json_value.h"
#include "scenarios/scenario.h"

namespace rigproof::explore {

/// One file of a case, held as a tree so that it can be edited.
struct Document {
  /// Its path from the case's folder. It never leads out of that folder.
  std::string name;
  /// Null in a file that is only bytes, such as an image.
  json::Value tree;
  /// What the tree cannot hold: a whole image, or the block that follows a binary file's header.
  std::string bytes;

  friend bool operator==(const Document& one, const Document& other) {
    return one.name == other.name && json::same(one.tree, other.tree) && one.bytes == other.bytes;
  }
};

/// An asset and a scenario, in memory.
struct Case {
  Document asset;
  /// Those that the scenario lists.
  std::vector<Document> atlases;
  /// Other files that the asset or an atlas names. Shrinking drops those that the failure does not need.
  std::vector<Document> companions;
  std::string rig;
  std::vector<scenarios::Step> steps;
  /// The other assets that steps take from, and their atlases. The steps give their names as paths.
  std::vector<Document> donors;
  std::vector<Document> donor_atlases;
};

}  // namespace rigproof::explore
