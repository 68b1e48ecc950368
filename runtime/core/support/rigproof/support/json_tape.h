#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

// Reads what simdjson has parsed, laid out as its doc/tape.md says. Its own header takes seconds to compile,
// and a call into another file for each value would take longer than the parsing.
namespace rigproof::json::tape {

/// A tag in the top byte, and a payload.
using Word = std::uint64_t;

inline char tag(const Word* word) {
  return static_cast<char>(*word >> 56);
}

inline bool is_number(const Word* word) {
  return tag(word) == 'd' || tag(word) == 'l' || tag(word) == 'u';
}

inline double number(const Word* word) {
  if (tag(word) == 'l') return static_cast<double>(static_cast<std::int64_t>(word[1]));
  return tag(word) == 'd' ? std::bit_cast<double>(word[1]) : static_cast<double>(word[1]);
}

inline std::string_view string(const Word* word, const char* strings) {
  const char* entry = strings + (*word << 8 >> 8);
  std::uint32_t length = 0;
  std::memcpy(&length, entry, sizeof length);
  return {entry + sizeof length, length};
}

/// A container counts what it holds up to this.
inline constexpr std::size_t most_counted = 0xFFFFFF;

inline std::size_t count(const Word* container) {
  return *container >> 32 & most_counted;
}

/// The word that closes an array or an object.
inline const Word* end(const Word* container, const Word* first_word) {
  return first_word + static_cast<std::uint32_t>(*container) - 1;
}

/// The word after a value and all that it holds.
inline const Word* after(const Word* word, const Word* first_word) {
  if (tag(word) == '[' || tag(word) == '{') return end(word, first_word) + 1;
  return word + (is_number(word) ? 2 : 1);
}

}  // namespace rigproof::json::tape
