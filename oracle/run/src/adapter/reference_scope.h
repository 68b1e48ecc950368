#pragma once

#include <string>
#include <vector>

#include "common/json_value.h"

namespace rigproof::run {

/// What a reference says of itself beside an asset's catalog, in the same JSON object. Each key is optional.
struct ReferenceScope {
  std::string producer;
  /// Words of the format's `further_content`.
  std::vector<std::string> reads;
  /// What limits its answers for this asset.
  std::vector<std::string> notes;

  static ReferenceScope read_from(json::View catalog) {
    ReferenceScope scope;
    if (const auto producer = catalog.find("producer")) scope.producer = producer->string();
    for (const auto& [key, list] : {std::pair{"reads", &scope.reads}, std::pair{"notes", &scope.notes}}) {
      if (const auto found = catalog.find(key)) {
        for (const json::View item : found->items()) list->emplace_back(item.string());
      }
    }
    return scope;
  }

  /// Adds what a recording must keep.
  [[nodiscard]] json::Value added_to(json::Value catalog) const {
    if (!reads.empty()) catalog["reads"] = reads;
    if (!notes.empty()) catalog["notes"] = notes;
    return catalog;
  }
};

}  // namespace rigproof::run
