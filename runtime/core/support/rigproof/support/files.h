#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace rigproof {

inline constexpr std::size_t max_file_bytes = std::size_t{128} << 20;

/// The file's bytes. Throws Error if it is unreadable, not a regular file, or larger than `max_file_bytes`.
std::string read_file(const std::filesystem::path& path);

/// UTF-8 without a byte order mark, from UTF-8 or UTF-16 of either byte order. Throws Error, naming `file`,
/// on broken UTF-16 and on a Git LFS pointer.
std::string decode_text(std::string_view bytes, const std::string& file);

}  // namespace rigproof
