#include "common/glob.h"

#include <optional>
#include <tuple>

#include "rigproof/support/text.h"

namespace rigproof {

// Not fnmatch: Windows lacks it, and it reads `[` as a pattern, which users' stored globs have as text.
bool matches_glob(std::string_view glob, std::string_view text) {
  // What follows the latest star, and the text that the star has not taken. Earlier stars need no second try.
  std::optional<std::pair<std::string_view, std::string_view>> retry;
  while (!glob.empty() || !text.empty()) {
    if (glob.starts_with('*')) {
      glob.remove_prefix(1);
      retry.emplace(glob, text);
      continue;
    }
    if (!glob.empty() && !text.empty()) {
      const bool is_any = glob.starts_with('?');
      if (glob.starts_with('\\') && glob.size() > 1) glob.remove_prefix(1);
      if (take_character(glob) == take_character(text) || is_any) continue;
    }
    if (!retry || retry->second.empty()) return false;
    take_character(retry->second);
    std::tie(glob, text) = *retry;
  }
  return true;
}

std::string glob_for(std::string_view text) {
  std::string glob;
  for (const char c : text) {
    if (c == '*' || c == '?' || c == '\\') glob += '\\';
    glob += c;
  }
  return glob;
}

}  // namespace rigproof
