#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace rigproof::run {

/// "rigproof 0.1.0".
std::string program_and_version();

/// The shell command that runs one of the project's Node scripts, given by its path from the project's root.
std::string node_command(std::string_view script, const std::vector<std::string>& arguments = {});

}  // namespace rigproof::run
