#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>

// This program's surroundings. Text is UTF-8 on every system: on Windows the program's manifest sees to that.
namespace rigproof::os {

/// The first call of `main`. From now on Ctrl-C and other signals first end all ports and remove half-written
/// files, a closed pipe or a file size limit is an error instead of a signal, and the standard streams carry
/// bytes unchanged. Throws Error.
void set_up_program(int argc, char** argv);

/// With its links resolved. Throws Error.
std::filesystem::path program_file();

/// An empty variable of the environment counts as unset.
std::optional<std::string> variable(const char* name);

/// Whether the shell would find this program on the PATH.
bool is_on_path(const std::string& program);

/// Where the user's programs keep their caches, or nothing.
std::filesystem::path caches_folder();

/// Whether it is a terminal that understands colours and erasing.
bool is_capable_terminal(std::FILE* stream);

}  // namespace rigproof::os
