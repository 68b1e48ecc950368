#include "inspect/activity.h"

namespace rigproof::spriter::inspection {
namespace {

/// Carries the uvs of the part that an atlas kept out to the corners of the whole image.
std::array<double, 8> extend_uvs(const Rectangle& kept, std::span<const double> uvs) {
  std::array<double, 8> extended{};
  const Point size{kept.right - kept.left, kept.bottom - kept.top};
  const bool empty = size.x == 0 || size.y == 0;
  for (std::size_t corner = 0; corner < 4; ++corner) {
    const double across = empty ? 0 : ((corner == 1 || corner == 2 ? 1 : 0) - kept.left) / size.x;
    const double down = empty ? 0 : ((corner >= 2 ? 1 : 0) - kept.top) / size.y;
    for (const std::size_t axis : {0, 1}) {
      extended[2 * corner + axis] =
          uvs[axis] + across * (uvs[2 + axis] - uvs[axis]) + down * (uvs[6 + axis] - uvs[axis]);
    }
  }
  return extended;
}

}  // namespace

std::vector<std::optional<std::array<double, 8>>> untrimmed_uvs(const Instance& instance) {
  const State& state = Access::state(instance);
  std::vector<std::optional<std::array<double, 8>>> all;
  all.reserve(state.draw_list.size());
  for (const Part& part : state.parts) {
    if (part.kind != Kind::sprite || part.file == none) continue;
    const File& file = state.project->files[part.file];
    const std::span<const double> uvs = state.draw_list[all.size()].uvs;
    all.push_back(file.in_atlas ? std::optional(extend_uvs(file.kept, uvs)) : std::nullopt);
  }
  return all;
}

double milliseconds(const Instance& instance) {
  return Access::state(instance).playhead.time;
}

}  // namespace rigproof::spriter::inspection
