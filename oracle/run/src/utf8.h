#pragma once

#include <string_view>

#include "rigproof/support/text.h"

namespace rigproof::run {

inline bool is_utf8(std::string_view text) {
  while (!text.empty() && utf8_length(text) > 0) text.remove_prefix(utf8_length(text));
  return text.empty();
}

}  // namespace rigproof::run
