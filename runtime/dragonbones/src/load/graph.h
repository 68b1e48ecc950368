#pragma once

#include <vector>

#include "model.h"

namespace rigproof::dragonbones::load {

/// For each thing, the things that it needs.
using Needs = std::vector<std::vector<model::Index>>;

struct Ordering {
  /// Each thing after all that it needs. Incomplete if there is a cycle.
  std::vector<model::Index> order;
  /// A thing that needs itself, or `none`.
  model::Index in_cycle = model::none;
};

Ordering order_by_needs(const Needs& needs);

}  // namespace rigproof::dragonbones::load
