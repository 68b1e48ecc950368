#pragma once

#include <optional>
#include <span>
#include <vector>

#include "play/node.h"
#include "rigproof/contents.h"

namespace rigproof::dragonbones {

/// Numbers the textures that a world draws with: its own asset's, then those of donors and of the game's own
/// attachments, in the order in which it meets them.
class TextureTable {
 public:
  explicit TextureTable(const play::World& world) : world_(world) {}

  /// With those of `drawn`. It lasts until the world next changes.
  std::span<const TextureInfo> all(DrawList drawn);
  std::optional<std::size_t> first_of(const model::Model& file);
  std::int32_t index_of(const DrawItem& item);

 private:
  struct Page {
    const model::Page* page;
    std::int32_t index;
  };

  void add_new_files();
  /// Looks for the name from `first` on, and adds it if it is not there.
  std::int32_t find_or_add(std::string_view name, std::size_t first);

  const play::World& world_;
  std::vector<TextureInfo> textures_;
  /// For each of the world's files.
  std::vector<std::size_t> firsts_;
  std::vector<Page> pages_;
  /// Those of the game's own attachments.
  std::vector<std::int32_t> attached_;
};

}  // namespace rigproof::dragonbones
