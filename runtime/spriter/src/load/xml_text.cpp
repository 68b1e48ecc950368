#include "load/xml_text.h"

#include <fmt/core.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <pugixml.hpp>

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

/// The superset that browsers read under such a name, since that is what Windows programs write.
const char* as_browsers_read(const std::string& encoding) {
  static constexpr std::array<std::array<const char*, 2>, 6> supersets{{{"iso-8859-1", "windows-1252"},
                                                                        {"latin1", "windows-1252"},
                                                                        {"us-ascii", "windows-1252"},
                                                                        {"ascii", "windows-1252"},
                                                                        {"gb2312", "gbk"},
                                                                        {"shift_jis", "cp932"}}};
  for (const auto& [name, superset] : supersets) {
    if (encoding == name) return superset;
  }
  return encoding.c_str();
}

std::string convert_to_utf8(std::string input, const std::string& encoding, const std::string& file) {
  constexpr std::size_t most_growth = 4;
  std::string output(input.size() * most_growth, '\0');
  const bool plain = encoding.find('/') == std::string::npos;  // iconv reads options after a slash.
  iconv_t converter = iconv_open("UTF-8", plain ? as_browsers_read(encoding) : "unknown");
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw Error(file, "line 1", fmt::format("unknown encoding {}; save it as UTF-8", excerpt(encoding, 40)));
  }
  char* from = input.data();
  char* to = output.data();
  std::size_t unread = input.size();
  std::size_t room = output.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  if (unread > 0) {
    throw Error(file, line_at(input, input.size() - unread),
                fmt::format("a byte is not valid in the declared encoding {}", excerpt(encoding, 40)));
  }
  output.resize(output.size() - room);
  return output;
}

}  // namespace

std::string line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return fmt::format("line {}", 1 + std::count(before.begin(), before.end(), '\n'));
}

std::string decode_xml(std::string_view bytes, const std::string& file) {
  const std::string encoding = declared_encoding(bytes);
  if (!encoding.empty() && !encoding.starts_with("utf")) {
    return convert_to_utf8(std::string(bytes), encoding, file);
  }
  std::string text = decode_text(bytes, file);
  if (is_utf8(text)) return text;
  std::string_view rest = text;
  while (utf8_length(rest) > 0) take_character(rest);
  throw Error(file, line_at(text, text.size() - rest.size()),
              "a byte is not UTF-8; save it as UTF-8 or declare its encoding");
}

}  // namespace rigproof::spriter
