#include <fmt/core.h>

#include "load/loader.h"

namespace rigproof::dragonbones::load {
namespace {

std::array<Point, 4> image_corners(const model::Region& region, double scale, Point pivot) {
  const double width = region.rotated ? region.area.height : region.area.width;
  const double height = region.rotated ? region.area.width : region.area.height;
  const model::Rect whole = region.trimmed ? region.frame : model::Rect{0, 0, width, height};
  const double left = -(pivot.x * (whole.width * scale) + whole.x * scale);
  const double top = -(pivot.y * (whole.height * scale) + whole.y * scale);
  const double right = left + width * scale;
  const double bottom = top + height * scale;
  return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

}  // namespace

std::vector<double> page_uvs(const model::Page& page, const model::Region& region,
                             std::span<const float> own) {
  std::vector<double> uvs(own.size());
  for (std::size_t i = 0; i < own.size(); i += 2) {
    const double u = region.rotated ? 1 - double{own[i + 1]} : own[i];
    const double v = region.rotated ? own[i] : own[i + 1];
    uvs[i] = (region.area.x + u * region.area.width) / (page.width > 0 ? page.width : 1);
    uvs[i + 1] = (region.area.y + v * region.area.height) / (page.height > 0 ? page.height : 1);
  }
  return uvs;
}

void read_atlas(FileLoad& file, const Fields& atlas) {
  model::Model& model = file.model;
  const double scale = atlas.number("scale", 1);
  if (std::abs(scale) < 1e-9) atlas.fail("scale", "an atlas's scale cannot be 0");
  const auto page = static_cast<Index>(model.pages.size());
  model.pages.push_back(
      {atlas.text("imagePath"), atlas.number("width", 0), atlas.number("height", 0), 1 / scale});
  for (const Fields& source : atlas.objects("SubTexture")) {
    if (!model.region_names.add(source.text("name"), model.regions.size())) continue;
    file.spend(48, source);
    const model::Rect frame{source.number("frameX", 0), source.number("frameY", 0),
                            source.number("frameWidth", 0), source.number("frameHeight", 0)};
    model.regions.push_back({.page = page,
                             .area = {source.number("x", 0), source.number("y", 0), source.number("width", 0),
                                      source.number("height", 0)},
                             .frame = frame,
                             .trimmed = frame.width > 0 && frame.height > 0,
                             .rotated = source.flag("rotated", false)});
  }
}

void place_in_atlas(FileLoad& file, model::Attachment& attachment) {
  using Kind = model::Attachment::Kind;
  const model::Model& model = file.model;
  const bool is_image = attachment.kind == Kind::image;
  if (!is_image && (attachment.kind != Kind::mesh || attachment.geometry == none)) return;
  attachment.region = model.region_names.find(attachment.source);
  if (attachment.region == none) {
    file.warnings.add(model.pages.empty()
                          ? "there is no atlas, so nothing is drawn"
                          : fmt::format("no atlas has the region {}", quote(attachment.source)));
    return;
  }
  const model::Region& region = model.regions[attachment.region];
  const model::Page& page = model.pages[region.page];
  constexpr std::array<float, 8> whole_region{0, 0, 1, 0, 1, 1, 0, 1};
  attachment.uvs = is_image ? page_uvs(page, region, whole_region)
                            : page_uvs(page, region, model.geometries[attachment.geometry].uvs);
  if (is_image) attachment.corners = image_corners(region, page.scale, attachment.pivot);
}

}  // namespace rigproof::dragonbones::load
