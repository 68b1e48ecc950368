#include "rigproof/spriter/frame.h"

namespace rigproof::spriter {

bool Box::contains(Point point) const {
  const double determinant = world.determinant();
  if (determinant == 0 || size.x == 0 || size.y == 0) return false;
  const Point offset{point.x - world.x, point.y - world.y};
  const double across = (world.d * offset.x - world.c * offset.y) / determinant / size.x + pivot.x;
  const double down = (world.a * offset.y - world.b * offset.x) / determinant / size.y + pivot.y;
  return across >= 0 && across <= 1 && down >= 0 && down <= 1;
}

std::string_view name_of(EventType type) {
  static constexpr std::array<std::string_view, 6> names{"event", "sound", "variable",
                                                         "tag",   "loop",  "finish"};
  return names.at(static_cast<std::size_t>(type));
}

}  // namespace rigproof::spriter
