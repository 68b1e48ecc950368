#pragma once

#include <string>
#include <string_view>

namespace rigproof {

/// `word` as one argument of a POSIX shell.
std::string shell_quoted(std::string_view word);

}  // namespace rigproof
