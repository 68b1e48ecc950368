// Atlases are JSON in the layout of TexturePacker, which the editor also writes.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "load/reader.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::spriter {
namespace {

struct Frame {
  Region region;
  Point whole_size;
  bool is_polygon = false;
};

struct Page {
  std::string image;
  std::optional<Point> size;
};

/// From an image's path in the project to the name of its frame.
using Naming = std::string (*)(const std::string& path);

struct Atlas {
  std::string file_name;
  Page page;
  std::map<std::string, Frame> frames;
  Naming naming = nullptr;
};

std::string last_component(const std::string& path) {
  return path.substr(path.find_last_of("/\\") + 1);
}

std::string before_dot(const std::string& path) {
  return path.substr(0, path.find('.'));
}

/// Packers may drop the folders or the extension. It is the first naming that finds the most frames.
void choose_naming(Atlas& atlas, const std::vector<File>& files) {
  static constexpr std::array<Naming, 4> namings{
      [](const std::string& path) { return path; }, before_dot, last_component,
      [](const std::string& path) { return before_dot(last_component(path)); }};
  std::size_t most = 0;
  atlas.naming = namings.front();
  for (const Naming naming : namings) {
    std::set<std::string> found;
    for (const File& file : files) {
      std::string name = naming(file.name);
      if (!file.is_sound && atlas.frames.contains(name)) found.insert(std::move(name));
    }
    if (found.size() > most) atlas.naming = naming;
    most = std::max(most, found.size());
    if (most == atlas.frames.size()) return;
  }
}

Point read_size(const Element& element) {
  const Point size{element.number("w", -1), element.number("h", -1)};
  if (size.x < 0 || size.y < 0) element.fail("`w` and `h` must be given, and be 0 or more");
  return size;
}

Frame read_frame(json::View object) {
  const Element element(object);
  const Element area(object.at("frame"));
  Frame frame{{.corner = {area.number("x", 0), area.number("y", 0)},
               .size = read_size(area),
               .rotated = element.boolean("rotated", false)}};
  if (const auto trim = element.child("spriteSourceSize"))
    frame.region.trim = {trim->number("x", 0), trim->number("y", 0)};
  const std::optional<Element> whole = element.child("sourceSize");
  frame.whole_size = whole ? read_size(*whole) : frame.region.size;
  const auto triangles = object.find("triangles");
  frame.is_polygon = triangles && triangles->is(json::Type::array) && triangles->size() > 0;
  return frame;
}

/// What the editor calls the image of an atlas or a project of this name.
std::string image_named_after(const std::string& path) {
  const std::string name = last_component(path);
  return name.substr(0, name.rfind('.')) + ".png";
}

Page read_page(const Element& root, const std::string& file) {
  const std::optional<Element> meta = root.child("meta");
  Page page{meta ? read_name(*meta, "image") : ""};
  if (page.image.empty()) page.image = image_named_after(file);
  if (const auto size = meta ? meta->child("size") : std::nullopt) {
    page.size = read_size(*size);
    if (page.size->x < 1 || page.size->y < 1) size->fail("the image must be at least 1 by 1");
  }
  return page;
}

Atlas read_atlas(const Source& source) {
  json::Document document(max_input_entries);
  const json::View root = document.parse(decode_text(source.bytes, source.name), source.name);
  const json::View frames = root.at("frames");
  Atlas atlas{last_component(source.name), read_page(Element(root), source.name)};
  if (frames.is(json::Type::array)) {
    for (const json::View frame : frames.items())
      atlas.frames[std::string(frame.at("filename").string())] = read_frame(frame);
  } else {
    for (const auto [name, frame] : frames.members()) atlas.frames[std::string(name)] = read_frame(frame);
  }
  return atlas;
}

void place_in_page(File& file, const Region& region, Point whole_size, const Page& page) {
  const auto& [corner, size, trim, rotated] = region;
  if (const auto [width, height] = whole_size; width >= 1 && height >= 1)
    file.kept = {trim.x / width, trim.y / height, (trim.x + size.x) / width, (trim.y + size.y) / height};
  const Point unit = page.size.value_or(Point{1, 1});
  const double left = corner.x / unit.x;
  const double top = corner.y / unit.y;
  const double right = (corner.x + (rotated ? size.y : size.x)) / unit.x;
  const double bottom = (corner.y + (rotated ? size.x : size.y)) / unit.y;
  file.uvs = {left, top, right, top, right, bottom, left, bottom};
  if (rotated) std::rotate(file.uvs.begin(), file.uvs.begin() + 2, file.uvs.end());
  file.in_atlas = true;
  file.is_trimmed = file.kept != Rectangle{};
  file.uvs_in_pixels = !page.size;
  file.texture = page.image;
  if (file.size == Point{}) file.size = whole_size;
}

/// For a region that the project states. Games that have those ship the atlas's image without its JSON.
Page page_of(const File& file, const Project& project, const std::vector<Atlas>& atlases) {
  const std::string& first = project.atlas_names.empty() ? project.source : project.atlas_names.front();
  const std::string& name = file.atlas_name.empty() ? first : file.atlas_name;
  const auto atlas = std::ranges::find(atlases, last_component(name), &Atlas::file_name);
  return atlas != atlases.end() ? atlas->page : Page{image_named_after(name)};
}

/// The atlas that the file's folder names, or else the first that has the image.
const Atlas* atlas_of(const File& file, const std::vector<Atlas>& atlases) {
  const Atlas* first = nullptr;
  for (const Atlas& atlas : atlases) {
    if (!atlas.frames.contains(atlas.naming(file.name))) continue;
    if (atlas.file_name == last_component(file.atlas_name)) return &atlas;
    if (first == nullptr) first = &atlas;
  }
  return first;
}

}  // namespace

void apply_atlases(Project& project, std::span<const Source> sources) {
  std::vector<Atlas> atlases;
  for (const Source& source : sources) choose_naming(atlases.emplace_back(read_atlas(source)), project.files);
  std::map<std::string, std::size_t> missing;
  std::size_t images = 0;
  for (File& file : project.files) {
    if (file.is_sound) continue;
    ++images;
    if (const Atlas* atlas = atlas_of(file, atlases)) {
      const Frame& frame = atlas->frames.at(atlas->naming(file.name));
      if (frame.is_polygon) note_unread(project, "regions packed as polygons", atlas->file_name);
      place_in_page(file, frame.region, frame.whole_size, atlas->page);
    } else if (file.region) {
      const Point whole_size = file.size == Point{} ? file.region->size : file.size;
      place_in_page(file, *file.region, whole_size, page_of(file, project, atlases));
      file.in_stated_region = true;
    } else if (file.states_region) {
      note_unread(project, "an atlas region in the project that lacks `aw` or `ah`", file.name);
    } else if (!file.atlas_name.empty()) {
      ++missing[file.atlas_name];
    }
  }
  project.lacks_all_regions =
      !atlases.empty() && images > 0 && std::ranges::none_of(project.files, &File::in_atlas);
  for (const auto& [name, count] : missing) {
    project.warnings.push_back(fmt::format("the atlas {} is missing or lacks {}; whole image files stand in",
                                           excerpt(name, 100), counted(count, "image")));
  }
}

}  // namespace rigproof::spriter
