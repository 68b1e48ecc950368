#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "rigproof/support/loading.h"

namespace rigproof::dragonbones::load {

struct AtlasFile {
  std::filesystem::path path;
  /// The name inside it.
  std::string name;
  std::vector<std::string> regions;
  /// Kept only by `named_after`, since the index may outlast its skeletons.
  std::string bytes;
};

/// An index of one folder's atlases. It opens files only when their names leave a question open. Any thread
/// may call it.
class AtlasFolder {
 public:
  using Atlases = std::vector<const AtlasFile*>;

  explicit AtlasFolder(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// Those whose file names say that they are this skeleton's. Throws Error on a broken one.
  std::vector<AtlasFile> named_after(const std::filesystem::path& skeleton);

  // The other calls consider only the loose atlases: those that are named after no skeleton.

  /// Those with this name inside that have the region.
  Atlases with_name(const std::string& name, const std::string& region);
  /// Those that have the region, and inside them the name of no skeleton here.
  Atlases strays_with(const std::string& region);
  /// Throws Error if a file looks or is named like one, and is not valid JSON.
  void refuse_broken();
  /// Files that are skeletons, counting a JSON file and its binary twin as one.
  std::size_t skeleton_count();

 private:
  using Paths = std::vector<std::filesystem::path>;

  void list();
  void read_loose();
  void find_strays();
  [[nodiscard]] Paths skeletons_with(std::string_view stem) const;
  [[nodiscard]] std::optional<std::string> owner_of(const std::filesystem::path& file) const;

  std::filesystem::path folder_;

  std::once_flag listed_;
  Paths files_;
  /// By the stem that each would have as a skeleton.
  std::multimap<std::string, std::filesystem::path, std::less<>> by_stem_;
  /// The files that are named like atlases, by each stem that may own them.
  std::multimap<std::string, std::filesystem::path, std::less<>> by_owner_;

  std::once_flag loose_read_;
  std::vector<AtlasFile> loose_;
  std::map<std::pair<std::string_view, std::string_view>, Atlases> by_name_and_region_;
  Paths skeletons_;
  std::size_t skeleton_count_ = 0;
  std::optional<std::filesystem::path> broken_;

  std::once_flag strays_found_;
  std::map<std::string_view, Atlases> strays_by_region_;
};

/// Adds to the request the atlases in the skeleton's folder that go with it. `name` is the one inside the
/// skeleton. Throws Error where that is ambiguous or an atlas is broken.
void find_atlases(binding::LoadRequest& request, const std::string& name, std::set<std::string> regions);

}  // namespace rigproof::dragonbones::load
