#pragma once

#include <filesystem>
#include <vector>

#include "rigproof/openbone/asset.h"
#include "run/format.h"

namespace rigproof::openbone::harness {

/// Every case of one of the suite's expected files. Throws on anything in it that would not be compared.
std::vector<run::PublishedCase> read_published(const std::filesystem::path& expected,
                                               const std::filesystem::path& document);

/// One sample, with the names that `contents` gives its bones and slots.
trace::Frame read_sample(json::View sample, const Contents& contents);

}  // namespace rigproof::openbone::harness
