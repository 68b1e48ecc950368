#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/dragonbones/defects.h"

namespace rigproof::dragonbones {

namespace model {
struct Model;
}
namespace load {
struct AssetReader;
}

/// A file's content, which need last only until loading returns. `name` is what errors call it.
struct Source {
  std::string name;
  std::string_view bytes;
};

struct AnimationInfo {
  std::string name;
  /// Seconds for one pass at the speed that the file gives it.
  double duration = 0;
};

struct LoadOptions {
  Defects defects = {};
  /// Multiplies every length. Above 0.
  double scale = 1;
  /// Units of the skeleton file in one texel of `atlases`: 2 for atlases of half the size. 1 leaves it to the
  /// `scale` that each states.
  double atlas_scale = 1;
};

/// A rectangle, from its top left corner.
struct Area {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;

  friend bool operator==(const Area&, const Area&) = default;
};

struct BoneInfo {
  std::string name;
  /// Into the same list. Unset for a root.
  std::optional<std::size_t> parent;
  double length = 0;
};

struct SlotInfo {
  std::string name;
  std::string bone;
  /// The names of its displays in the default skin. An empty entry has an empty name.
  std::vector<std::string> displays;
};

struct ArmatureInfo {
  /// Parents come before their children.
  std::vector<BoneInfo> bones;
  std::vector<SlotInfo> slots;
  /// Of the setup pose, as the editor measured it.
  Area bounds;
  std::optional<Area> canvas;
  /// The canvas's colour, as 0xRRGGBB.
  std::optional<std::uint32_t> background;
  /// The armature's `userData`, as JSON. Empty if it has none.
  std::string user_data;
  double frame_rate = 24;
  std::optional<std::string> default_animation;
};

/// A skeleton file with its atlases. It never changes, copies share it, and any thread may use it.
class Asset {
 public:
  /// Reads a skeleton, JSON or .dbbin, of format 4.0 to 5.6. A region is looked up in the atlases embedded in
  /// it, then in `atlases`, in order. Images are not read. Throws Error, naming the file, place and cause.
  static Asset load(const std::filesystem::path& skeleton,
                    const std::vector<std::filesystem::path>& atlases = {}, Defects defects = {});
  /// The same, from memory.
  static Asset parse(const Source& skeleton, const std::vector<Source>& atlases = {}, Defects defects = {});
  /// The same two, at another scale.
  static Asset load_scaled(const std::filesystem::path& skeleton,
                           const std::vector<std::filesystem::path>& atlases, const LoadOptions& options);
  static Asset parse_scaled(const Source& skeleton, const std::vector<Source>& atlases,
                            const LoadOptions& options);

  // There is no move, so that no asset is ever empty.
  Asset(const Asset&) = default;
  Asset& operator=(const Asset&) = default;
  ~Asset() = default;

  /// The armatures' names, in the file's order. There is at least one.
  [[nodiscard]] std::vector<std::string> rigs() const;
  /// These three throw Error if there is no such rig.
  [[nodiscard]] ArmatureInfo info(std::string_view rig) const;
  [[nodiscard]] std::vector<AnimationInfo> animations(std::string_view rig) const;
  [[nodiscard]] std::vector<std::string> skins(std::string_view rig) const;
  /// The image files that draw items may name, as the atlases spell them.
  [[nodiscard]] std::vector<std::string> textures() const;
  /// What was wrong in the files but did not stop them from loading, such as a region that no atlas has.
  [[nodiscard]] const std::vector<std::string>& warnings() const;
  /// What in the files would change the animation and is not read, such as the physics of format 6.0. Each is
  /// also among the warnings.
  [[nodiscard]] const std::vector<std::string>& unread() const;
  /// Whether it has images or meshes, and no atlas has the region of any. It then draws nothing.
  [[nodiscard]] bool lacks_all_regions() const;

 private:
  friend class Rig;
  friend struct Access;
  friend struct ::rigproof::dragonbones::load::AssetReader;
  explicit Asset(std::shared_ptr<const model::Model> model) : model_(std::move(model)) {}

  std::shared_ptr<const model::Model> model_;
};

}  // namespace rigproof::dragonbones
