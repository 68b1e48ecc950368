#include "common/shell.h"

#include <algorithm>
#include <cctype>
#include <utility>

namespace rigproof {
namespace {

bool is_plain_word(std::string_view word, std::string_view plain_marks) {
  return !word.empty() && std::ranges::all_of(word, [&](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || plain_marks.find(c) != plain_marks.npos;
  });
}

}  // namespace

std::string sh_quoted(std::string_view word) {
  if (is_plain_word(word, "_-./,:=@+")) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

// Two readers see the line. To the program `\"` is a quote, and backslashes count half before one. To cmd
// every quote begins or ends a stretch in which only `%` is special, and elsewhere `^` makes a character
// plain.
std::string cmd_quoted(std::string_view word) {
  if (is_plain_word(word, "_-./\\:")) return std::string(word);
  std::string quoted = "\"";
  bool cmd_is_quoting = true;
  std::size_t backslashes = 0;
  const auto add_quote = [&](std::string_view as) {
    quoted.append(std::exchange(backslashes, 0), '\\').append(as);
  };
  for (const char c : word) {
    if (c == '"') {
      add_quote("\\\"");
      cmd_is_quoting = !cmd_is_quoting;
    } else if (c == '%') {
      // With a quote at each end, no name between two of them is that of a variable.
      add_quote(cmd_is_quoting ? R"("^%")" : R"(^"%^")");
    } else {
      if (!cmd_is_quoting && std::string_view("^&|<>()").find(c) != std::string_view::npos) quoted += '^';
      quoted += static_cast<unsigned char>(c) < ' ' ? '?' : c;
      backslashes = c == '\\' ? backslashes + 1 : 0;
    }
  }
  add_quote(cmd_is_quoting ? "\"" : "^\"");
  return quoted;
}

}  // namespace rigproof
