#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/support/binding.h"
#include "rigproof/support/json_view.h"

// How runtime/api/ recognises and loads each format. In its own namespace, a format defines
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
  /// What its binary files start with, if it has any.
  std::string_view magic;
  /// `root` is set if the text is a JSON object, and unset if it is XML.
  bool (*claims)(std::string_view text, std::optional<json::View> root);
};

struct LoadRequest {
  File main;
  std::vector<File> atlases;
  /// `main.name` is a path, beside which the format is to look for atlases.
  bool find_atlases = false;
  bool reference_defects = false;

  /// As a format's own type.
  template <class Source>
  [[nodiscard]] std::vector<Source> atlases_as() const {
    std::vector<Source> sources;
    sources.reserve(atlases.size());
    for (const File& atlas : atlases) sources.push_back({atlas.name, atlas.bytes});
    return sources;
  }
};

using Loader = std::shared_ptr<const Asset>(const LoadRequest& request);

}  // namespace rigproof::binding
