// Runs a target without libFuzzer, as a test: its seeds, a mutant of each, and the files that are named.
// Usage: PROGRAM TARGET [FILE...]
#include <fmt/core.h>

#include <exception>
#include <span>

#include "fuzz/checks.h"
#include "rigproof/support/files.h"
#include "session.h"

namespace rigproof::fuzz {
namespace {

void replay(std::string_view target, std::span<char*> files) {
  Dice dice(1);
  Session session(target, [&dice](std::string& bytes) { bytes.resize(dice.below(bytes.size() + 1)); });
  std::size_t seeds_loaded = 0;
  std::size_t mutants_loaded = 0;
  for (const Input& seed : session.seeds()) {
    if (session.run(seed.bytes())) ++seeds_loaded;
    if (session.run(session.mutated(seed.bytes(), dice))) ++mutants_loaded;
  }
  const std::size_t seeds = session.seeds().size();
  fmt::print("Of {} seeds, {} loaded, and {} of their mutants.\n", seeds, seeds_loaded, mutants_loaded);
  // A few fixtures are broken on purpose.
  require(seeds_loaded * 10 > seeds * 9, "nearly all seeds load");
  require(mutants_loaded * 5 >= seeds, "a good part of the mutants load");
  for (const char* file : files) {
    fmt::print(stderr, "{}\n", file);
    (void)session.run(read_file(file));
  }
}

}  // namespace
}  // namespace rigproof::fuzz

int main(int count, char** arguments) {
  try {
    if (count < 2) throw rigproof::Error("usage: PROGRAM TARGET [FILE...]");
    rigproof::fuzz::replay(arguments[1], {arguments + 2, arguments + count});
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
