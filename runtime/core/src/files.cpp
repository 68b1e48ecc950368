#include "rigproof/support/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdint>
#include <fstream>

#include "rigproof/error.h"
#include "rigproof/support/shape.h"

namespace rigproof {
namespace {

void append_utf8(std::string& text, std::uint32_t code) {
  const int tail = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  const std::uint32_t lead = tail == 0 ? 0 : (0xFF80U >> tail) & 0xFF;
  text += static_cast<char>(lead | (code >> (6 * tail)));
  for (int i = tail - 1; i >= 0; --i) text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

std::string from_utf16(std::string_view bytes, bool big_endian, const std::string& file) {
  if (bytes.size() % 2 != 0) throw Error(file, "the UTF-16 text ends in the middle of a character");
  const auto unit = [&](std::size_t at) -> std::uint32_t {
    const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
    const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
    return big_endian ? first << 8 | second : second << 8 | first;
  };
  std::string text;
  text.reserve(bytes.size() / 2 + read_padding);
  for (std::size_t at = 0; at < bytes.size(); at += 2) {
    std::uint32_t code = unit(at);
    if ((code & 0xF800) == 0xD800) {
      if (code >= 0xDC00 || at + 2 >= bytes.size() || (unit(at + 2) & 0xFC00) != 0xDC00) {
        throw Error(file, fmt::format("byte {}", at), "the UTF-16 text has half of a surrogate pair");
      }
      at += 2;
      code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  std::error_code failure;
  const auto status = std::filesystem::status(path, failure);
  if (failure) throw Error(path.string(), "cannot be read: " + failure.message());
  if (!std::filesystem::is_regular_file(status)) throw Error(path.string(), "is not a regular file");
  const auto size = std::filesystem::file_size(path, failure);
  if (failure) throw Error(path.string(), "cannot be read: " + failure.message());
  if (size > max_file_bytes) {
    throw Error(path.string(), fmt::format("has {} bytes; the limit is {} MiB", size, max_file_bytes >> 20));
  }
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  bytes.reserve(size + read_padding);
  bytes.resize(size);
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
    throw Error(path.string(), "cannot be read: " + std::generic_category().message(errno));
  }
  return bytes;
}

std::string decode_text(std::string_view bytes, const std::string& file) {
  std::string converted;
  const std::string_view text = decode_text(bytes, file, converted);
  if (text.data() != converted.data()) {
    converted.reserve(text.size() + read_padding);
    converted = text;
  }
  return converted;
}

std::string_view decode_text(std::string_view bytes, const std::string& file, std::string& converted) {
  if (bytes.starts_with("version https://git-lfs")) {
    throw Error(file, "is a Git LFS pointer, not the file itself; run `git lfs pull`");
  }
  // A copy of a huge text costs more than refusing it may.
  if (bytes.size() > max_file_bytes / 4) check_shape(bytes, file);
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (bytes.starts_with("\xFF\xFE")) return converted = from_utf16(bytes.substr(2), false, file);
  if (bytes.starts_with("\xFE\xFF")) return converted = from_utf16(bytes.substr(2), true, file);
  // Every format that we read starts with ASCII, so UTF-16 without a mark shows as a zero beside it.
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
    return converted = from_utf16(bytes, bytes[0] == 0, file);
  return bytes;
}

}  // namespace rigproof
