#include "rigproof/support/json_writer.h"

#include <fmt/core.h>

#include <array>
#include <charconv>
#include <cmath>

#include "rigproof/support/text.h"

namespace rigproof::json {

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
      text += '[';
      for (const Value& item : value.items()) {
        if (text.back() != '[') text += ',';
        append_value(text, item);
      }
      text += ']';
      break;
    case Type::object:
      text += '{';
      for (const Member& member : value.members()) {
        if (text.back() != '{') text += ',';
        append_string(text, member.key);
        append_value(text += ':', member.value);
      }
      text += '}';
      break;
  }
}

std::string to_text(const Value& value) {
  std::string text;
  append_value(text, value);
  return text;
}

}  // namespace rigproof::json
