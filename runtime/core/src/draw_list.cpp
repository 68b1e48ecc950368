#include "rigproof/draw_list.h"

#include <array>

namespace rigproof {

std::string_view name_of(BlendMode mode) {
  static constexpr std::array<std::string_view, 14> names{
      "normal", "add",   "alpha",   "darken",   "difference", "erase",  "hard_light",
      "invert", "layer", "lighten", "multiply", "overlay",    "screen", "subtract"};
  return names.at(static_cast<std::size_t>(mode));
}

}  // namespace rigproof
