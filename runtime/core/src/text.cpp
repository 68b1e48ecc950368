#include "rigproof/support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace rigproof {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replace = diagonal + (ascii_lower(c) == ascii_lower(to[i - 1]) ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replace, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

std::size_t character_length(std::string_view text) {
  return std::max<std::size_t>(utf8_length(text), 1);
}

}  // namespace

std::size_t utf8_length(std::string_view text) {
  if (text.empty()) return 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(text[at]); };
  if (byte(0) < 0x80) return 1;
  const std::size_t length = byte(0) < 0xC2   ? 0
                             : byte(0) < 0xE0 ? 2
                             : byte(0) < 0xF0 ? 3
                             : byte(0) < 0xF5 ? 4
                                              : 0;
  if (length == 0 || length > text.size()) return 0;
  unsigned code = byte(0) & (0x7FU >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xC0) != 0x80) return 0;
    code = code << 6 | (byte(at) & 0x3FU);
  }
  const unsigned least = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
  return code < least || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const auto byte = static_cast<unsigned char>(text[0]);
    const bool upper_control = length == 2 && byte == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0;
    const bool plain = length > 0 && byte >= 0x20 && byte != 0x7F && !upper_control;
    shown += plain          ? std::string(text.substr(0, length))
             : byte == '\n' ? "\\n"
                            : fmt::format("\\x{:02x}", byte);
    text.remove_prefix(plain ? length : 1);
  }
  return shown;
}

std::string excerpt(std::string_view text, std::size_t max_bytes) {
  std::size_t end = 0;
  while (end < std::min(text.size(), max_bytes)) end += character_length(text.substr(end));
  return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

std::string ascii_lower(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) c = ascii_lower(c);
  return lowered;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string with_commas(std::size_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", with_commas(count / 1000), count % 1000);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_commas(count), noun, count == 1 ? "" : "s");
}

std::string unknown_name(std::string_view kind, std::string_view name, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 30;
  constexpr std::size_t longest_compared = 100;
  std::string message = fmt::format("unknown {} {}", kind, excerpt(name, longest_compared));
  if (known.empty()) return message + "; there are none";

  const std::string* nearest = nullptr;
  std::size_t least = std::min(name.size(), 2 + name.size() / 4 + 1);
  for (const std::string& candidate : known) {
    if (std::max(name.size(), candidate.size()) > longest_compared) continue;
    if (const std::size_t distance = edit_distance(name, candidate); distance < least) {
      least = distance;
      nearest = &candidate;
    }
  }
  if (nearest != nullptr) message += fmt::format(" (did you mean \"{}\"?)", *nearest);
  message += "; the choices are " + join(known.first(std::min(known.size(), most_listed)), ", ");
  if (known.size() > most_listed) message += fmt::format(" and {} more", known.size() - most_listed);
  return message;
}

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

std::string shell_quoted(std::string_view word) {
  const auto plain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-./,:=@+").find(c) != std::string_view::npos;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

}  // namespace rigproof
