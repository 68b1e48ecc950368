#include "drawing_rules.h"

#include "explore/tree.h"

namespace rigproof::formats::dragonbones_format {
namespace {

pixels::Sheet sheet_of_atlas(const json::Value& atlas) {
  using explore::number_at;
  const std::string image = explore::text_at(atlas, "imagePath");
  pixels::Sheet sheet{image, image, {number_at(atlas, "width"), number_at(atlas, "height")}};
  for (const json::Value& packed : explore::list(atlas, "SubTexture")) {
    pixels::Region& region =
        sheet.regions.emplace_back(pixels::Region{{number_at(packed, "x"), number_at(packed, "y")},
                                                  {number_at(packed, "width"), number_at(packed, "height")},
                                                  pixels::is_set(json::member(packed, "rotated"))});
    const Point whole{number_at(packed, "frameWidth"), number_at(packed, "frameHeight")};
    if (whole.x > 0 && whole.y > 0)
      region.trim({-number_at(packed, "frameX"), -number_at(packed, "frameY")}, whole);
  }
  return sheet;
}

std::vector<pixels::Sheet> sheets_in_file(const json::Value& document) {
  if (document.contains("SubTexture")) return {sheet_of_atlas(document)};
  if (const std::string attached = explore::text_at(document, "attach"); !attached.empty())
    return {{attached, attached}};
  std::vector<pixels::Sheet> sheets;
  for (const json::Value& embedded : explore::list(document, "textureAtlas"))
    sheets.push_back(sheet_of_atlas(embedded));
  return sheets;
}

}  // namespace

const pixels::DrawingRules& drawing_rules() {
  static const pixels::DrawingRules rules{.sheets = sheets_in_file};
  return rules;
}

}  // namespace rigproof::formats::dragonbones_format
