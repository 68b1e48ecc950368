#include "strict.h"

#include <algorithm>

#include "rigproof/support/wording.h"

namespace rigproof::openbone::harness {

void allow_only(json::View object, std::initializer_list<std::string_view> keys) {
  for (const json::ViewMember member : object.members()) {
    if (std::find(keys.begin(), keys.end(), member.key) != keys.end()) continue;
    member.value.fail("rigproof does not know this field, so it cannot compare all that the file holds");
  }
}

std::vector<json::View> items_of(json::View array) {
  std::vector<json::View> items;
  for (const json::View item : array.items()) items.push_back(item);
  return items;
}

std::vector<json::View> items_of(json::View array, std::size_t count) {
  std::vector<json::View> items = items_of(array);
  if (items.size() != count)
    array.fail("expected " + counted(count, "item") + ", found " + with_commas(items.size()));
  return items;
}

std::vector<double> numbers_of(json::View array) {
  std::vector<double> numbers;
  for (const json::View item : array.items()) numbers.push_back(item.number());
  return numbers;
}

std::vector<double> numbers_of(json::View array, std::size_t count) {
  items_of(array, count);
  return numbers_of(array);
}

}  // namespace rigproof::openbone::harness
