#include "binding/texture_table.h"

namespace rigproof::dragonbones {

std::span<const TextureInfo> TextureTable::all(DrawList drawn) {
  add_new_files();
  for (const DrawItem& item : drawn) index_of(item);
  return textures_;
}

std::optional<std::size_t> TextureTable::first_of(const model::Model& file) {
  add_new_files();
  for (std::size_t i = 0; i < firsts_.size(); ++i) {
    if (world_.files[i].get() == &file) return firsts_[i];
  }
  return std::nullopt;
}

std::int32_t TextureTable::index_of(const DrawItem& item) {
  add_new_files();
  // Two files may use one name, but an item views the very string of its page.
  for (const auto [page, index] : pages_) {
    if (page->image.data() == item.texture.data()) return index;
  }
  for (const std::int32_t index : attached_) {
    if (textures_[index].name == item.texture) return index;
  }
  return attached_.emplace_back(find_or_add(item.texture, textures_.size()));
}

void TextureTable::add_new_files() {
  while (firsts_.size() < world_.files.size()) {
    const model::Model& file = *world_.files[firsts_.size()];
    const std::size_t first = firsts_.emplace_back(textures_.size());
    for (const model::Page& page : file.pages) pages_.push_back({&page, find_or_add(page.image, first)});
  }
}

std::int32_t TextureTable::find_or_add(std::string_view name, std::size_t first) {
  while (first < textures_.size() && textures_[first].name != name) ++first;
  if (first == textures_.size()) textures_.push_back({std::string(name), std::string(name)});
  return static_cast<std::int32_t>(first);
}

}  // namespace rigproof::dragonbones
