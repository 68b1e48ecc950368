#pragma once

#include <string>
#include <string_view>

namespace rigproof {

/// Whether all of `text` matches: `*` is any run of characters, `?` any one, and `\` makes the next literal.
bool matches_glob(std::string_view glob, std::string_view text);

/// The glob that matches only `text`.
std::string glob_for(std::string_view text);

}  // namespace rigproof
