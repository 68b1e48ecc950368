#include "model/names.h"

#include <algorithm>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone::model {

bool Names::add(std::string_view id, std::string_view name) {
  if (!by_id_.emplace(id, size()).second) return false;
  by_name_.emplace(name, size());
  ids_.emplace_back(id);
  names_.emplace_back(name);
  return true;
}

Index Names::by_id(std::string_view id) const {
  const auto found = by_id_.find(id);
  return found == by_id_.end() ? none : found->second;
}

Index Names::find(std::string_view id_or_name) const {
  if (const Index index = by_id(id_or_name); index != none) return index;
  const auto found = by_name_.find(id_or_name);
  return found == by_name_.end() ? none : found->second;
}

Index Names::first(std::string_view id_or_name) const {
  const auto named = by_name_.find(id_or_name);
  return std::min(by_id(id_or_name), named == by_name_.end() ? none : named->second);
}

Index Names::require(std::string_view id_or_name, std::string_view kind) const {
  const Index index = find(id_or_name);
  if (index == none) throw Error(unknown_name(kind, id_or_name, names_));
  return index;
}

}  // namespace rigproof::openbone::model
