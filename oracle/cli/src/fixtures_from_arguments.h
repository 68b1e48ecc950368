#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace rigproof::cli {

/// The folders that the words of `--fixtures` name, from `run::home_folder`. Throws Error.
std::vector<std::filesystem::path> fixture_folders(const std::vector<std::string>& names);

}  // namespace rigproof::cli
