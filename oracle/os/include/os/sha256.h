#pragma once

#include <array>
#include <string_view>

namespace rigproof::os {

std::array<unsigned char, 32> sha256(std::string_view bytes);

}  // namespace rigproof::os
