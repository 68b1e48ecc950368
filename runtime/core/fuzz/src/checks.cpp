#include "fuzz/checks.h"

#include <cstdio>
#include <cstdlib>
#include <string>

namespace rigproof::fuzz {

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "A promise is broken: %s\n", promise);
  std::abort();
}

void touch(std::string_view text) {
  static std::string copy;
  copy.assign(text);
}

void check_triangles(std::span<const double> vertices, std::span<const std::uint32_t> indices) {
  touch(vertices);
  require(vertices.size() % 2 == 0, "vertices are pairs");
  require(indices.size() % 3 == 0, "a triangle has three indices");
  for (const std::uint32_t index : indices) require(index < vertices.size() / 2, "an index names a vertex");
}

void check_draw_list(DrawList items) {
  for (const DrawItem& item : items) {
    touch(item.name);
    touch(item.texture);
    touch(item.uvs);
    touch(name_of(item.blend));
    require(item.texture.empty() || item.uvs.size() == item.vertices.size(), "each vertex has a u and a v");
    check_triangles(item.vertices, item.indices);
  }
}

}  // namespace rigproof::fuzz
