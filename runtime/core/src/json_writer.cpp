#include "rigproof/support/json_writer.h"

#include <rapidjson/writer.h>

#include <array>
#include <charconv>
#include <cmath>

#include "rigproof/support/text.h"
#include "string_sink.h"

namespace rigproof::json {
namespace {

using Writer = rapidjson::Writer<StringSink>;

void write_string(Writer& writer, std::string_view string) {
  std::string mended;
  if (!is_utf8(string)) {
    while (!string.empty()) {
      const std::string_view character = take_character(string);
      mended += is_utf8(character) ? character : "\uFFFD";
    }
    string = mended;
  }
  writer.String(string.empty() ? "" : string.data(), static_cast<rapidjson::SizeType>(string.size()));
}

void write_value(Writer& writer, View value) {
  if (value.is(Type::null)) writer.Null();
  if (value.is(Type::boolean)) writer.Bool(value.boolean());
  if (value.is(Type::string)) write_string(writer, value.string());
  if (value.is(Type::number)) {
    std::string digits;
    append_number(digits, value.number());
    writer.RawValue(digits.data(), digits.size(), rapidjson::kNumberType);
  } else if (value.is(Type::array)) {
    writer.StartArray();
    for (const View item : value.items()) write_value(writer, item);
    writer.EndArray();
  } else if (value.is(Type::object)) {
    writer.StartObject();
    for (const ViewMember& member : value.distinct_members()) {
      write_string(writer, member.key);
      write_value(writer, member.value);
    }
    writer.EndObject();
  }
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

void append_string(std::string& text, std::string_view string) {
  StringSink sink{text};
  Writer writer(sink);
  write_string(writer, string);
}

std::string to_text(View value) {
  std::string text;
  StringSink sink{text};
  Writer writer(sink);
  write_value(writer, value);
  return text;
}

}  // namespace rigproof::json
