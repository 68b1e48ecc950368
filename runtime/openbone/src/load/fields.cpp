#include "load/fields.h"

#include <fmt/core.h>

#include <algorithm>

#include "conversions.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {

void refuse_magnitude(json::View value) {
  value.fail(fmt::format("{} is beyond the limit of 1e9", value.number()));
}

std::vector<double> read_numbers(json::View array) {
  std::vector<double> numbers;
  if (array.size() > 2 * max_list_items) {
    array.fail(fmt::format("has {} numbers; the limit is {}", array.size(), 2 * max_list_items));
  }
  if (array.append_numbers(numbers, max_magnitude)) return numbers;
  // This throws, and names the item.
  for (const json::View item : array.items()) read_bounded(item);
  return numbers;
}

std::string_view read_name(json::View value) {
  const std::string_view name = value.string();
  if (name.size() > max_name_bytes) value.fail(fmt::format("is longer than {} bytes", max_name_bytes));
  return name;
}

Color read_color(json::View value) {
  if (const auto color = parse_color(value.string())) return *color;
  value.fail("expected a colour such as \"#ff8800\" or \"#ff880080\", found " + excerpt(value.string(), 40));
}

std::size_t read_word(json::View value, Words words) {
  const auto found = std::find(words.begin(), words.end(), value.string());
  if (found != words.end()) return found - words.begin();
  const std::vector<std::string> known(words.begin(), words.end());
  value.fail(fmt::format("expected one of {}; found {}", join(known, ", "), excerpt(value.string(), 40)));
}

double Fields::number(std::string_view key, double fallback) const {
  const auto value = find(key);
  return value ? read_bounded(*value) : fallback;
}

double Fields::any_number(std::string_view key, double fallback) const {
  const auto value = find(key);
  return value ? value->number() : fallback;
}

double Fields::positive(std::string_view key) const {
  const double value = read_bounded(at(key));
  if (value < 1 / max_magnitude) at(key).fail(fmt::format("expected a size above 0, found {}", value));
  return value;
}

std::optional<bool> Fields::flag(std::string_view key) const {
  const auto value = find(key);
  return value ? std::optional(value->boolean()) : std::nullopt;
}

std::string_view Fields::text(std::string_view key, std::string_view fallback) const {
  const auto value = find(key);
  return value ? value->string() : fallback;
}

std::string_view Fields::name(std::string_view key, std::string_view fallback) const {
  const auto value = find(key);
  return value ? read_name(*value) : fallback;
}

Color Fields::color(std::string_view key) const {
  const auto value = find(key);
  return value ? read_color(*value) : Color{};
}

std::vector<double> Fields::pairs(std::string_view key) const {
  const auto value = find(key);
  if (!value) return {};
  std::vector<double> numbers = read_numbers(*value);
  if (numbers.size() % 2 != 0) value->fail("expected pairs, found " + counted(numbers.size(), "number"));
  return numbers;
}

std::vector<json::View> Fields::list(std::string_view key) const {
  std::vector<json::View> items;
  const auto array = find(key);
  if (!array) return items;
  const json::Range<json::View> all = array->items();
  const std::size_t count = array->size();
  if (count > max_list_items) array->fail(fmt::format("has more than {} items", max_list_items));
  items.reserve(count);
  for (const json::View item : all) items.push_back(item);
  return items;
}

}  // namespace rigproof::openbone
