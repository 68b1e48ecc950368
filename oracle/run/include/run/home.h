#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rigproof::run {

/// "rigproof 0.1.0".
std::string program_and_version();

/// Where the Node drivers are: the checkout for the program in a build folder, and share/rigproof for an
/// installed one. Both hold oracle/run/node, oracle/formats/NAME/driver, fixtures and node_modules.
std::filesystem::path home_folder();

/// The shell command that runs one of the project's Node scripts, given by its path from `home_folder`.
/// Throws Error if the script or Node is missing.
std::string node_command(std::string_view script, const std::vector<std::string>& arguments = {});

}  // namespace rigproof::run
