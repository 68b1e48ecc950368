#pragma once

#include <span>
#include <string>
#include <string_view>

namespace rigproof {

std::string join(std::span<const std::string> parts, std::string_view separator);

/// "1 frame", "1,024 frames".
std::string counted(std::size_t count, std::string_view noun);

/// "1,024".
std::string with_commas(std::size_t count);

/// A message for a name that is not among `known`: it suggests the nearest and lists them.
std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known);

}  // namespace rigproof
