#include "common/glob.h"

#include <fnmatch.h>

#include <algorithm>

#include "rigproof/support/text.h"

namespace rigproof {
namespace {

/// To fnmatch `?` is a byte or a character, as the locale has it, and `[` and a zero byte are special. So it
/// gets each character as a comma and five bytes that mean nothing to it.
std::string as_cells(std::string_view text, bool is_glob) {
  std::string cells;
  while (!text.empty()) {
    std::string_view character = take_character(text);
    if (is_glob && (character == "*" || character == "?")) {
      cells += character == "*" ? "*" : ",?????";
      continue;
    }
    if (is_glob && character == "\\" && !text.empty()) character = take_character(text);
    cells += (character[0] & 0x80) == 0 ? ",a" : ",-";
    for (const char byte : character) cells += static_cast<char>(byte | 0x80);
    cells.append(4 - character.size(), '.');
  }
  return cells;
}

}  // namespace

bool matches_glob(std::string_view glob, std::string_view text) {
  // Most lines of an expectation file are about another scenario, and this is much quicker.
  const auto differing = std::mismatch(glob.begin(), glob.end(), text.begin(), text.end()).first;
  const auto is_special = [](char c) { return c == '*' || c == '?' || c == '\\'; };
  if (differing != glob.end() && std::none_of(glob.begin(), differing + 1, is_special)) return false;
  return fnmatch(as_cells(glob, true).c_str(), as_cells(text, false).c_str(), 0) == 0;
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
