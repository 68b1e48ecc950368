#pragma once

#include <cstdint>
#include <string_view>

namespace rigproof::trace {

/// How a trace's frames are written. Its header, its end and a refusal are lines of JSON in both.
enum class Encoding : std::uint8_t { json_lines, binary };

/// As the offer to an adapter and a header spell it. Any change of the bytes needs a new name.
inline constexpr std::string_view binary_encoding_name = "binary-1";

}  // namespace rigproof::trace
