#include "rigproof/support/text.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>

#include <unordered_map>

#include "unicode.h"

namespace rigproof {

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  rapidjson::MemoryStream stream(text.data(), text.size());
  return UncopiedUtf8::Validate(stream, stream) ? stream.Tell() : 0;
}

bool is_utf8(std::string_view text) {
  return simdjson::validate_utf8(text);
}

std::string_view take_character(std::string_view& text) {
  const std::string_view character = text.substr(0, std::max<std::size_t>(utf8_length(text), 1));
  text.remove_prefix(character.size());
  return character;
}

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool upper_control = length == 2 && byte == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
    const bool plain = length > 0 && byte >= 0x20 && byte != 0x7F && !upper_control;
    shown += plain          ? std::string(text.substr(0, length))
             : byte == '\n' ? "\\n"
                            : fmt::format("\\x{:02x}", byte);
    text.remove_prefix(plain ? length : 1);
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
  std::string_view rest = text;
  while (!rest.empty() && text.size() - rest.size() < max_bytes) take_character(rest);
  text.remove_suffix(rest.size());
  return fmt::format("\"{}{}\"", printable(text), rest.empty() ? "" : "...");
}

std::string ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = ascii_lower(c);
  return lowered;
}

void number_repeats(std::vector<std::string>& names) {
  std::unordered_map<std::string, int> seen;
  for (std::string& name : names) {
    // The loop is for a file that itself has a name such as "arm#2".
    for (int count = ++seen[name]; count > 1; count = ++seen[name]) name += "#" + std::to_string(count);
  }
}

std::u16string to_utf16(std::string_view text) {
  std::u16string units;
  struct Sink {
    using Ch [[maybe_unused]] = char16_t;
    void Put(char16_t unit) { units += unit; }
    std::u16string& units;
  } sink{units};
  using Transcoder = rapidjson::Transcoder<rapidjson::UTF8<>, rapidjson::UTF16<char16_t>>;
  rapidjson::MemoryStream stream(text.data(), text.size());
  while (stream.Tell() < text.size()) {
    if (!Transcoder::Transcode(stream, sink)) units += u'\uFFFD';
  }
  return units;
}

}  // namespace rigproof
