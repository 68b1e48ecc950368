#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/contents.h"
#include "rigproof/load_report.h"
#include "rigproof/playing.h"

namespace rigproof {

namespace binding {
class Asset;
}

/// A file's content, which need last only until loading returns. `name` is what errors call it.
struct Source {
  std::string name;
  std::string_view bytes;
};

struct LoadOptions {
  /// For `load`: these atlases and no others. Unset, it finds them beside the file.
  std::optional<std::vector<std::filesystem::path>> atlases;
  /// As in Contents. Empty, it is told from the content.
  std::string format;
  /// Reproduces the known faults of the format's reference player. A game leaves it off.
  bool reference_defects = false;
  /// DragonBones: multiplies every length in the skeleton.
  double scale = 1;
  /// DragonBones: the skeleton's units in one texel, so 2 for atlases of half the size. 1 leaves it to the
  /// `scale` that each atlas states.
  double atlas_scale = 1;
};

/// A file of any format, with its atlases. It never changes, copies share it, and any thread may use it.
class Asset {
 public:
  /// Reads no image. Throws Error, naming the file, place and cause, or Unsupported for a format that the
  /// library was built without.
  static Asset load(const std::filesystem::path& file, const LoadOptions& options = {});
  /// The same from memory. It touches no file.
  static Asset parse(const Source& file, std::span<const Source> atlases = {},
                     const LoadOptions& options = {});

  /// Whether the library was built with the format of this name.
  static bool has_format(std::string_view format);

  explicit Asset(std::shared_ptr<const binding::Asset> bound, LoadReport report = {})
      : bound_(std::move(bound)), report_(std::make_shared<const LoadReport>(std::move(report))) {}
  // There is no move, so that no asset is ever empty.
  Asset(const Asset&) = default;
  Asset& operator=(const Asset&) = default;
  ~Asset() = default;

  [[nodiscard]] const Contents& contents() const;
  [[nodiscard]] const LoadReport& report() const { return *report_; }

  /// The format's own asset, such as `as<openbone::Asset>()`, or null if it is of another format.
  template <class Own>
  [[nodiscard]] const Own* as() const {
    return static_cast<const Own*>(own(&binding::type_tag<Own>));
  }

 private:
  friend class Instance;
  [[nodiscard]] const void* own(const char* type) const;

  std::shared_ptr<const binding::Asset> bound_;
  std::shared_ptr<const LoadReport> report_;
};

}  // namespace rigproof
