#pragma once

#include <vector>

#include "rigproof/draw_list.h"
#include "vector/kernels.h"

namespace rigproof::dragonbones::play {

struct Node;

/// A draw list, and where its items come from. Most frames move only its vertices.
struct Drawing {
  /// The way from a nested node to the root.
  struct Hosting {
    Matrix to_root;
    /// Of the slot that shows it.
    vector::Factors matrix;
    Node* guest;
    /// That of its host, if that is nested too.
    model::Index outer;
    /// Of the tints of all the slots on the way.
    double alpha;
  };

  std::vector<DrawItem> items;
  /// One for each item.
  std::vector<vector::Piece> pieces;
  std::vector<Hosting> hostings;
  std::vector<double> vertices;
  /// Once this is false, the pieces may point to what is gone.
  bool items_current = false;
  bool colors_current = false;
  bool vertices_current = false;
};

}  // namespace rigproof::dragonbones::play
