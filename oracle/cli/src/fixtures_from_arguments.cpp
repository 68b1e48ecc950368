#include "fixtures_from_arguments.h"

#include <algorithm>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"
#include "run/home.h"

namespace rigproof::cli {
namespace {

/// Each `FORMAT/FIXTURE` if `name` starts with a format, and else each format and `all`.
std::vector<std::string> choices_for(const std::string& name, const std::filesystem::path& fixtures) {
  if (!std::filesystem::is_directory(fixtures))
    throw Error(fixtures.string(), "the fixtures are missing. Install rigproof again");
  std::vector<std::string> choices;
  for (const auto& format : std::filesystem::directory_iterator(fixtures)) {
    if (!format.is_directory()) continue;
    choices.push_back(format.path().filename().string());
    if (!name.starts_with(choices.back() + "/")) continue;
    choices.clear();
    for (const auto& fixture : std::filesystem::directory_iterator(format))
      choices.push_back(fixture.path().lexically_relative(fixtures).generic_string());
    return choices;
  }
  choices.emplace_back("all");
  return choices;
}

}  // namespace

std::vector<std::filesystem::path> fixture_folders(const std::vector<std::string>& names) {
  if (names.empty()) throw Error("--fixtures needs all, a format, or a name such as dragonbones/ik");
  const std::filesystem::path top = "fixtures";
  const std::filesystem::path fixtures = run::home_folder() / top;
  std::vector<std::filesystem::path> folders;
  for (const std::string& name : names) {
    std::vector<std::string> known = choices_for(name, fixtures);
    std::ranges::sort(known);
    if (!std::ranges::binary_search(known, name))
      throw Error("--fixtures: " + unknown_name("fixture", name, known) + "\nThey are in " +
                  fixtures.string());
    folders.push_back(name == "all" ? top : top / name);
  }
  return folders;
}

}  // namespace rigproof::cli
