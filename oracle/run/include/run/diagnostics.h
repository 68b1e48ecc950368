#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "diff/causes.h"
#include "run/folders.h"
#include "run/format.h"

namespace rigproof::run {

/// A change to an asset that makes our runtime play it as a port with one mistake would.
struct AssetEdit {
  std::string_view feature;
  /// Completes "Your value is what results ...".
  std::string_view words;
  /// The objects to change, in the asset and its atlases: those under one of these keys. `PARENT/KEY` also
  /// names the key above, and the empty key stands for the whole file.
  std::vector<std::string_view> under;
  std::function<void(json::Value&)> change;
};

/// What a format adds to the diagnosis of a failure.
class Diagnostics {
 public:
  virtual ~Diagnostics() = default;

  /// Writes edited copies of the files into a subfolder. Nothing if the edit changes none. Throws Error.
  [[nodiscard]] virtual std::optional<AssetFiles> write_edited(
      const AssetFiles& files, const AssetEdit& edit, const ScratchFolder& folder,
      const std::filesystem::path& subfolder) const = 0;

  /// Of those for one feature, the first that gives the port's value is reported.
  std::vector<AssetEdit> edits;
  /// As in diff::Glossary.
  std::vector<diff::Hint> hints;
  std::vector<std::string_view> timelines;
  std::vector<std::string_view> circumstances;
};

}  // namespace rigproof::run
