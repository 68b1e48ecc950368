#include "model/names.h"

#include <algorithm>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone::model {

void Names::List::add(std::string_view text) {
  constexpr std::size_t most_unindexed = 32;
  if (texts_.empty()) texts_.reserve(8);
  texts_.emplace_back(text);
  if (texts_.size() <= most_unindexed) return;
  for (std::size_t i = places_.empty() ? 0 : texts_.size() - 1; i < texts_.size(); ++i)
    places_.emplace(texts_[i], static_cast<Index>(i));
}

Index Names::List::find(std::string_view text) const {
  if (!places_.empty()) {
    const auto found = places_.find(text);
    return found == places_.end() ? none : found->second;
  }
  for (Index i = 0; i < texts_.size(); ++i) {
    // Ids tend to begin alike, and to be of one length.
    if (texts_[i].size() == text.size() && (text.empty() || texts_[i].back() == text.back()) &&
        texts_[i] == text)
      return i;
  }
  return none;
}

bool Names::add(std::string_view id, std::string_view name) {
  if (by_id(id) != none) return false;
  ids_.add(id);
  names_.add(name);
  return true;
}

Index Names::by_id(std::string_view id) const {
  return ids_.find(id);
}

Index Names::find(std::string_view id_or_name) const {
  const Index index = by_id(id_or_name);
  return index != none ? index : names_.find(id_or_name);
}

Index Names::first(std::string_view id_or_name) const {
  return std::min(by_id(id_or_name), names_.find(id_or_name));
}

Index Names::require(std::string_view id_or_name, std::string_view kind) const {
  const Index index = find(id_or_name);
  if (index == none) throw Error(unknown_name(kind, id_or_name, all()));
  return index;
}

}  // namespace rigproof::openbone::model
