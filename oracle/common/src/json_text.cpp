#include "common/json_text.h"

#include <limits>

namespace rigproof::json {
namespace {

constexpr std::size_t line_width = 100;

/// The least that its text can take. It stops counting once that is more than a line.
std::size_t least_width(const Value& value, std::size_t width = 0) {
  if (value.is_string()) return width + string_of(value).size();
  if (!value.is_structured()) return width;
  for (auto part = value.begin(); part != value.end() && width <= line_width; ++part)
    width = least_width(*part, width + (value.is_array() ? 1 : part.key().size() + 4));
  return width;
}

void append_indented(std::string& text, const Value& value, std::size_t depth) {
  if (!value.is_structured() || least_width(value) <= line_width) {
    const std::size_t start = text.size();
    append_value(text, value);
    if (!value.is_structured() || text.size() - start <= line_width) return;
    text.resize(start);
  }
  const auto new_line = [&](std::size_t indent) { (text += '\n').append(indent, ' '); };
  text += value.is_array() ? '[' : '{';
  for (auto part = value.begin(); part != value.end(); ++part) {
    if (part != value.begin()) text += ',';
    new_line(depth + 1);
    if (value.is_object()) {
      append_string(text, part.key());
      text += ": ";
    }
    append_indented(text, *part, depth + 1);
  }
  new_line(depth);
  text += value.is_array() ? ']' : '}';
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

// The library's `dump` would spell numbers differently, and write null for those that are not finite.
void append_value(std::string& text, const Value& value) {
  if (value.is_number()) return append_number(text, value.get<double>());
  if (value.is_string()) return append_string(text, string_of(value));
  if (!value.is_structured()) {
    text += value.is_null() ? "null" : value.get<bool>() ? "true" : "false";
    return;
  }
  text += value.is_array() ? '[' : '{';
  for (auto part = value.begin(); part != value.end(); ++part) {
    if (part != value.begin()) text += ',';
    if (value.is_object()) {
      append_string(text, part.key());
      text += ':';
    }
    append_value(text, *part);
  }
  text += value.is_array() ? ']' : '}';
}

std::string to_text(const Value& value) {
  std::string text;
  append_value(text, value);
  return text;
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
