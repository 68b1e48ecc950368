// Atlases are JSON in the layout of TexturePacker, which the editor also writes.
#include <fmt/core.h>

#include <algorithm>

#include "load/reader.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::spriter {
namespace {

struct Region {
  Point whole_size;
  Rectangle kept;
  std::array<double, 8> uvs{};
  bool is_polygon = false;
};

struct Atlas {
  std::string file_name;
  std::string image;
  std::map<std::string, Region> regions;
};

std::string last_component(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

Point read_size(const Element& element) {
  const Point size{element.number("w", -1), element.number("h", -1)};
  if (size.x < 0 || size.y < 0) element.fail("`w` and `h` must be given, and be 0 or more");
  return size;
}

Region read_region(json::View object, Point page) {
  const Element element(object);
  const Element frame(object.at("frame"));
  const Point size = read_size(frame);
  const std::optional<Element> whole = element.child("sourceSize");
  Region region{whole ? read_size(*whole) : size};
  const auto triangles = object.find("triangles");
  region.is_polygon = triangles && triangles->is(json::Type::array) && triangles->size() > 0;
  const auto [width, height] = region.whole_size;
  if (const auto trim = element.child("spriteSourceSize"); trim && width >= 1 && height >= 1) {
    const Point at{trim->number("x", 0), trim->number("y", 0)};
    region.kept = {at.x / width, at.y / height, (at.x + size.x) / width, (at.y + size.y) / height};
  }
  // A rotated region lies a quarter turn clockwise in the page, but states its upright size.
  const bool rotated = element.boolean("rotated", false);
  const Point corner{frame.number("x", 0), frame.number("y", 0)};
  const double left = corner.x / page.x;
  const double top = corner.y / page.y;
  const double right = (corner.x + (rotated ? size.y : size.x)) / page.x;
  const double bottom = (corner.y + (rotated ? size.x : size.y)) / page.y;
  region.uvs = {left, top, right, top, right, bottom, left, bottom};
  if (rotated) std::rotate(region.uvs.begin(), region.uvs.begin() + 2, region.uvs.end());
  return region;
}

Atlas read_atlas(const Source& source) {
  json::Document document(max_input_entries);
  const json::View root = document.parse(decode_text(source.bytes, source.name), source.name);
  const json::View meta = root.at("meta");
  const Point page = read_size(Element(meta.at("size")));
  if (page.x < 1 || page.y < 1) meta.at("size").fail("the image must be at least 1 by 1");
  Atlas atlas{last_component(source.name), read_name(Element(meta), "image")};
  if (atlas.image.empty()) meta.fail("`image` must name the atlas's image");
  const json::View frames = root.at("frames");
  if (frames.is(json::Type::array)) {
    for (const json::View frame : frames.items()) {
      atlas.regions[std::string(frame.at("filename").string())] = read_region(frame, page);
    }
  } else {
    for (const auto [name, frame] : frames.members())
      atlas.regions[std::string(name)] = read_region(frame, page);
  }
  return atlas;
}

/// The atlas that the file's folder names, or else the first that has the image.
const Atlas* atlas_of(const File& file, const std::vector<Atlas>& atlases) {
  const Atlas* first = nullptr;
  for (const Atlas& atlas : atlases) {
    if (!atlas.regions.contains(file.name)) continue;
    if (atlas.file_name == last_component(file.atlas_name)) return &atlas;
    if (first == nullptr) first = &atlas;
  }
  return first;
}

}  // namespace

void apply_atlases(Project& project, std::span<const Source> sources) {
  std::vector<Atlas> atlases;
  for (const Source& source : sources) atlases.push_back(read_atlas(source));
  std::map<std::string, std::size_t> missing;
  std::size_t images = 0;
  std::size_t found = 0;
  for (File& file : project.files) {
    if (file.is_sound) continue;
    ++images;
    if (const Atlas* atlas = atlas_of(file, atlases)) {
      const Region& region = atlas->regions.at(file.name);
      if (region.is_polygon) note_unread(project, "regions packed as polygons", atlas->file_name);
      ++found;
      file.in_atlas = true;
      file.texture = atlas->image;
      file.kept = region.kept;
      file.uvs = region.uvs;
      if (file.size == Point{}) file.size = region.whole_size;
    } else if (file.states_region) {
      note_unread(project, "an atlas region written into the project (`ax`, `ay`, `aw`, `ah`)", file.name);
    } else if (!file.atlas_name.empty()) {
      ++missing[file.atlas_name];
    }
  }
  project.lacks_all_regions = !atlases.empty() && images > 0 && found == 0;
  for (const auto& [name, count] : missing) {
    project.warnings.push_back(fmt::format("the atlas {} is missing or lacks {}; whole image files stand in",
                                           excerpt(name, 100), counted(count, "image")));
  }
}

}  // namespace rigproof::spriter
