#pragma once

#include <charconv>
#include <concepts>

namespace rigproof {

/// As std::from_chars, which libc++ has only for whole numbers.
std::from_chars_result from_chars(const char* first, const char* last, double& number);

template <std::integral Whole>
std::from_chars_result from_chars(const char* first, const char* last, Whole& number, int base = 10) {
  return std::from_chars(first, last, number, base);
}

}  // namespace rigproof
