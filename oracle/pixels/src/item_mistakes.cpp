#include <algorithm>
#include <cmath>

#include "mistakes.h"
#include "rigproof/support/text.h"
#include "scan.h"

namespace rigproof::pixels {
namespace {

Point operator+(Point one, Point other) {
  return {one.x + other.x, one.y + other.y};
}
Point operator-(Point one, Point other) {
  return {one.x - other.x, one.y - other.y};
}
Point operator*(Point point, double factor) {
  return {point.x * factor, point.y * factor};
}

bool is_image(const Item& item) {
  return item.shape.vertices.size() == 4;
}

/// The atlas's region, or else the bounds of the uvs.
Region region_of(const Item& item) {
  if (item.texture == nullptr || item.uvs.empty()) return {.size = {1, 1}};
  const auto [left, right] = std::ranges::minmax(item.uvs, {}, &Point::x);
  const auto [top, bottom] = std::ranges::minmax(item.uvs, {}, &Point::y);
  const Point corner{left.x, top.y};
  const Point size{std::max(right.x - left.x, 1e-6), std::max(bottom.y - top.y, 1e-6)};
  if (const Region* region = item.texture->region_at(corner + size * 0.5)) return *region;
  return {corner, size, is_image(item) && item.uvs[0].x == item.uvs[1].x && item.uvs[0].y != item.uvs[1].y};
}

/// `move` takes and gives a place in the region as it lies in the texture, from 0 to 1.
template <class Move>
void move_uvs(Item& item, const Region& region, Move move) {
  for (Point& uv : item.uvs) {
    const Point moved =
        move(Point{(uv.x - region.corner.x) / region.size.x, (uv.y - region.corner.y) / region.size.y});
    uv = region.corner + Point{moved.x * region.size.x, moved.y * region.size.y};
  }
}

void shift_uvs(Item& item, Point texels) {
  for (Point& uv : item.uvs) uv = uv + texels;
}

/// Moves the region's top left edges by `before` texels, and its bottom right ones by `after`.
void resize_uvs(Item& item, Point before, Point after) {
  const Region region = region_of(item);
  move_uvs(item, region, [&](Point p) {
    return Point{p.x + std::lerp(before.x, after.x, p.x) / region.size.x,
                 p.y + std::lerp(before.y, after.y, p.y) / region.size.y};
  });
}

void flip_uvs(Item& item, bool sideways) {
  const Region region = region_of(item);
  move_uvs(item, region, [&](Point p) {
    return sideways != region.rotated ? Point{1 - p.x, p.y} : Point{p.x, 1 - p.y};
  });
}

/// The same for an image's corners, in texels of the upright image.
void resize_quad(std::vector<Point>& corners, Point size, Point before, Point after) {
  const Point origin = corners[0];
  const Point across = (corners[1] - origin) * (1 / size.x);
  const Point down = (corners[3] - origin) * (1 / size.y);
  const auto at = [&](double x, double y) { return origin + across * x + down * y; };
  const Point end = size + after;
  corners = {at(before.x, before.y), at(end.x, before.y), at(end.x, end.y), at(before.x, end.y)};
}

/// Moves a trimmed image by `shift(cut before, cut after)`.
template <class Shift>
void misplace(Item& item, Shift shift) {
  const Region region = region_of(item);
  const Point by = shift(region.cut_before, region.cut_after);
  if (is_image(item) && by != Point{}) resize_quad(item.shape.vertices, region.upright_size(), by, by);
}

void untrim(Item& item, bool with_uvs) {
  const Region region = region_of(item);
  if (!is_image(item) || region.cut_before + region.cut_after == Point{}) return;
  resize_quad(item.shape.vertices, region.upright_size(), region.cut_before * -1, region.cut_after);
  if (with_uvs) resize_quad(item.uvs, region.upright_size(), region.cut_before * -1, region.cut_after);
}

template <class Move>
void misturn(Item& item, Move move) {
  if (const Region region = region_of(item); region.rotated) move_uvs(item, region, move);
}

Point unturned(Point p) {
  return {p.y, 1 - p.x};
}

/// `anchor` is the point of the quad that stays in place, from 0 at its top left to 1.
void keep_packed_size(Item& item, double anchor) {
  const Region region = region_of(item);
  if (!region.rotated || !is_image(item)) return;
  const Point growth = region.size - region.upright_size();
  resize_quad(item.shape.vertices, region.upright_size(), growth * -anchor, growth * (1 - anchor));
}

void draw_as_packed(Item& item, double anchor) {
  keep_packed_size(item, anchor);
  misturn(item, unturned);
}

void read_unturned_area(Item& item) {
  const Point size = region_of(item).size;
  misturn(item, [&](Point p) { return Point{p.y * size.y / size.x, (1 - p.x) * size.x / size.y}; });
}

double signed_area(const Triangle& t) {
  return (t[1].x - t[0].x) * (t[2].y - t[0].y) - (t[1].y - t[0].y) * (t[2].x - t[0].x);
}

bool is_mirrored_image(const Item& item) {
  return is_image(item) && signed_area(first_triangle(item.shape.vertices)) < 0;
}

void cull_back_faces(Item& item) {
  std::vector<std::uint32_t> kept;
  for (std::size_t i = 0; i < item.shape.indices.size(); i += 3) {
    const std::uint32_t* indices = &item.shape.indices[i];
    if (signed_area(triangle_at(item.shape.vertices, indices)) *
            signed_area(triangle_at(item.uvs, indices)) >=
        0)
      kept.insert(kept.end(), indices, indices + 3);
  }
  item.shape.indices = kept;
}

/// Multiplies an image's angle of skew by `factor`, about its centre. One of its axes keeps its direction.
void scale_skew(Item& item, double factor, bool keeps_across) {
  if (!is_image(item)) return;
  std::vector<Point>& corners = item.shape.vertices;
  Point across = (corners[1] - corners[0]) * 0.5;
  Point down = (corners[3] - corners[0]) * 0.5;
  const Point centre = corners[0] + across + down;
  const double skew =
      std::atan((across.x * down.x + across.y * down.y) / (across.x * down.y - across.y * down.x));
  if (!(std::abs(skew) > 1e-4)) return;
  const double turn = skew * (1 - factor) * (keeps_across ? 1 : -1);
  Point& turned = keeps_across ? down : across;
  turned = Matrix{std::cos(turn), std::sin(turn), -std::sin(turn), std::cos(turn)}.apply(turned);
  corners = {centre - across - down, centre + across - down, centre + across + down, centre - across + down};
}

template <class Change>
void recolor(Item& item, Change change) {
  item.color = change(item.color);
  for (Color& color : item.vertex_colors) color = change(color);
}

void replace_blend(Item& item, BlendMode by) {
  if (item.blend != BlendMode::normal) item.blend = by;
}

template <class Move>
void move_vertices(Item& item, Move move) {
  for (Point& vertex : item.shape.vertices) vertex = {move(vertex.x), move(vertex.y)};
}

struct ItemMistake {
  std::string_view name;
  std::string_view detail;
  void (*apply)(Item&);
};

// clang-format off
constexpr ItemMistake known_mistakes[] = {
  {"blend-mode", "blend modes are ignored", [](Item& i) { replace_blend(i, BlendMode::normal); }},
  {"blend-mode", "other modes than normal are drawn as add", [](Item& i) { replace_blend(i, BlendMode::add); }},
  {"blend-mode", "other modes than normal are drawn as multiply", [](Item& i) { replace_blend(i, BlendMode::multiply); }},
  {"blend-mode", "other modes than normal are drawn as screen", [](Item& i) { replace_blend(i, BlendMode::screen); }},
  {"blend-mode", "the mode add is used in place of normal", [](Item& i) { if (i.blend == BlendMode::normal) i.blend = BlendMode::add; }},

  {"color", "the tint is ignored", [](Item& i) { recolor(i, [](Color c) { return Color{.a = c.a}; }); }},
  {"color", "a slot's alpha is ignored", [](Item& i) { recolor(i, [](Color c) { return Color{c.r, c.g, c.b}; }); }},
  {"color", "the colour offset is ignored", [](Item& i) { i.offset = {0, 0, 0, 0}; }},
  {"color", "the dark colour is ignored", [](Item& i) { i.dark = {0, 0, 0, 0}; }},
  {"color", "the colours of vertices are ignored", [](Item& i) { i.vertex_colors.clear(); }},
  {"color", "the tint and the alpha are ignored", [](Item& i) { recolor(i, [](Color) { return Color{}; }); }},
  {"color", "a slot's colours are all ignored", [](Item& i) { recolor(i, [](Color) { return Color{}; }); i.offset = i.dark = {0, 0, 0, 0}; }},
  {"color", "the tint has red and blue swapped", [](Item& i) { recolor(i, [](Color c) { return Color{c.b, c.g, c.r, c.a}; }); }},
  {"color", "the tint is applied twice", [](Item& i) { recolor(i, [](Color c) { return Color{c.r * c.r, c.g * c.g, c.b * c.b, c.a}; }); }},
  {"color", "a slot's alpha is applied twice", [](Item& i) { recolor(i, [](Color c) { return Color{c.r, c.g, c.b, c.a * c.a}; }); }},
  {"color", "the texture has red and blue swapped", [](Item& i) { i.quirks.upload = Upload::red_and_blue_swapped; }},

  {"premultiplied-alpha", "premultiplied texels are multiplied by their alpha again", [](Item& i) { i.quirks.multiplies_after_filtering = true; }},
  {"premultiplied-alpha", "premultiplied colours are blended as straight ones", [](Item& i) { i.quirks.multiplies_after_filtering = true; i.quirks.alpha_multiplications = 2; }},
  {"premultiplied-alpha", "the texture is premultiplied twice", [](Item& i) { i.quirks.upload = Upload::premultiplied_twice; }},
  {"premultiplied-alpha", "straight texels are blended as premultiplied ones", [](Item& i) { i.quirks.upload = Upload::as_stored; }},
  {"premultiplied-alpha", "straight colours are blended as premultiplied ones", [](Item& i) { i.quirks.upload = Upload::as_stored; i.quirks.alpha_multiplications = 0; }},
  {"premultiplied-alpha", "texels are filtered before they are premultiplied", [](Item& i) { i.quirks.upload = Upload::as_stored; i.quirks.multiplies_after_filtering = true; }},
  {"premultiplied-alpha", "the tint is not multiplied by the slot's alpha", [](Item& i) { if (i.color.a < 1) i.quirks.alpha_multiplications = 0; }},
  {"premultiplied-alpha", "the tint is multiplied by the slot's alpha twice", [](Item& i) { if (i.color.a < 1) i.quirks.alpha_multiplications = 2; }},

  {"half-texel", "textures are read half a texel too far right and down", [](Item& i) { shift_uvs(i, {0.5, 0.5}); }},
  {"half-texel", "textures are read half a texel too far left and up", [](Item& i) { shift_uvs(i, {-0.5, -0.5}); }},
  {"half-texel", "textures are read half a texel too far right and up", [](Item& i) { shift_uvs(i, {0.5, -0.5}); }},
  {"half-texel", "textures are read half a texel too far left and down", [](Item& i) { shift_uvs(i, {-0.5, 0.5}); }},
  {"half-texel", "textures are read half a texel too far right", [](Item& i) { shift_uvs(i, {0.5, 0}); }},
  {"half-texel", "textures are read half a texel too far left", [](Item& i) { shift_uvs(i, {-0.5, 0}); }},
  {"half-texel", "textures are read half a texel too far down", [](Item& i) { shift_uvs(i, {0, 0.5}); }},
  {"half-texel", "textures are read half a texel too far up", [](Item& i) { shift_uvs(i, {0, -0.5}); }},
  {"half-texel", "regions are inset by half a texel", [](Item& i) { resize_uvs(i, {0.5, 0.5}, {-0.5, -0.5}); }},
  {"half-texel", "regions are widened by half a texel", [](Item& i) { resize_uvs(i, {-0.5, -0.5}, {0.5, 0.5}); }},
  {"half-texel", "uvs are scaled by the texture's size less one", [](Item& i) {
     if (i.texture == nullptr) return;
     for (Point& uv : i.uvs) uv = {uv.x - uv.x / i.texture->size().width + 0.5, uv.y - uv.y / i.texture->size().height + 0.5};
   }},

  {"filtering", "the nearest texel is read; if that is meant, pass --filtering nearest", [](Item& i) { i.nearest = true; }},
  {"filtering", "texels are interpolated, in spite of --filtering nearest", [](Item& i) { i.nearest = false; }},
  {"filtering", "mipmaps are used", [](Item& i) { i.quirks.has_mipmaps = true; }},

  {"trim", "the offset of a trimmed image is ignored", [](Item& i) { misplace(i, [](Point before, Point) { return before * -1; }); }},
  {"trim", "a trimmed image is centred as if it were whole", [](Item& i) { misplace(i, [](Point before, Point after) { return (after - before) * 0.5; }); }},
  {"trim", "the offset of a trimmed image has the wrong sign", [](Item& i) { misplace(i, [](Point before, Point) { return before * -2; }); }},
  {"trim", "the offset of a trimmed image is measured from the bottom", [](Item& i) { misplace(i, [](Point before, Point after) { return Point{0, after.y - before.y}; }); }},
  {"trim", "the pivot of a trimmed image is taken from its trimmed size", [](Item& i) { misplace(i, [](Point before, Point after) { return (before + after) * 0.5; }); }},
  {"trim", "a trimmed image is stretched to its whole size", [](Item& i) { untrim(i, false); }},
  {"trim", "a trimmed image is read at its whole size, with its neighbours", [](Item& i) { untrim(i, true); }},

  {"rotated-region", "a rotated region is not turned back", [](Item& i) { misturn(i, unturned); }},
  {"rotated-region", "a rotated region is turned the wrong way", [](Item& i) { misturn(i, [](Point p) { return Point{1 - p.x, 1 - p.y}; }); }},
  {"rotated-region", "a rotated region is turned back twice", [](Item& i) { misturn(i, [](Point p) { return Point{1 - p.y, p.x}; }); }},
  {"rotated-region", "a rotated region keeps the width and height that it has in the atlas", [](Item& i) { keep_packed_size(i, 0); }},
  {"rotated-region", "a rotated region has u and v swapped, which mirrors it", [](Item& i) { misturn(i, [](Point p) { return Point{1 - p.x, p.y}; }); }},
  {"rotated-region", "a rotated region is read as if it lay upright", read_unturned_area},
  {"rotated-region", "a rotated region is drawn as it lies, from its corner", [](Item& i) { draw_as_packed(i, 0); }},
  {"rotated-region", "a rotated region is drawn as it lies, about its centre", [](Item& i) { draw_as_packed(i, 0.5); }},

  {"mirrored", "an image with a negative x scale is not mirrored", [](Item& i) { if (is_mirrored_image(i)) flip_uvs(i, true); }},
  {"mirrored", "an image with a negative y scale is not mirrored", [](Item& i) { if (is_mirrored_image(i)) flip_uvs(i, false); }},
  {"mirrored", "images are upside down", [](Item& i) { flip_uvs(i, false); }},
  {"mirrored", "images have left and right swapped", [](Item& i) { flip_uvs(i, true); }},
  {"mirrored", "v runs from the bottom of each region", [](Item& i) { flip_uvs(i, region_of(i).rotated); }},
  {"mirrored", "u runs from the right of each region", [](Item& i) { flip_uvs(i, !region_of(i).rotated); }},
  {"mirrored", "v runs from the bottom of the texture", [](Item& i) { if (i.texture != nullptr) for (Point& uv : i.uvs) uv.y = i.texture->size().height - uv.y; }},
  {"mirrored", "u runs from the right of the texture", [](Item& i) { if (i.texture != nullptr) for (Point& uv : i.uvs) uv.x = i.texture->size().width - uv.x; }},

  {"skew", "an image's skew is ignored", [](Item& i) { scale_skew(i, 0, true); }},
  {"skew", "an image's skew has the wrong sign", [](Item& i) { scale_skew(i, -1, true); }},
  {"skew", "an image's skew is drawn as a rotation", [](Item& i) { scale_skew(i, 0, false); }},

  {"half-pixel", "everything is half a pixel too far right and down", [](Item& i) { move_vertices(i, [](double at) { return at + 0.5; }); }},
  {"half-pixel", "everything is half a pixel too far left and up", [](Item& i) { move_vertices(i, [](double at) { return at - 0.5; }); }},
  {"pixel-snapping", "vertices are rounded to whole pixels", [](Item& i) { move_vertices(i, [](double at) { return std::round(at); }); }},
  {"pixel-snapping", "vertices are truncated to whole pixels", [](Item& i) { move_vertices(i, [](double at) { return std::floor(at); }); }},

  {"culling", "mirrored triangles are culled as back faces", cull_back_faces},
  {"mask", "clipping masks are ignored", [](Item& i) { i.mask.reset(); }},
  {"gamma", "colours are blended in linear light", [](Item& i) { i.quirks.blends_in_linear_light = true; }},
  {"not-drawn", "nothing is drawn", [](Item& i) { i.shape.indices.clear(); }},
};
// clang-format on

template <class Applies>
void add_mistakes(std::vector<Mistake>& mistakes, const std::string& scope, Applies applies, bool is_local) {
  for (const ItemMistake& mistake : known_mistakes) {
    const auto apply = [applies, change = mistake.apply](Scene& scene) {
      for (std::size_t i = 0; i < scene.items.size(); ++i) {
        if (applies(i, scene.items[i])) change(scene.items[i]);
      }
    };
    mistakes.push_back({mistake.name, scope + std::string(mistake.detail), apply, is_local});
  }
}

}  // namespace

std::vector<Mistake> item_mistakes(const Scene& scene) {
  std::vector<Mistake> mistakes;
  add_mistakes(
      mistakes, "", [](std::size_t, const Item&) { return true; }, false);
  if (std::ranges::all_of(scene.items, is_image) || std::ranges::none_of(scene.items, is_image))
    return mistakes;
  add_mistakes(
      mistakes, "on meshes, ", [](std::size_t, const Item& item) { return !is_image(item); }, false);
  add_mistakes(
      mistakes, "on images, ", [](std::size_t, const Item& item) { return is_image(item); }, false);
  return mistakes;
}

std::vector<Mistake> mistakes_in_item(const Scene& scene, std::size_t index) {
  std::vector<Mistake> mistakes;
  add_mistakes(
      mistakes, "for " + excerpt(scene.items[index].name, 60) + ", ",
      [index](std::size_t i, const Item&) { return i == index; }, true);
  return mistakes;
}

}  // namespace rigproof::pixels
