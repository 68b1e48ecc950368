#pragma once

#include <filesystem>
#include <string_view>

#include "rigproof/support/text.h"

namespace rigproof {

/// The path that UTF-8 spells. On Windows, a path's own constructor would read it in the local code page.
inline std::filesystem::path utf8_path(std::string_view text) {
#ifdef _WIN32
  return to_utf16(text);
#else
  return text;
#endif
}

}  // namespace rigproof
