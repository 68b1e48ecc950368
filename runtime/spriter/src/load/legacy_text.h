#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rigproof::spriter {

struct ConvertedText {
  /// If it is not whole, it ends in the line that has the first invalid byte.
  std::string utf8;
  bool is_whole = true;
};

/// From an encoding other than Unicode's, named in lower case. Nothing if the system does not know it.
std::optional<ConvertedText> from_legacy_encoding(std::string_view bytes, std::string_view encoding);

}  // namespace rigproof::spriter
