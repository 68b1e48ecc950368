#include "rigproof/support/files.h"

#include <fmt/core.h>

#include <cerrno>
#include <fstream>

#include "rigproof/error.h"
#include "rigproof/support/shape.h"
#include "unicode.h"

namespace rigproof {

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
  // Converting, keeping or copying a huge text costs more than refusing it may.
  const bool is_huge = bytes.size() > max_file_bytes / 4;
  if (std::string start; is_huge && is_utf16(bytes))
    check_shape(to_utf8(bytes, file, start, max_file_bytes / 8), file, max_input_entries);
  const std::string_view text = to_utf8(bytes, file, converted);
  if (is_huge) check_shape(text, file, max_input_entries);
  return text;
}

}  // namespace rigproof
