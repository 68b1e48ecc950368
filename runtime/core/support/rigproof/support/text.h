#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace rigproof {

/// The bytes in the character that `text` starts with, or 0 if that is not valid UTF-8.
std::size_t utf8_length(std::string_view text);
bool is_utf8(std::string_view text);

/// Removes and returns the first character, or the first byte if that is not valid UTF-8.
std::string_view take_character(std::string_view& text);

/// What is not valid UTF-8 becomes U+FFFD.
std::u16string to_utf16(std::string_view text);

std::string_view without_byte_order_mark(std::string_view text);

/// `text` with control characters and invalid bytes spelled as escapes, so that it stays one line of text.
std::string printable(std::string_view text);

/// The printable start of `text`, in double quotes.
std::string excerpt(std::string_view text, std::size_t max_bytes);

/// Only A to Z change, whatever the locale.
constexpr char ascii_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}
std::string ascii_lower(std::string_view text);

/// Gives a repeated name `#2`, `#3` and so on, in order.
void number_repeats(std::vector<std::string>& names);

}  // namespace rigproof
