#include "unicode.h"

#include <fmt/core.h>
#include <rapidjson/encodedstream.h>

#include <array>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "rigproof/support/utf16.h"
#include "string_sink.h"

namespace rigproof {
namespace {

rapidjson::UTFType encoding_of(std::string_view bytes) {
  if (bytes.size() < 2) return rapidjson::kUTF8;
  // The detector counts on two ASCII characters. Our formats promise one, so it is shown that one twice.
  const std::array head{bytes[0], bytes[1], bytes[0], bytes[1]};
  rapidjson::MemoryStream stream(head.data(), head.size());
  return rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream>(stream).GetType();
}

template <class Encoding>
std::string from_utf16(std::string_view bytes, std::size_t end, const std::string& file) {
  if (bytes.size() % 2 != 0) throw Error(file, "the UTF-16 text ends in the middle of a character");
  rapidjson::MemoryStream stream(bytes.data(), bytes.size());
  rapidjson::EncodedInputStream<Encoding, rapidjson::MemoryStream> units(stream);
  std::string text;
  StringSink sink{text};
  text.reserve(end / 2 + read_padding);
  // `units` has skipped the mark and reads one unit ahead, which is zero if the mark was all.
  if (bytes.size() == 2 && units.Peek() == 0) return {};
  for (std::size_t at = units.Tell() - 2; at < end;) {
    unsigned code = 0;
    if (!Encoding::Decode(units, &code))
      throw Error(file, fmt::format("byte {}", at), "the UTF-16 text has half of a surrogate pair");
    rapidjson::UTF8<>::Encode(sink, code);
    at += code > 0xFFFF ? 4 : 2;
  }
  return text;
}

}  // namespace

std::string utf16_to_utf8(std::u16string_view units) {
  using Utf16 = rapidjson::UTF16<char16_t>;
  const std::u16string terminated(units);
  rapidjson::GenericStringStream<Utf16> stream(terminated.c_str());
  std::string text;
  StringSink sink{text};
  while (stream.Tell() < units.size()) {
    unsigned code = 0;
    rapidjson::UTF8<>::Encode(sink, Utf16::Decode(stream, &code) ? code : 0xFFFD);
  }
  return text;
}

bool is_utf16(std::string_view bytes) {
  return encoding_of(bytes) != rapidjson::kUTF8;
}

std::string_view to_utf8(std::string_view bytes, const std::string& file, std::string& converted,
                         std::size_t most_bytes) {
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error(file, "is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  const rapidjson::UTFType encoding = encoding_of(bytes);
  if (encoding == rapidjson::kUTF8) return without_byte_order_mark(bytes);
  const auto convert = encoding == rapidjson::kUTF16LE ? from_utf16<rapidjson::UTF16LE<char16_t>>
                                                       : from_utf16<rapidjson::UTF16BE<char16_t>>;
  return converted = convert(bytes, std::min(bytes.size(), most_bytes), file);
}

}  // namespace rigproof
