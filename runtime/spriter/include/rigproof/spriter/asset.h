#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace rigproof::spriter {

struct Project;

/// The bytes of a file, and the name by which errors call it.
struct Source {
  std::string name;
  std::string_view bytes;
};

struct AnimationInfo {
  std::string_view name;
  /// Seconds.
  double duration = 0;
  bool loops = true;
};

struct EntityInfo {
  std::string_view name;
  std::vector<AnimationInfo> animations;
  std::vector<std::string_view> character_maps;
};

/// A Spriter project, from SCML or SCON. It is immutable: copies share it, and any thread may use them.
/// Each way of making one throws Error, naming file, place and cause, on input that it cannot play.
class Asset {
 public:
  /// Reads a file, and those of the atlases that it names which stand beside it.
  static Asset load(const std::filesystem::path& file);
  /// Reads a file with these atlases and no others.
  static Asset load(const std::filesystem::path& file, std::span<const std::filesystem::path> atlases);
  /// Reads from memory, and keeps no view of it.
  static Asset parse(const Source& project, std::span<const Source> atlases = {});

  /// The atlases that `load(file)` reads.
  static std::vector<std::filesystem::path> atlases_beside(const std::filesystem::path& file);

  // Moving copies, so that no Asset is ever empty.
  Asset(const Asset&) = default;
  Asset& operator=(const Asset&) = default;

  /// In file order. A repeated name of an entity, animation or character map ends in `#2`, `#3` and so on.
  [[nodiscard]] std::vector<EntityInfo> entities() const;
  /// Every image file that a draw list may name, relative to the project or to its atlas.
  [[nodiscard]] std::vector<std::string_view> textures() const;
  /// What was wrong in the file but did not stop it from loading.
  [[nodiscard]] std::span<const std::string> warnings() const;
  /// What in the files would change the animation and is not read, such as skin meshes. Each is also among
  /// the warnings.
  [[nodiscard]] std::span<const std::string> unread() const;
  /// Whether it has images and atlases, and no atlas has any of the images.
  [[nodiscard]] bool lacks_all_regions() const;

 private:
  friend class Instance;
  friend struct Access;
  friend struct AssetMaker;
  explicit Asset(std::shared_ptr<const Project> project) : project_(std::move(project)) {}

  std::shared_ptr<const Project> project_;
};

}  // namespace rigproof::spriter
