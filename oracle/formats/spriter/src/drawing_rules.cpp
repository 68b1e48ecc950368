#include "drawing_rules.h"

#include "explore/tree.h"

namespace rigproof::formats::spriter_parts {
namespace {

/// A trace has the corners and uvs of the untrimmed image, and only the trimmed quad is drawn.
void cut_to_trimmed_quads(const trace::Frame& frame, pixels::Scene& scene) {
  for (std::size_t i = 0; i < frame.slots.size(); ++i) {
    const json::Value* trimmed = json::member(frame.slots[i].details, "trimmed");
    const json::Value* vertices = trimmed != nullptr ? json::member(*trimmed, "vertices") : nullptr;
    if (vertices != nullptr) scene.items[i].cut_to(pixels::points_of(pixels::numbers_in(*vertices)));
  }
}

Point pair_in(const json::Value& object, std::string_view key, std::string_view x, std::string_view y) {
  const json::Value* pair = json::member(object, key);
  return pair != nullptr ? Point{explore::number_at(*pair, x), explore::number_at(*pair, y)} : Point{};
}

pixels::Region packed_region(const json::Value& packed) {
  pixels::Region region{pair_in(packed, "frame", "x", "y"), pair_in(packed, "frame", "w", "h"),
                        pixels::is_set(json::member(packed, "rotated"))};
  if (region.rotated) std::swap(region.size.x, region.size.y);
  if (const Point whole = pair_in(packed, "sourceSize", "w", "h"); whole != Point{})
    region.trim(pair_in(packed, "spriteSourceSize", "x", "y"), whole);
  return region;
}

/// The image of the atlas that a folder names, with the regions that the project itself states.
void add_stated_regions(const json::Value& project, const json::Value& folder,
                        std::vector<pixels::Sheet>& sheets) {
  using explore::number_at;
  const auto atlases = explore::list(project, "atlas");
  const double index = number_at(folder, "atlas");
  if (!(index >= 0 && index < static_cast<double>(atlases.size()))) return;
  std::filesystem::path image = explore::text_at(atlases[static_cast<std::size_t>(index)], "name");
  image.replace_extension(".png");
  pixels::Sheet sheet{image.generic_string(), image.generic_string()};
  for (const json::Value& file : explore::list(folder, "file")) {
    if (!file.contains("aw")) continue;
    pixels::Region& region =
        sheet.regions.emplace_back(pixels::Region{{number_at(file, "ax"), number_at(file, "ay")},
                                                  {number_at(file, "aw"), number_at(file, "ah")},
                                                  pixels::is_set(json::member(file, "arot"))});
    if (region.rotated) std::swap(region.size.x, region.size.y);
    region.trim({number_at(file, "axoff"), number_at(file, "ayoff")},
                {number_at(file, "width"), number_at(file, "height")});
  }
  if (!sheet.regions.empty()) sheets.push_back(std::move(sheet));
}

std::vector<pixels::Sheet> sheets_in_file(const json::Value& document) {
  std::vector<pixels::Sheet> sheets;
  for (const json::Value& folder : explore::list(document, "folder")) {
    add_stated_regions(document, folder, sheets);
    for (const json::Value& file : explore::list(folder, "file")) {
      const std::string name = explore::text_at(file, "name");
      if (explore::text_at(file, "type") != "sound")
        sheets.push_back(
            {name, name, {explore::number_at(file, "width"), explore::number_at(file, "height")}});
    }
  }
  const json::Value* meta = json::member(document, "meta");
  const json::Value* frames = json::member(document, "frames");
  if (meta == nullptr || frames == nullptr) return sheets;
  const std::string image = explore::text_at(*meta, "image");
  pixels::Sheet& sheet = sheets.emplace_back(pixels::Sheet{image, image, pair_in(*meta, "size", "w", "h")});
  for (const json::Value& packed : explore::list(document, "frames"))
    sheet.regions.push_back(packed_region(packed));
  if (!frames->is_object()) return sheets;
  for (const json::Member& packed : json::members_of(*frames))
    sheet.regions.push_back(packed_region(packed.second));
  return sheets;
}

}  // namespace

const pixels::DrawingRules& drawing_rules() {
  static const pixels::DrawingRules rules{.complete = cut_to_trimmed_quads, .sheets = sheets_in_file};
  return rules;
}

}  // namespace rigproof::formats::spriter_parts
