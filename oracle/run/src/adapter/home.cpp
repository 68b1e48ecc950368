#include "run/home.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "common/shell.h"
#include "rigproof/error.h"

namespace rigproof::run {
namespace {

bool is_file(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

bool shell_would_find(std::string_view program) {
  const char* variable = std::getenv("PATH");
  if (variable == nullptr) return true;  // The shell then has a list of its own.
  const std::string_view folders = variable;
  for (std::size_t start = 0; start <= folders.size();) {
    const std::size_t end = std::min(folders.find(':', start), folders.size());
    const auto candidate = std::filesystem::path(folders.substr(start, end - start)) / program;
    if (is_file(candidate) && access(candidate.c_str(), X_OK) == 0) return true;
    start = end + 1;
  }
  return false;
}

}  // namespace

std::string program_and_version() {
  return "rigproof " RIGPROOF_VERSION;
}

// The installed program is linked with its own copy of this file, which knows only a relative path.
std::filesystem::path home_folder() {
  std::filesystem::path home = RIGPROOF_HOME;
  if (home.is_absolute()) return home;
  std::error_code failure;
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", failure);
  if (failure) throw Error("/proc/self/exe", "cannot tell where rigproof is installed: " + failure.message());
  return (program.parent_path() / home).lexically_normal();
}

std::string node_command(std::string_view script, const std::vector<std::string>& arguments) {
  const std::filesystem::path driver = home_folder() / script;
  if (!is_file(driver)) {
    throw Error(driver.string(),
                "the reference's driver is missing. Install rigproof again, and move an installation only "
                "as a whole");
  }
  if (!shell_would_find("node")) {
    throw Error(
        "the reference runs on Node, and there is no `node` on the PATH. Install Node 20 or later, or check "
        "against recordings with --traces");
  }
  std::string command = "exec node " + shell_quoted(driver.string());
  for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
  return command;
}

}  // namespace rigproof::run
