#include "load/images.h"

#include <algorithm>

#include "load/loader.h"

namespace rigproof::openbone {
namespace {

constexpr Rect unit_rect{{0, 0}, {1, 1}};

std::vector<double> corners_of(const Rect& rect) {
  return {rect.min.x, rect.min.y, rect.max.x, rect.min.y, rect.max.x, rect.max.y, rect.min.x, rect.max.y};
}

Rect fraction_of(Point whole, Point origin, Point size) {
  return {{origin.x / whole.x, origin.y / whole.y},
          {(origin.x + size.x) / whole.x, (origin.y + size.y) / whole.y}};
}

Point size_in(Fields thing) {
  return {thing.number("width", 0), thing.number("height", 0)};
}

Texture read_texture(Fields image) {
  const Point size = size_in(image);
  return {std::string(image.text("id")), std::string(image.text("src")), size.x, size.y};
}

}  // namespace

void Images::load(Loader& loader, Fields root) {
  std::vector<Texture>& textures = loader.doc.contents.textures;
  for (const Fields image : root.list("images")) {
    Loader::declare(names_, image);
    images_.push_back({size_in(image)});
    textures.push_back(read_texture(image));
  }
  const auto found = root.find("atlas");
  if (!found) return;
  const Fields atlas(*found);
  premultiplied_ = atlas.flag("premultipliedAlpha", false);
  for (const Fields page : atlas.list("pages")) {
    Loader::declare(page_names_, page);
    page_sizes_.push_back({page.positive("width"), page.positive("height")});
    Texture& texture = textures.emplace_back(read_texture(page));
    texture.premultiplied = premultiplied_;
    texture.min_filter = atlas.name("filterMin", "linear");
    texture.mag_filter = atlas.name("filterMag", "linear");
    texture.wrap_x = atlas.name("wrapX", "clamp");
    texture.wrap_y = atlas.name("wrapY", "clamp");
    loader.reserve(page.view(), texture.min_filter.size() + texture.mag_filter.size() +
                                    texture.wrap_x.size() + texture.wrap_y.size());
  }
  for (const Fields region : atlas.list("regions")) load_region(loader, region);
  // An atlas may hold only the white block, beside images that have files of their own.
  const auto is_packed = [](const Image& image) { return image.packing.has_value(); };
  const auto has_file = [](const Texture& texture) { return !texture.source.empty(); };
  loader.doc.contents.lacks_all_regions =
      !images_.empty() && std::none_of(images_.begin(), images_.end(), is_packed) &&
      (!atlas.list("regions").empty() ||
       std::none_of(textures.begin(), textures.begin() + std::ssize(images_), has_file));
  if (const auto white = atlas.find("white")) {
    const Fields block(*white);
    white_page_ = loader.resolve(page_names_, block.find("page"), "atlas page");
    if (white_page_ == none) return;
    white_uv_ = {(block.point().x + size_in(block).x / 2) / page_sizes_[white_page_].x,
                 (block.point().y + size_in(block).y / 2) / page_sizes_[white_page_].y};
  }
}

void Images::load_region(Loader& loader, Fields region) {
  const Index image = loader.resolve(names_, region.find("image"), "image");
  Packing packing{loader.resolve(page_names_, region.find("page"), "atlas page")};
  if (image == none || packing.page == none) return;
  const Point page = page_sizes_[packing.page];
  const Point at = region.point();
  const Point size = size_in(region);
  const Point margin{region.number("offsetX", 0), region.number("offsetY", 0)};
  const Point original{region.positive("originalWidth"), region.positive("originalHeight")};

  packing.rotated = region.flag("rotated", false);
  if (packing.rotated) {
    packing.to_page = {0,
                       original.x / page.y,
                       -original.y / page.x,
                       0,
                       (at.x + size.y + margin.y) / page.x,
                       (at.y - margin.x) / page.y};
  } else {
    packing.to_page = {original.x / page.x,       0, 0, original.y / page.y, (at.x - margin.x) / page.x,
                       (at.y - margin.y) / page.y};
  }
  if (margin != Point{} || size != original) packing.kept = fraction_of(original, margin, size);
  packing.polygon = region.pairs("polygon");
  for (std::size_t i = 0; i < packing.polygon.size(); ++i) {
    packing.polygon[i] = as_float32(packing.polygon[i] / (i % 2 == 0 ? original.x : original.y));
  }
  images_[image].packing = std::move(packing);
}

model::Picture Images::mapped(Index image, std::vector<double> uvs) const {
  model::Picture picture;
  Matrix to_page;
  if (image != none) {
    picture.texture = names_.id(image);
    if (const auto& packing = images_[image].packing) {
      picture.texture = page_names_.id(packing->page);
      picture.premultiplied = premultiplied_;
      picture.packed = true;
      picture.rotated = packing->rotated;
      picture.trimmed = packing->kept.has_value();
      to_page = packing->to_page;
    }
  }
  for (std::size_t i = 0; i < uvs.size(); i += 2) {
    const Point uv = to_page.apply({uvs[i], uvs[i + 1]});
    uvs[i] = as_float32(uv.x);
    uvs[i + 1] = as_float32(uv.y);
  }
  picture.uvs = std::move(uvs);
  return picture;
}

model::Picture Images::quad(Index image, const Rect& part) const {
  std::vector<double> uvs = corners_of(part);
  std::transform(uvs.begin(), uvs.end(), uvs.begin(), as_float32);
  model::Picture picture = mapped(image, std::move(uvs));
  picture.indices = {0, 1, 2, 0, 2, 3};
  return picture;
}

model::Picture Images::whole(Index image) const {
  return quad(image, unit_rect);
}

model::Picture Images::region(Index image) const {
  if (image == none || !images_[image].packing) return whole(image);
  const Packing& packing = *images_[image].packing;
  if (packing.polygon.size() < 6) {
    model::Picture picture = quad(image, packing.kept.value_or(unit_rect));
    if (packing.kept) picture.cut = corners_of(*packing.kept);
    return picture;
  }
  model::Picture picture = mapped(image, packing.polygon);
  picture.polygon = true;
  picture.cut = packing.polygon;
  for (std::uint32_t corner = 2; corner < packing.polygon.size() / 2; ++corner) {
    picture.indices.insert(picture.indices.end(), {0, corner - 1, corner});
  }
  return picture;
}

std::optional<model::Picture> Images::sequence_frame(Index image, Fields frame) const {
  // Which part of the image the frame shows, and which part of the quad that covers.
  Rect shown = unit_rect;
  Rect covered = unit_rect;
  Point size = images_[image].size;
  if (const auto rect = frame.find("rect")) {
    if (size.x <= 0 || size.y <= 0) rect->fail("is part of an image that has no size");
    shown = fraction_of(size, Fields(*rect).point(), size_in(*rect));
    size = size_in(*rect);
  }
  if (const auto found = frame.find("trim")) {
    const Fields trim(*found);
    covered = fraction_of({trim.positive("sourceWidth"), trim.positive("sourceHeight")}, trim.point(), size);
  }
  if (const auto& packing = images_[image].packing; packing && packing->kept) {
    const Rect& kept = *packing->kept;
    const Rect both{{std::max(shown.min.x, kept.min.x), std::max(shown.min.y, kept.min.y)},
                    {std::min(shown.max.x, kept.max.x), std::min(shown.max.y, kept.max.y)}};
    if (both.min.x >= both.max.x || both.min.y >= both.max.y) return std::nullopt;
    const auto onto_quad = [&](Point uv) {
      return Point{mix(covered.min.x, covered.max.x, (uv.x - shown.min.x) / (shown.max.x - shown.min.x)),
                   mix(covered.min.y, covered.max.y, (uv.y - shown.min.y) / (shown.max.y - shown.min.y))};
    };
    covered = {onto_quad(both.min), onto_quad(both.max)};
    shown = both;
  }
  model::Picture picture = quad(image, shown);
  if (covered.min != unit_rect.min || covered.max != unit_rect.max) picture.cut = corners_of(covered);
  return picture;
}

void Images::make_plain(model::Picture& picture) const {
  if (white_page_ == none) return;
  picture.texture = page_names_.id(white_page_);
  picture.premultiplied = premultiplied_;
  picture.packed = true;
  for (std::size_t i = 0; i < picture.uvs.size(); ++i) {
    picture.uvs[i] = as_float32(i % 2 == 0 ? white_uv_.x : white_uv_.y);
  }
}

}  // namespace rigproof::openbone
