#pragma once

#include <cstring>
#include <string>
#include <string_view>

// A frame has hundreds of short names, and nearly all are those of the frame before. Calls into the standard
// library to copy and compare them would take longer than the frame's numbers do.
namespace rigproof::trace {

inline bool same_text(std::string_view one, std::string_view other) {
  const std::size_t size = one.size();
  if (size != other.size()) return false;
  // Pieces of a fixed size are compared in line. The last may overlap the one before.
  const auto agree = [&]<std::size_t piece>() {
    for (std::size_t at = 0; at + piece < size; at += piece) {
      if (std::memcmp(one.data() + at, other.data() + at, piece) != 0) return false;
    }
    return size == 0 || std::memcmp(one.data() + size - piece, other.data() + size - piece, piece) == 0;
  };
  return size >= 8 ? agree.operator()<8>() : size >= 4 ? agree.operator()<4>() : agree.operator()<1>();
}

inline void update_text(std::string& text, std::string_view wanted) {
  if (!same_text(text, wanted)) text = wanted;
}

}  // namespace rigproof::trace
