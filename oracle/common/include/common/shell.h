#pragma once

#include <string>
#include <string_view>

namespace rigproof {

/// `word` as one argument of a POSIX shell.
std::string sh_quoted(std::string_view word);
/// `word` as one argument of a program that cmd starts. A control character, which cmd cannot carry, becomes
/// the `?` that stands for it in a glob.
std::string cmd_quoted(std::string_view word);

// For this system's shell.
#ifdef _WIN32
inline constexpr auto& shell_quoted = cmd_quoted;
#else
inline constexpr auto& shell_quoted = sh_quoted;
#endif

}  // namespace rigproof
