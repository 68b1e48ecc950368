#include "common/json_text.h"

#include <limits>

namespace rigproof::json {
namespace {

constexpr std::size_t line_width = 100;

/// The least that its text can take. It stops counting once that is more than a line.
std::size_t least_width(const Value& value, std::size_t width = 0) {
  if (value.is(Type::string)) return width + value.string().size();
  if (value.is(Type::array)) {
    for (auto item = value.items().begin(); item != value.items().end() && width <= line_width; ++item)
      width = least_width(*item, width + 1);
  } else if (value.is(Type::object)) {
    for (auto member = value.members().begin(); member != value.members().end() && width <= line_width;
         ++member)
      width = least_width(member->value, width + member->key.size() + 4);
  }
  return width;
}

void append_indented(std::string& text, const Value& value, std::size_t depth) {
  const bool is_array = value.is(Type::array);
  const bool has_parts = is_array || value.is(Type::object);
  if (!has_parts || least_width(value) <= line_width) {
    const std::size_t start = text.size();
    append_value(text, value);
    if (!has_parts || text.size() - start <= line_width) return;
    text.resize(start);
  }
  const auto new_line = [&](std::size_t indent) { (text += '\n').append(indent, ' '); };
  text += is_array ? '[' : '{';
  for (std::size_t i = 0; i < (is_array ? value.items().size() : value.members().size()); ++i) {
    if (i > 0) text += ',';
    new_line(depth + 1);
    if (!is_array) {
      append_string(text, value.members()[i].key);
      text += ": ";
    }
    append_indented(text, is_array ? value.items()[i] : value.members()[i].value, depth + 1);
  }
  new_line(depth);
  text += is_array ? ']' : '}';
}

}  // namespace

void append_numbers(std::string& text, std::span<const double> numbers) {
  text += '[';
  for (const double& number : numbers) {
    if (&number != numbers.data()) text += ',';
    append_number(text, number);
  }
  text += ']';
}

std::string to_pretty_text(const Value& value) {
  std::string text;
  append_indented(text, value, 0);
  return std::move(text) + '\n';
}

std::optional<double> non_finite_named(std::string_view name) {
  if (name == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (name == "Infinity") return std::numeric_limits<double>::infinity();
  if (name == "-Infinity") return -std::numeric_limits<double>::infinity();
  return std::nullopt;
}

double read_number(View view) {
  const auto named = view.is(Type::string) ? non_finite_named(view.string()) : std::nullopt;
  return named ? *named : view.number();
}

}  // namespace rigproof::json
