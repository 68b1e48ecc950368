#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "common/json_value.h"
#include "fuzz/dice.h"

namespace rigproof::fuzz {

/// One case. Its file holds the document, the calls and each atlas, with a line `--8<--` between them.
struct Input {
  std::string document;
  /// Each number seeds the choices of one call, so that an edit leaves the other calls as they were.
  std::vector<std::uint32_t> calls;
  std::vector<std::string> atlases;

  /// Bytes without a separator are a document, and get a standard list of calls.
  static Input parse(std::string_view bytes);
  [[nodiscard]] std::string bytes() const;
};

template <class Game>
void make_calls(Game& game, const Input& input) {
  for (const std::uint32_t call : input.calls) {
    Dice dice(call);
    game.call(dice);
  }
}

json::Value tree_of_json(std::string_view bytes);
std::string json_of_tree(const json::Value& tree);

struct Target {
  std::string_view name;
  std::vector<Input> (*seeds)();
  /// Loads the input and plays it. Throws Error if it does not load; any other exception is a finding.
  void (*run)(const Input& input);
  /// The document as a tree and back, for the mutator. Each may throw Error.
  json::Value (*decode)(std::string_view bytes) = tree_of_json;
  std::string (*encode)(const json::Value& tree) = json_of_tree;
};

/// Each `fuzz` folder defines this.
std::vector<Target> targets();

/// The files under `fixtures/FOLDER` whose names end so, sorted.
std::vector<std::filesystem::path> fixtures(std::string_view folder, std::string_view ending);
/// A file and its atlases, with the standard list of calls.
Input seed_of(const std::filesystem::path& file, const std::vector<std::filesystem::path>& atlases = {});

}  // namespace rigproof::fuzz
