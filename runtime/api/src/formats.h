#pragma once

#include <span>

#include "rigproof/asset.h"
#include "rigproof/support/loading.h"

namespace rigproof::binding {

struct Format {
  const Recognition& recognition;
  /// Null if the library was built without it.
  Loader* load;
};

/// One for each folder of runtime/. CMake writes the list.
std::span<const Format> formats();
/// The same by rank.
std::span<const Format* const> ranked_formats();

/// Null if it is of none.
const Format* recognise(Candidate& file);
/// For a file that is of none: throws an Error that says what it is, or else that it is no `wanted`.
[[noreturn]] void refuse_foreign(Candidate& file, std::string_view wanted);
/// "asset (dragonbones, spriter)".
std::string any_asset();

/// As rigproof::Asset::load, for one of many files.
rigproof::Asset load(const std::filesystem::path& path, const LoadOptions& options, FolderIndexes& folders);

}  // namespace rigproof::binding
