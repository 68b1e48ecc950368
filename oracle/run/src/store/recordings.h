#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "adapter/reference_scope.h"
#include "rigproof/error.h"
#include "run/format.h"
#include "store/digest.h"

// An asset's recordings stand in a folder named after it: an index, and a compressed trace for each scenario.
namespace rigproof::run {

inline constexpr std::string_view recordings_suffix = ".traces";
inline constexpr std::string_view recording_index_name = "index.json";

/// Follows the producer's name wherever our own runtime made the recording.
inline constexpr const char* native_recording_label =
    " (our native runtime: it guards against regressions only)";

/// The error for a recording in `folder` that no longer fits `file`. `change` is a predicate: "has changed
/// since".
Error stale_recording(const std::filesystem::path& file, std::string_view change,
                      const std::filesystem::path& folder);

/// What a recording's header says of its making.
struct Provenance {
  /// With absolute paths, and with its rig and atlases.
  scenarios::Scenario scenario;
  /// Of the scenario's files.
  std::vector<std::string> hashes;
  bool by_native = false;
  bool derived = false;
  bool boundary = false;
  double raised_step = 0;
};

std::vector<std::string> hashes_of(const scenarios::Scenario& scenario, FileHashes& hashes);
/// The `recording` member of a trace's header. Its paths start at the asset's folder.
json::Value to_json(const Provenance& provenance);

struct Recording {
  std::filesystem::path file;
  Provenance provenance;
};

struct RecordingIndex {
  std::string asset_hash;
  scenarios::Catalog catalog;
  std::vector<std::string> files;
  /// Whether it holds every derived scenario.
  bool whole = false;
  ReferenceScope scope;
};

/// Nothing if the folder has no index. Throws Error on one that is broken or not rigproof's.
std::optional<RecordingIndex> read_index(const std::filesystem::path& folder);
void write_index(const std::filesystem::path& folder, const RecordingIndex& index);

/// Reads one recording's header. Throws Error if it is broken, or if one of its files has changed since.
Recording open_recording(const std::filesystem::path& file, const std::filesystem::path& asset,
                         const Format& format, const scenarios::Catalog& catalog, FileHashes& hashes);

/// The recordings under `--traces`.
class RecordingShelf {
 public:
  RecordingShelf() = default;
  explicit RecordingShelf(const std::filesystem::path& root);

  /// The folders that are named after a file such as `asset`, those whose paths end most like its own first.
  [[nodiscard]] std::vector<std::filesystem::path> folders_for(const std::filesystem::path& asset) const;
  /// By the names of their assets.
  [[nodiscard]] const auto& folders() const { return by_name_; }

 private:
  std::multimap<std::string, std::filesystem::path> by_name_;
};

}  // namespace rigproof::run
