#include "common/glob.h"

#include <algorithm>

#include "rigproof/support/text.h"

namespace rigproof {
namespace {

std::size_t character_length(std::string_view text) {
  return std::max<std::size_t>(utf8_length(text), 1);
}

}  // namespace

bool matches_glob(std::string_view glob, std::string_view text) {
  std::size_t g = 0;
  std::size_t t = 0;
  std::size_t after_star = std::string_view::npos;
  std::size_t retry = 0;
  while (t < text.size()) {
    const std::size_t literal = g + 1 < glob.size() && glob[g] == '\\' ? g + 1 : g;
    if (g < glob.size() && glob[g] == '*') {
      after_star = ++g;
      retry = t;
    } else if (g < glob.size() && glob[g] == '?') {
      ++g;
      t += character_length(text.substr(t));
    } else if (g < glob.size() && glob[literal] == text[t]) {
      g = literal + 1;
      ++t;
    } else if (after_star != std::string_view::npos) {
      g = after_star;
      t = retry += character_length(text.substr(retry));
    } else {
      return false;
    }
  }
  return glob.find_first_not_of('*', g) == std::string_view::npos;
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
