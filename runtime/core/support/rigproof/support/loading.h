#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/load_report.h"
#include "rigproof/support/binding.h"
#include "rigproof/support/candidate.h"
#include "rigproof/support/files.h"

// How each format is recognised and loaded, for games and for the harness. In its own namespace, it defines
// - `recognition`, in src/binding/recognition.cpp. That may use only the core, because it is also compiled
//   where the format is left out, so that the error can name the format.
// - `load_asset`, in src/binding/loading.cpp.
namespace rigproof::binding {

struct File {
  std::string name;
  std::string_view bytes;
};

struct Recognition {
  /// "dragonbones", and "DragonBones".
  std::string_view name;
  std::string_view title;
  /// Whether the content is of this format, whole or broken.
  bool (*holds)(Candidate& file);
  /// Whether a file whose content no format knows is, by its name or place, a broken one of this format.
  bool (*resembles)(Candidate& file);
  /// Formats are listed and asked in this order.
  int rank = 100;
};

/// What the formats have learned of the atlases in each folder, so that many assets need one look at it. Any
/// thread may call it.
class FolderIndexes {
 public:
  /// An `Index` is made from the folder's path.
  template <class Index>
  Index& of(const std::filesystem::path& folder) {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<void>& index = indexes_[{folder, &type_tag<Index>}];
    if (!index) index = std::make_shared<Index>(folder);
    return *static_cast<Index*>(index.get());
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<std::filesystem::path, const char*>, std::shared_ptr<void>> indexes_;
};

struct LoadRequest {
  File main;
  std::vector<File> atlases;
  /// Empty for a file in memory. On Windows, `main.name` cannot be made into it again.
  std::filesystem::path main_path;
  /// Set if the format is to find the atlases beside `main_path`, and add them.
  FolderIndexes* folders = nullptr;
  bool reference_defects = false;
  /// As in LoadOptions.
  double scale = 1;
  double atlas_scale = 1;
  /// The format fills in all but the atlases.
  LoadReport report;
  std::deque<std::string> atlas_contents;

  void add_atlas(const std::filesystem::path& path, std::string bytes) {
    atlases.push_back({path.string(), atlas_contents.emplace_back(std::move(bytes))});
    report.atlases.push_back(path);
  }
  void add_atlas(const std::filesystem::path& path) { add_atlas(path, read_file(path)); }

  /// For a format that has neither scale.
  void refuse_scales(const std::string& title) const {
    if (scale != 1 || atlas_scale != 1)
      throw Unsupported(main.name, title + " has no `scale` or `atlas_scale`");
  }

  /// As a format's own type.
  template <class Source>
  [[nodiscard]] std::vector<Source> atlases_as() const {
    std::vector<Source> sources;
    sources.reserve(atlases.size());
    for (const File& atlas : atlases) sources.push_back({atlas.name, atlas.bytes});
    return sources;
  }
};

using Loader = std::shared_ptr<const Asset>(LoadRequest& request);

}  // namespace rigproof::binding
