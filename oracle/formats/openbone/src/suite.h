#pragma once

#include <filesystem>
#include <vector>

#include "rigproof/support/candidate.h"

// Where a conformance suite keeps its files. `SUITE/expected/NAME.json` names a document, which is in
// `SUITE/fixtures/` or at its path from the root of OpenBone's repository.
namespace rigproof::openbone::harness {

/// An expected file whose document is missing or outside the suite's folder. A search of that folder would
/// pass it by, so it counts as an asset itself.
bool is_stray_expected_file(Candidate& file);

/// The asset itself, unless it is a stray expected file. Throws if that one's document is missing.
std::filesystem::path document_behind(const std::filesystem::path& asset);

/// Sorted. Broken ones are among them.
std::vector<std::filesystem::path> expected_files_of(const std::filesystem::path& asset);

}  // namespace rigproof::openbone::harness
