#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "mistakes.h"
#include "rigproof/support/text.h"

namespace rigproof::pixels {
namespace {

template <class Key>
Mistake sorted_by(std::string detail, Key key) {
  return {"z-order", std::move(detail),
          [key](Scene& scene) { std::ranges::stable_sort(scene.items, {}, key); }};
}

Mistake mirrored_about(std::string detail, double Point::*axis, bool about_origin) {
  return {"mirrored", std::move(detail), [=](Scene& scene) {
            const Point centre =
                about_origin ? scene.origin : Point{scene.size.width / 2.0, scene.size.height / 2.0};
            const auto mirror = [&](Shape& shape) {
              for (Point& vertex : shape.vertices) vertex.*axis = 2 * (centre.*axis) - vertex.*axis;
            };
            for (Item& item : scene.items) mirror(item.shape);
            for (Shape& mask : scene.masks) mirror(mask);
            for (UnknownArea& area : scene.unknown) mirror(area.shape);
          }};
}

/// `rescales` keeps the uvs from 0 to 1, rather than in texels.
Mistake one_page(const Item& owner, bool rescales) {
  return {"atlas-page", "everything is read from " + excerpt(owner.texture_name, 60),
          [page = owner.texture, rescales](Scene& scene) {
            for (Item& item : scene.items) {
              if (item.texture == nullptr) continue;
              const Size own = std::exchange(item.texture, page)->size();
              if (!rescales) continue;
              for (Point& uv : item.uvs)
                uv = {uv.x * page->size().width / own.width, uv.y * page->size().height / own.height};
            }
          }};
}

}  // namespace

std::vector<Mistake> scene_mistakes(const Scene& scene, const std::vector<std::string>& first_order,
                                    Pixel actual_corner) {
  constexpr std::size_t max_pages = 8;
  std::vector<const Item*> pages;
  for (const Item& item : scene.items) {
    if (item.texture != nullptr && std::ranges::count(pages, item.texture, &Item::texture) == 0)
      pages.push_back(&item);
  }
  std::map<std::string, std::size_t> first_places;
  for (const std::string& name : first_order) first_places.emplace(name, first_places.size());
  std::map<std::string, std::size_t> page_places;
  for (const Item* page : pages) page_places.emplace(page->texture_name, page_places.size());
  const auto place_in = [](const auto& places, const std::string& name) {
    return places.contains(name) ? places.at(name) : places.size();
  };

  std::vector<Mistake> mistakes{
      sorted_by("changes of the draw order are ignored",
                [=](const Item& item) { return place_in(first_places, item.name); }),
      {"z-order", "slots are drawn front to back", [](Scene& s) { std::ranges::reverse(s.items); }},
      sorted_by("slots are batched by texture",
                [=](const Item& item) { return place_in(page_places, item.texture_name); }),
      sorted_by("slots are drawn in the order of their names", &Item::name),
      mirrored_about("the picture is upside down", &Point::y, false),
      mirrored_about("the picture has left and right swapped", &Point::x, false),
      mirrored_about("the rig's y axis points the other way", &Point::y, true),
      mirrored_about("the rig's x axis points the other way", &Point::x, true),
      {"background", "the background is not the camera's",
       [=](Scene& s) { s.background = actual_corner | pixel_of(0, 0, 0); }}};
  for (std::size_t i = 0; pages.size() > 1 && i < std::min(pages.size(), max_pages); ++i) {
    for (const bool rescales : {true, false}) mistakes.push_back(one_page(*pages[i], rescales));
  }
  return mistakes;
}

std::vector<Mistake> misorderings(const Scene& scene, std::span<const std::size_t> indices) {
  std::vector<Mistake> mistakes;
  const auto name = [&](std::size_t index) { return excerpt(scene.items[index].name, 60); };
  const auto add_move = [&](std::size_t from, std::size_t to) {
    const auto move = [from, to](Scene& changed) {
      Item* items = changed.items.data();
      std::rotate(items + std::min(from, to), items + (from < to ? from + 1 : from),
                  items + std::max(from, to) + 1);
    };
    if (from == to) return;
    mistakes.push_back({"z-order",
                        fmt::format("{} is drawn {} {}", name(from), from < to ? "over" : "under", name(to)),
                        move, true});
  };
  for (const std::size_t one : indices) {
    for (const std::size_t other : indices) {
      add_move(one, other);
      if (one >= other) continue;
      mistakes.push_back({"z-order", fmt::format("{} and {} change places", name(one), name(other)),
                          [=](Scene& changed) { std::swap(changed.items[one], changed.items[other]); },
                          true});
    }
    add_move(one, 0);
    add_move(one, scene.items.size() - 1);
  }
  return mistakes;
}

}  // namespace rigproof::pixels
