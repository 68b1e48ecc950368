#include "run/home.h"

#include "rigproof/support/text.h"

namespace rigproof::run {

std::string program_and_version() {
  return "rigproof " RIGPROOF_VERSION;
}

std::string node_command(std::string_view script, const std::vector<std::string>& arguments) {
  std::string command = "exec node " + shell_quoted((std::filesystem::path(RIGPROOF_HOME) / script).string());
  for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
  return command;
}

}  // namespace rigproof::run
