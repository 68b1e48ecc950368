#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace rigproof {

/// The bytes in the character that `text` starts with, or 0 if that is not valid UTF-8.
std::size_t utf8_length(std::string_view text);

/// `text` with control characters and invalid bytes spelled as escapes, so that it stays one line of text.
std::string printable(std::string_view text);

/// The printable start of `text`, in double quotes.
std::string excerpt(std::string_view text, std::size_t max_bytes);

/// Only A to Z change, whatever the locale.
constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string ascii_lower(std::string_view text);

/// Appends `bytes` in the standard alphabet, with padding.
void append_base64(std::string& text, std::string_view bytes);
/// The bytes, or nothing if `text` is not base64 of the standard alphabet. The padding may be left out.
std::optional<std::string> decode_base64(std::string_view text);

std::string join(std::span<const std::string> parts, std::string_view separator);

/// "1 frame", "1,024 frames".
std::string counted(std::size_t count, std::string_view noun);

/// "1,024".
std::string with_commas(std::size_t count);

/// A message for a name that is not among `known`: it suggests the nearest and lists them.
std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

/// Whether all of `text` matches: `*` is any run of characters, `?` any one, and `\` makes the next literal.
bool matches_glob(std::string_view glob, std::string_view text);

/// The glob that matches only `text`.
std::string glob_for(std::string_view text);

/// `word` as one argument of a POSIX shell.
std::string shell_quoted(std::string_view word);

}  // namespace rigproof
