#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/math.h"

namespace rigproof::openbone {

namespace model {
struct Document;
}

/// The stage that a document was drawn on: pixels, y down, with the rig's (0, 0) at `origin`.
struct Artboard {
  double width = 0;
  double height = 0;
  Point origin;
  std::optional<Color> background;

  [[nodiscard]] Point to_rig(Point pixel) const { return {pixel.x - origin.x, origin.y - pixel.y}; }
};

/// An image or an atlas page. Here and below, `source` is a `data:` URL or a path from the document.
struct Texture {
  /// What a DrawItem's `texture` holds.
  std::string id;
  /// Empty for an image that exists only inside the atlas.
  std::string source;
  double width = 0;
  double height = 0;
  /// The pixels are already multiplied by their alpha. The draw list's colours never are.
  bool premultiplied = false;
  /// How to sample it, in the document's words.
  std::string min_filter = "linear";
  std::string mag_filter = "linear";
  std::string wrap_x = "clamp";
  std::string wrap_y = "clamp";
};

struct Font {
  std::string family;
  std::string source;
  double weight = 400;
  bool italic = false;
};

struct AudioFile {
  std::string id;
  std::string source;
  /// Seconds, or 0 if unknown.
  double duration = 0;
};

/// A mixer channel as it was saved. A sound's gain is master * bus * the command's volume.
struct Bus {
  std::string id;
  std::string name;
  double volume = 1;
  bool muted = false;
};

struct AnimationInfo {
  std::string name;
  double duration = 0;
};

/// What a document holds, each list in file order.
struct Contents {
  std::string name;
  Artboard artboard;
  std::vector<std::string> bones;
  std::vector<std::string> slots;
  std::vector<std::string> skins;
  std::vector<AnimationInfo> animations;
  std::vector<std::string> machines;
  std::vector<Texture> textures;
  std::vector<Font> fonts;
  std::vector<AudioFile> audio_files;
  /// The first is the master, whose id is empty.
  std::vector<Bus> buses;
  /// References that lead nowhere. The format says to play on without them.
  std::vector<std::string> warnings;
  /// What may change the animation and is not read, such as a new kind of constraint. Each is also among the
  /// warnings.
  std::vector<std::string> unread;
  /// It has an atlas that its images need, and that has none of them.
  bool lacks_all_regions = false;
};

/// A loaded `.obone` or `.obonb` document. It never changes; copies share it, also between threads.
class Asset {
 public:
  /// Both read either encoding. They throw Error on a broken document, on a newer version, and on a document
  /// with scripts if `can_run_scripts` is false.
  static Asset load(const std::filesystem::path& path);
  /// `file` names the document in messages.
  static Asset parse(std::string_view bytes, const std::string& file);

  /// Whether the library was built with QuickJS.
  static bool can_run_scripts();

  // Declared so that a move copies, and no Asset is ever empty.
  Asset(const Asset&) = default;
  Asset& operator=(const Asset&) = default;
  ~Asset() = default;

  [[nodiscard]] const Contents& contents() const;

 private:
  friend class Instance;
  friend struct Access;
  explicit Asset(std::shared_ptr<const model::Document> document);

  std::shared_ptr<const model::Document> document_;
};

}  // namespace rigproof::openbone
