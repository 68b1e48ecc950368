#pragma once

#include <optional>
#include <string>
#include <string_view>

// A game needs both ways. None of its libraries has base64, and Debian 12 has no small one that is kept up.
namespace rigproof {

/// Appends `bytes` in the standard alphabet, with padding.
void append_base64(std::string& text, std::string_view bytes);
/// The bytes, or nothing if `text` is not base64 of the standard alphabet. The padding may be left out.
std::optional<std::string> decode_base64(std::string_view text);

}  // namespace rigproof
