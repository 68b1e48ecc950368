#pragma once

#include <optional>
#include <string>
#include <string_view>

// For text that simdjson has refused, or is not to be given yet: it reports no place, and takes many times
// the text's size before it finds a fault. These take almost no memory.
namespace rigproof::json {

/// Throws Error if the first value in `text` is past the limits of shape.h. Syntax is left to the parser.
void check_limits(std::string_view text, const std::string& file, std::size_t max_entries);

/// The same, and throws where `text` is not JSON. JavaScript writes integers past 64 bits, which simdjson
/// refuses: if there are any, this returns the text with ".0" after each.
std::optional<std::string> check_text(std::string_view text, const std::string& file,
                                      std::size_t max_entries);

/// `text` with U+FFFD for each escape of half a surrogate pair, which `JSON.parse` accepts and neither
/// library does. Nothing if it has none.
std::optional<std::string> without_lone_surrogates(std::string_view text);

}  // namespace rigproof::json
