#include "rigproof/support/json_writer.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>
#include <limits>

#include "rigproof/support/text.h"

namespace rigproof::json {
namespace {

/// Calls `append_child` between the brackets, commas and keys of an array or an object.
template <class AppendChild>
void append_container(std::string& text, const Value& value, const std::string& indent,
                      std::string_view colon, AppendChild append_child) {
  const bool is_array = value.is(Type::array);
  const std::size_t size = is_array ? value.items().size() : value.members().size();
  text += is_array ? '[' : '{';
  for (std::size_t i = 0; i < size; ++i) {
    if (i > 0) text += ',';
    if (!indent.empty()) text += indent + ' ';
    if (!is_array) {
      append_string(text, value.members()[i].key);
      text += colon;
    }
    append_child(is_array ? value.items()[i] : value.members()[i].value);
  }
  text += indent;
  text += is_array ? ']' : '}';
}

void append_pretty(std::string& text, const Value& value, const std::string& indent) {
  constexpr std::size_t width = 100;
  const std::string line = to_text(value);
  if (line.size() <= width || !(value.is(Type::array) || value.is(Type::object))) {
    text += line;
    return;
  }
  append_container(text, value, indent, ": ",
                   [&](const Value& child) { append_pretty(text, child, indent + ' '); });
}

}  // namespace

void append_number(std::string& text, double number) {
  if (!std::isfinite(number)) {
    text += std::isnan(number) ? "\"NaN\"" : number > 0 ? "\"Infinity\"" : "\"-Infinity\"";
    return;
  }
  std::array<char, 32> buffer{};
  char* const first = buffer.data();
  char* const last = first + buffer.size();
  // Counts stay free of exponents, so that typed readers take them as integers.
  const bool whole = std::abs(number) < 0x1p53 && number == std::floor(number);
  text.append(first, whole ? std::to_chars(first, last, static_cast<std::int64_t>(number)).ptr
                           : std::to_chars(first, last, number).ptr);
}

void append_numbers(std::string& text, std::span<const double> numbers) {
  text += '[';
  for (const double& number : numbers) {
    if (&number != numbers.data()) text += ',';
    append_number(text, number);
  }
  text += ']';
}

void append_string(std::string& text, std::string_view string) {
  text += '"';
  while (!string.empty()) {
    const auto byte = static_cast<unsigned char>(string[0]);
    const std::size_t length = byte < 0x80 ? 1 : utf8_length(string);
    if (length == 0) {
      text += "\\ufffd";
    } else if (byte == '\n') {
      text += "\\n";
    } else if (byte < 0x20) {
      text += fmt::format("\\u{:04x}", byte);
    } else {
      if (byte == '"' || byte == '\\') text += '\\';
      text += string.substr(0, length);
    }
    string.remove_prefix(length == 0 ? 1 : length);
  }
  text += '"';
}

void append_value(std::string& text, const Value& value) {
  switch (value.type()) {
    case Type::null:
      text += "null";
      break;
    case Type::boolean:
      text += value.boolean() ? "true" : "false";
      break;
    case Type::number:
      append_number(text, value.number());
      break;
    case Type::string:
      append_string(text, value.string());
      break;
    case Type::array:
    case Type::object:
      append_container(text, value, {}, ":", [&](const Value& child) { append_value(text, child); });
      break;
  }
}

std::string to_text(const Value& value) {
  std::string text;
  append_value(text, value);
  return text;
}

std::string to_pretty_text(const Value& value) {
  std::string text;
  append_pretty(text, value, "\n");
  return text + '\n';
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
