#include "load/xml_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "load/legacy_text.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"

namespace rigproof::spriter {
namespace {

/// In lower case. Empty unless the bytes start with a declaration in ASCII.
std::string declared_encoding(std::string_view bytes) {
  if (!bytes.starts_with("<?xml")) return {};
  const std::string_view head = bytes.substr(0, 256);
  pugi::xml_document start;
  start.load_buffer(head.data(), head.size(), pugi::parse_declaration, pugi::encoding_utf8);
  // The parser keeps what it read before it ran out of text.
  return ascii_lower(start.first_child().attribute("encoding").value());
}

std::string convert_to_utf8(std::string_view bytes, const std::string& encoding, const std::string& file) {
  std::optional<ConvertedText> text = from_legacy_encoding(bytes, encoding);
  if (!text)
    throw Error(file, "line 1", fmt::format("unknown encoding {}; save it as UTF-8", excerpt(encoding, 40)));
  if (!text->is_whole) {
    throw Error(file, line_at(text->utf8, text->utf8.size()),
                fmt::format("a byte is not valid in the declared encoding {}", excerpt(encoding, 40)));
  }
  return std::move(text->utf8);
}

}  // namespace

std::string line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return fmt::format("line {}", 1 + std::count(before.begin(), before.end(), '\n'));
}

std::string decode_xml(std::string_view bytes, const std::string& file) {
  std::string converted;
  return std::string(decode_xml(bytes, file, converted));
}

std::string_view decode_xml(std::string_view bytes, const std::string& file, std::string& converted) {
  const std::string encoding = declared_encoding(bytes);
  if (!encoding.empty() && !encoding.starts_with("utf")) {
    return converted = convert_to_utf8(bytes, encoding, file);
  }
  const std::string_view text = decode_text(bytes, file, converted);
  if (is_utf8(text)) return text;
  std::string_view rest = text;
  while (utf8_length(rest) > 0) take_character(rest);
  throw Error(file, line_at(text, text.size() - rest.size()),
              "a byte is not UTF-8; save it as UTF-8 or declare its encoding");
}

}  // namespace rigproof::spriter
