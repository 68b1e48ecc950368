#include "boarding.h"

#include <fmt/core.h>

#include <algorithm>

#include "console.h"
#include "formats.h"
#include "reports/board.h"
#include "reports/documents.h"
#include "rigproof/error.h"
#include "rigproof/support/candidate.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "run/commands.h"
#include "run/output.h"

namespace rigproof::cli {
namespace {

/// The badge of a port that has left the board would go on stating its last score.
void remove_stale_badges(const std::filesystem::path& folder,
                         std::span<const std::filesystem::path> current) {
  for (const auto& entry : std::filesystem::directory_iterator(folder / reports::badge_folder)) {
    if (entry.is_regular_file() && !entry.is_symlink() && std::ranges::count(current, entry.path()) == 0 &&
        Candidate(entry.path()).head().starts_with(reports::badge_mark))
      std::filesystem::remove(entry.path());
  }
}

void write_board(const std::filesystem::path& folder, const std::vector<reports::BoardFile>& files) {
  std::error_code ignored;
  if (folder.empty() ||
      (std::filesystem::exists(folder, ignored) && !std::filesystem::is_directory(folder, ignored)))
    throw Error(folder.string(), "--out needs a folder");
  std::vector<std::filesystem::path> paths;
  paths.reserve(files.size());
  for (const reports::BoardFile& file : files)
    run::refuse_foreign_file(paths.emplace_back(folder / file.path), file.mark);
  run::write_together(paths, [&](std::size_t i) { return files[i].text; });
  remove_stale_badges(folder, paths);
}

}  // namespace

int board_command(const Arguments& arguments, const run::Settings& /*settings*/) {
  std::vector<reports::BoardReport> read;
  std::vector<reports::BrokenReport> broken;
  for (const std::string& path : arguments.paths) {
    try {
      diff::RunVerdict run = reports::read_report(path);
      run::explain(run, registered_formats());
      read.push_back({path, std::move(run)});
    } catch (const std::exception& error) {
      print_error(error.what());
      broken.push_back({path, error.what()});
    }
  }
  if (read.empty()) throw Error("no report could be read, so no board was written");
  const std::filesystem::path folder = arguments.out.value_or("");
  write_board(folder, reports::board_files(read, broken));
  write_output(fmt::format("Board of {}{}: {}\n", counted(read.size(), "report"),
                           broken.empty() ? "" : fmt::format(", without {} broken", broken.size()),
                           printable((folder / "index.html").string())));
  return broken.empty() ? 0 : 2;
}

}  // namespace rigproof::cli
