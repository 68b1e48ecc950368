#include "load/fields.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "load/bounds.h"
#include "rigproof/support/numbers.h"
#include "rigproof/support/text.h"

namespace rigproof::dragonbones::load {
namespace {

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return 0;
  text = text.substr(first, text.find_last_not_of(blanks) - first + 1);
  if (text.starts_with('+')) text.remove_prefix(1);
  const bool hexadecimal = text.starts_with("0x") || text.starts_with("0X");
  const char* end = text.data() + text.size();
  double value = 0;
  std::uint64_t whole = 0;
  const auto parsed =
      hexadecimal ? from_chars(text.data() + 2, end, whole, 16) : from_chars(text.data(), end, value);
  if (hexadecimal) value = static_cast<double>(whole);
  if (parsed.ptr != end || parsed.ec != std::errc() || std::isnan(value)) return std::nullopt;
  return value;
}

std::string to_text(json::View value) {
  if (value.is(json::Type::number)) return fmt::format("{}", value.number());
  if (value.is(json::Type::boolean)) return value.boolean() ? "true" : "false";
  if (value.is(json::Type::null)) return "null";
  return std::string(value.string());
}

bool is_sane(double number) {
  return std::abs(number) <= max_magnitude;
}

}  // namespace

void Warnings::add(std::string message) {
  constexpr std::size_t most = 100;
  if (kept_.size() > most || std::find(kept_.begin(), kept_.end(), message) != kept_.end()) return;
  kept_.push_back(kept_.size() < most ? std::move(message) : "further warnings are left out");
}

void Warnings::add_unread(const std::string& what, json::View where) {
  // Finding a place takes a search of the whole file.
  constexpr std::size_t most = 16;
  if (unread_.size() == most || !unread_kinds_.insert(what).second) return;
  unread_.push_back(fmt::format("{} at {}", what, where.place()));
  kept_.insert(kept_.begin() + std::ssize(unread_) - 1, "not read, so it plays without: " + unread_.back());
}

void Fields::fail_type() const {
  object_.fail(fmt::format("expected an object, found {}", json::describe(object_.type())));
}

std::optional<json::View> Fields::find(std::string_view key) const {
  return object_.find(key);
}

double Fields::to_number(json::View value) const {
  double number = 0;
  if (value.is(json::Type::string)) {
    const auto parsed = parse_number(value.string());
    if (!parsed) warnings_->add(fmt::format("{} is not a number, and counts as 0", quote(value.string())));
    number = parsed.value_or(0);
  } else if (value.is(json::Type::boolean)) {
    number = value.boolean() ? 1 : 0;
  } else if (!value.is(json::Type::null)) {
    number = value.number();
  }
  if (!is_sane(number)) value.fail(fmt::format("{} is beyond the limit of {:g}", number, max_magnitude));
  return number;
}

double Fields::number_or(std::string_view key, double fallback) const {
  // The sums turn -0 into 0.
  if (const double number = object_.find_number(key); is_sane(number)) return number + 0.0;
  const auto value = find(key);
  if (!value || value->is(json::Type::null) || (value->is(json::Type::string) && value->string() == "NaN"))
    return fallback;
  return to_number(*value) + 0.0;
}

int Fields::integer(std::string_view key, int fallback, int least, int most) const {
  const double value = number(key, fallback);
  if (value != std::floor(value) || value < least || value > most) {
    fail(key, fmt::format("expected {} to be a whole number from {} to {}, found {}", quote(key), least, most,
                          value));
  }
  return static_cast<int>(value);
}

bool Fields::flag(std::string_view key, bool fallback) const {
  const auto value = find(key);
  if (!value) return fallback;
  if (!value->is(json::Type::string)) return to_number(*value) != 0;
  constexpr std::array<std::string_view, 6> falsehoods{"", "0", "false", "null", "NaN", "undefined"};
  return std::find(falsehoods.begin(), falsehoods.end(), value->string()) == falsehoods.end();
}

std::string Fields::text(std::string_view key, std::string_view fallback) const {
  const auto value = find(key);
  return value ? to_text(*value) : std::string(fallback);
}

std::string Fields::text_or(std::string_view key, std::string_view fallback) const {
  std::string found = text(key);
  if (found.empty()) found = fallback;
  return found;
}

int Fields::choice(std::string_view key, std::initializer_list<std::string_view> words) const {
  const auto value = find(key);
  if (!value || !value->is(json::Type::string)) return integer(key, 0, -1000, 1000);
  const auto found = std::find(words.begin(), words.end(), ascii_lower(value->string()));
  if (found != words.end()) return static_cast<int>(found - words.begin());
  if (!value->string().empty()) unread(key);
  return 0;
}

std::optional<Fields> Fields::object(std::string_view key) const {
  const auto value = find(key);
  if (!value || value->is(json::Type::null)) return std::nullopt;
  // Some exporters write an empty object as an empty array.
  if (value->is(json::Type::array) && value->size() == 0) return std::nullopt;
  return wrap(*value);
}

void Fields::items(std::string_view key, std::vector<json::View>& into) const {
  into.clear();
  const auto found = find(key);
  if (!found || found->is(json::Type::null)) return;
  const std::size_t count = found->is(json::Type::array) ? found->size() : 0;
  if (count > max_list) found->fail(fmt::format("has {} entries; the limit is {}", count, max_list));
  into.reserve(count);
  found->append_items(into);
}

std::vector<json::View> Fields::items(std::string_view key) const {
  std::vector<json::View> found;
  items(key, found);
  return found;
}

std::vector<Fields> Fields::objects(std::string_view key) const {
  const std::vector<json::View> views = items(key);
  std::vector<Fields> found;
  found.reserve(views.size());
  for (const json::View& view : views) found.emplace_back(view, *warnings_);
  return found;
}

std::vector<double> Fields::numbers(std::string_view key) const {
  std::vector<double> numbers;
  const auto list = find(key);
  if (!list || list->is(json::Type::null)) return numbers;
  if (list->append_numbers(numbers, max_magnitude)) return numbers;
  numbers.clear();
  for (const json::View item : list->items()) numbers.push_back(to_number(item));
  return numbers;
}

std::vector<std::string> Fields::texts(std::string_view key) const {
  std::vector<std::string> texts;
  for (const json::View item : items(key)) texts.push_back(to_text(item));
  return texts;
}

Transform Fields::transform() const {
  const auto fields = object("transform");
  if (!fields) return {};
  const auto angle = [&](std::string_view key) {
    return wrap_angle(fields->number(key, 0) * radians_per_degree);
  };
  Transform result{.x = fields->number("x", 0),
                   .y = fields->number("y", 0),
                   .scale_x = fields->number("scX", 1),
                   .scale_y = fields->number("scY", 1)};
  if (fields->has("rotate") || fields->has("skew")) {
    result.rotation = angle("rotate");
    result.skew = angle("skew");
  } else {
    result.rotation = angle("skY");
    result.skew = angle("skX") - result.rotation;
  }
  return result;
}

void Fields::unread(std::string_view key, const std::string& what) const {
  warnings_->add_unread(what.empty() ? fmt::format("the {} {}", key, quote(text(key))) : what,
                        find(key).value_or(object_));
}

void Fields::fail(std::string_view key, const std::string& cause) const {
  find(key).value_or(object_).fail(cause);
}

bool is_set(json::View value) {
  if (value.is(json::Type::array) || value.is(json::Type::object)) return value.size() > 0;
  const std::string text = to_text(value);
  return !text.empty() && text != "null" && text != "false" && text != "0";
}

double round_half_up(double value) {
  const double below = std::floor(value);
  return value - below >= 0.5 ? below + 1 : below;
}

std::int16_t to_int16(double value) {
  if (std::abs(value) < 0x1p31) return static_cast<std::int16_t>(static_cast<std::int32_t>(value));
  if (!std::isfinite(value)) return 0;
  return static_cast<std::int16_t>(static_cast<std::int32_t>(std::fmod(value, 65536)));
}

std::vector<std::size_t> property_order(const std::vector<std::string>& keys) {
  const auto rank = [&](std::size_t index) {
    const std::string& key = keys[index];
    std::uint32_t number = 0;
    std::from_chars(key.data(), key.data() + key.size(), number);
    return std::to_string(number) == key ? number : UINT32_MAX;
  };
  std::vector<std::size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](auto a, auto b) { return rank(a) < rank(b); });
  return order;
}

std::string quote(std::string_view name) {
  return excerpt(name, 80);
}

}  // namespace rigproof::dragonbones::load
