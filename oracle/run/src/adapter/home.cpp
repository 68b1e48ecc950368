#include "run/home.h"

#include "common/shell.h"
#include "os/program.h"
#include "rigproof/error.h"

namespace rigproof::run {

std::string program_and_version() {
  return "rigproof " RIGPROOF_VERSION;
}

// The installed program is linked with its own copy of this file, which knows only a relative path.
std::filesystem::path home_folder() {
  std::filesystem::path home = RIGPROOF_HOME;
  if (home.is_absolute()) return home;
  return (os::program_file().parent_path() / home).lexically_normal();
}

std::string node_command(std::string_view script, const std::vector<std::string>& arguments) {
  const std::filesystem::path driver = home_folder() / script;
  if (std::error_code ignored; !std::filesystem::is_regular_file(driver, ignored)) {
    throw Error(driver.string(),
                "the reference's driver is missing. Install rigproof again, and move an installation only "
                "as a whole");
  }
  if (!os::is_on_path("node")) {
    throw Error(
        "the reference runs on Node, and there is no `node` on the PATH. Install Node 18.19 or later, or "
        "check "
        "against recordings with --traces");
  }
  // Node would parse those certificates at every start, and the drivers open no connection.
#ifdef _WIN32
  std::string command = R"(set "NODE_EXTRA_CA_CERTS=" & node )";
#else
  std::string command = "unset NODE_EXTRA_CA_CERTS; exec node ";
#endif
  command += shell_quoted(driver.string());
  for (const std::string& argument : arguments) command += " " + shell_quoted(argument);
  return command;
}

}  // namespace rigproof::run
