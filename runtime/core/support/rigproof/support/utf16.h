#pragma once

#include <string>
#include <string_view>

namespace rigproof {

/// As UTF-8. Half of a surrogate pair becomes U+FFFD.
std::string utf16_to_utf8(std::u16string_view units);

}  // namespace rigproof
