#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rigproof {

/// Limits on any JSON or XML. In XML, both elements and attributes count as entries.
inline constexpr std::size_t max_shape_depth = 256;
inline constexpr std::size_t max_list_entries = std::size_t{1} << 20;
inline constexpr std::size_t max_total_entries = 20'000'000;
/// In place of that, for an asset or a scenario. Parsing so many takes 70 to 170 MB.
inline constexpr std::size_t max_input_entries = 3'000'000;
/// A text of this size cannot break the limits on entries.
inline constexpr std::size_t harmless_text_bytes = 2 * max_list_entries;

/// Throws Error if the first JSON value or the XML in `bytes`, UTF-8 or UTF-16, is past those limits.
/// Syntax is left to the parser. For UTF-8 it needs no memory, where a parser would take many times the
/// text's size first.
void check_shape(std::string_view bytes, const std::string& file,
                 std::size_t max_entries = max_total_entries);

}  // namespace rigproof
