#pragma once

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace rigproof {

inline constexpr std::size_t max_file_bytes = std::size_t{128} << 20;
/// The spare capacity of what `read_file` returns, which lets the JSON parser work without a copy.
inline constexpr std::size_t read_padding = 64;

/// The file's bytes. Throws Error if it is unreadable, not a regular file, or larger than `max_file_bytes`.
std::string read_file(const std::filesystem::path& path);

/// Whether `decode_text` takes a file that starts with `bytes` for UTF-16.
bool is_utf16(std::string_view bytes);

/// UTF-8 without a byte order mark, from UTF-8 or UTF-16 of either byte order. Throws Error, naming `file`,
/// on broken UTF-16 and on a Git LFS pointer.
std::string decode_text(std::string_view bytes, const std::string& file);

/// The same with no copy of UTF-8: the result is part of `bytes`, or else all of `converted`.
std::string_view decode_text(std::string_view bytes, const std::string& file, std::string& converted);

/// The same in place, for bytes that nobody else needs.
template <std::same_as<std::string> Bytes>
std::string decode_text(Bytes&& bytes, const std::string& file) {
  std::string converted;
  const std::string_view text = decode_text(bytes, file, converted);
  if (text.data() == converted.data()) return converted;
  bytes.erase(0, bytes.size() - text.size());
  return std::forward<Bytes>(bytes);
}

}  // namespace rigproof
