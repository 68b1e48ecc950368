#include <fmt/core.h>

#include <map>

#include "benching.h"
#include "boarding.h"
#include "console.h"
#include "formats.h"
#include "judging.h"
#include "os/program.h"
#include "rendering.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "searching.h"
#include "settings_from_arguments.h"

namespace rigproof::cli {
namespace {

constexpr int could_not_judge = 2;

int dump_command(const Arguments& arguments, const run::Settings& settings) {
  run::dump(settings, registered_formats(), arguments.with == "reference", write_output);
  return 0;
}

int scenarios_command(const Arguments& /*arguments*/, const run::Settings& settings) {
  const auto errors = run::list_scenarios(settings, registered_formats(), write_output);
  for (const std::string& error : errors) print_error(error);
  return errors.empty() ? 0 : could_not_judge;
}

int record_command(const Arguments& arguments, const run::Settings& settings) {
  Console console;
  int status = 0;
  run::record(settings, registered_formats(), arguments.to, [&](const run::RecordedAsset& recorded) {
    if (recorded.scenarios > 0) {
      console.print(
          printable(fmt::format(
              "recorded  {}  {} in {}{}", recorded.asset, counted(recorded.scenarios, "scenario"),
              recorded.folder.string(),
              recorded.by_native ? " (by our native runtime: they guard against regressions only)" : "")) +
          "\n");
    }
    if (recorded.stale > 0) {
      console.print(fmt::format(
          "          Stale or missing: {}. The asset cannot be checked whole until it is recorded whole.\n",
          counted(recorded.stale, "other recording")));
    }
    for (const std::string& error : recorded.errors) print_error(error);
    if (!recorded.errors.empty()) status = could_not_judge;
  });
  return status;
}

int run_command(const Arguments& arguments) {
  const std::map<std::string, int (*)(const Arguments&, const run::Settings&)> commands{
      {"check", check_command},     {"diff", diff_command},     {"merge", merge_command},
      {"dump", dump_command},       {"record", record_command}, {"scenarios", scenarios_command},
      {"explore", explore_command}, {"shrink", shrink_command}, {"bench", bench_command},
      {"render", render_command},   {"board", board_command}};
  return commands.at(arguments.command)(arguments, settings_from(arguments, registered_formats()));
}

}  // namespace
}  // namespace rigproof::cli

int main(int argc, char** argv) {
  using namespace rigproof;
  try {
    os::set_up_program(argc, argv);
    cli::Arguments arguments;
    if (const auto status = cli::parse_arguments(argc, argv, arguments)) return *status;
    return cli::run_command(arguments);
  } catch (const std::exception& error) {
    cli::print_error(error.what());
    return cli::could_not_judge;
  }
}
