#include "drawing_rules.h"

#include <algorithm>
#include <cmath>

#include "explore/tree.h"
#include "rigproof/asset.h"
#include "rigproof/openbone/drawing.h"
#include "suite.h"

namespace rigproof::openbone::harness {
namespace {

std::vector<double> numbers_under(const json::Value& object, std::string_view key, std::size_t least = 0) {
  const json::Value* array = json::member(object, key);
  std::vector<double> numbers = array != nullptr ? pixels::numbers_in(*array) : std::vector<double>();
  numbers.resize(std::max(numbers.size(), least));
  return numbers;
}

pixels::Shape box_around(const Matrix& place, Point half) {
  return {{place.apply({-half.x, -half.y}), place.apply({half.x, -half.y}), place.apply(half),
           place.apply({-half.x, half.y})},
          {0, 1, 2, 0, 2, 3}};
}

/// Text may overflow its box, to either side. No letter is taken to be wider than the font's size.
pixels::Shape room_for_text(std::string_view text, const json::Value& style, const pixels::Shape& box) {
  double lines = 0;
  std::size_t longest = 0;
  for (std::size_t start = 0; start <= text.size(); ++lines) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    longest = std::max(longest, end - start);
    start = end + 1;
  }
  const std::vector<double> m = numbers_under(style, "matrix", 6);
  const Matrix place{m[0], m[1], m[2], m[3], m[4], m[5]};
  const Point corner =
      box.vertices.empty() ? Point{} : Point{box.vertices[0].x - place.x, box.vertices[0].y - place.y};
  const Point half{std::abs((place.d * corner.x - place.c * corner.y) / place.determinant()),
                   std::abs((place.a * corner.y - place.b * corner.x) / place.determinant())};
  const double size = explore::number_at(style, "size");
  const double width = size * static_cast<double>(longest);
  const json::Value* outline = json::member(style, "outline");
  const double rim = outline != nullptr ? explore::number_at(*outline, "width") : 0;
  const double reach = explore::text_at(style, "align") == "center" ? width / 2 : width - half.x;
  return box_around(place, {std::max(half.x, reach) + rim, std::max(half.y, 0.75 * size * lines) + rim});
}

/// A band with mitres. The format does not say how lines join, so the corners are not compared.
pixels::Item stroke_around(const pixels::Item& fill, const json::Value& style, pixels::Scene& scene) {
  const std::vector<double> color = numbers_under(style, "color", 4);
  pixels::Item line{.name = fill.name,
                    .color = {color[0], color[1], color[2], color[3]},
                    .blend = fill.blend,
                    .mask = fill.mask};
  const double half = explore::number_at(style, "width") / 2;
  const std::vector<Point>& outline = fill.shape.vertices;
  const auto count = static_cast<std::uint32_t>(outline.size());
  const auto normal = [&](std::uint32_t edge) {
    const Point along{outline[(edge + 1) % count].x - outline[edge].x,
                      outline[(edge + 1) % count].y - outline[edge].y};
    const double length = std::max(std::sqrt(along.x * along.x + along.y * along.y), 1e-30);
    return Point{-along.y / length, along.x / length};
  };
  for (std::uint32_t i = 0; i < count; ++i) {
    const Point in = normal((i + count - 1) % count);
    const Point out = normal(i);
    const double stretch = half / std::max(1 + in.x * out.x + in.y * out.y, 0.02);
    const Point mitre{(in.x + out.x) * stretch, (in.y + out.y) * stretch};
    const Point at = outline[i];
    line.shape.vertices.insert(line.shape.vertices.end(),
                               {{at.x + mitre.x, at.y + mitre.y}, {at.x - mitre.x, at.y - mitre.y}});
    const std::uint32_t next = 2 * ((i + 1) % count);
    line.shape.indices.insert(line.shape.indices.end(), {2 * i, 2 * i + 1, next, next, 2 * i + 1, next + 1});
    const double reach = std::max({1.5 * half, std::abs(mitre.x), std::abs(mitre.y)});
    scene.unknown.push_back({"stroke-corners", box_around({.x = at.x, .y = at.y}, {reach, reach}), true});
  }
  line.uvs.resize(line.shape.vertices.size());
  return line;
}

void apply_details(const json::Value& details, std::size_t masks, pixels::Item& item) {
  if (const std::vector<double> dark = numbers_under(details, "dark"); dark.size() >= 3)
    item.dark = {dark[0], dark[1], dark[2]};
  const std::vector<double> colors = numbers_under(details, "colors");
  for (std::size_t i = 0; i + 3 < colors.size(); i += 4)
    item.vertex_colors.push_back({colors[i], colors[i + 1], colors[i + 2], colors[i + 3]});
  if (const double clip = explore::number_at(details, "clip", -1);
      clip >= 0 && clip < static_cast<double>(masks))
    item.mask = static_cast<std::size_t>(clip);
}

void complete_scene(const trace::Frame& frame, pixels::Scene& scene) {
  for (const json::Value& mask : explore::list(frame.groups, "masks"))
    scene.masks.push_back(pixels::shape_of(numbers_under(mask, "vertices"), numbers_under(mask, "indices")));
  // Styles come in the order of their slots.
  std::span<const json::Value> styles = explore::list(frame.groups, "styles");
  std::vector<pixels::Item> fills = std::exchange(scene.items, {});
  for (std::size_t i = 0; i < fills.size(); ++i) {
    pixels::Item& item = fills[i];
    const json::Value& details = frame.slots[i].details;
    apply_details(details, scene.masks.size(), item);
    const bool has_style = !styles.empty() && explore::text_at(styles.front(), "slot") == item.name;
    const json::Value* text = has_style ? json::member(styles.front(), "text") : nullptr;
    const json::Value* stroke = has_style ? json::member(styles.front(), "stroke") : nullptr;
    if (has_style) styles = styles.subspan(1);
    if (details.contains("text")) {
      const std::string words = explore::text_at(details, "text");
      scene.unknown.push_back(
          {"text", text != nullptr ? room_for_text(words, *text, item.shape) : item.shape});
      continue;
    }
    scene.items.push_back(item);
    if (stroke != nullptr) scene.items.push_back(stroke_around(item, *stroke, scene));
  }
}

std::vector<TextureInfo> textures_of_document(const std::filesystem::path& asset) {
  return rigproof::Asset::load(document_behind(asset)).contents().textures;
}

/// White, opaque out to 0.35 of its radius, and fading from there with the power 1.6.
std::optional<pixels::Image> particle_dot(std::string_view name) {
  if (name != particle_dot_texture) return std::nullopt;
  constexpr int radius = 32;
  pixels::Image dot({2 * radius, 2 * radius});
  for (int y = 0; y < 2 * radius; ++y) {
    for (int x = 0; x < 2 * radius; ++x) {
      const double inward = 1 - std::hypot(x + 0.5 - radius, y + 0.5 - radius) / radius;
      const double alpha = std::pow(std::clamp(inward / 0.65, 0.0, 1.0), 1.6);
      dot.at(x, y) = pixels::pixel_of(255, 255, 255, static_cast<int>(std::lround(255 * alpha)));
    }
  }
  return dot;
}

pixels::Region region_of_atlas(const json::Value& packed) {
  using explore::number_at;
  pixels::Region region{{number_at(packed, "x"), number_at(packed, "y")},
                        {number_at(packed, "width"), number_at(packed, "height")},
                        pixels::is_set(json::member(packed, "rotated"))};
  if (region.rotated) std::swap(region.size.x, region.size.y);
  region.trim({number_at(packed, "offsetX"), number_at(packed, "offsetY")},
              {number_at(packed, "originalWidth"), number_at(packed, "originalHeight")});
  return region;
}

std::vector<pixels::Sheet> sheets_in_document(const json::Value& document) {
  static const json::Value no_atlas;
  const json::Value& atlas = document.contains("atlas") ? document.at("atlas") : no_atlas;
  std::vector<pixels::Sheet> sheets;
  for (const auto images : {explore::list(document, "images"), explore::list(atlas, "pages")}) {
    for (const json::Value& image : images) {
      pixels::Sheet& sheet = sheets.emplace_back(
          pixels::Sheet{explore::text_at(image, "id"),
                        explore::text_at(image, "src"),
                        {explore::number_at(image, "width"), explore::number_at(image, "height")}});
      for (const json::Value& packed : explore::list(atlas, "regions")) {
        if (explore::text_at(packed, "page") == sheet.name) sheet.regions.push_back(region_of_atlas(packed));
      }
    }
  }
  return sheets;
}

}  // namespace

const pixels::DrawingRules& drawing_rules() {
  static const pixels::DrawingRules rules{
      {"masks", "styles"}, complete_scene, textures_of_document, particle_dot, sheets_in_document};
  return rules;
}

}  // namespace rigproof::openbone::harness
