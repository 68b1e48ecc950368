// libFuzzer's entry points. Beside its own flags: --target=NAME, --seeds-to=FOLDER and --cpu-seconds=N.
#include <fmt/core.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <optional>
#include <span>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "session.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

namespace rigproof::fuzz {
namespace {

std::optional<Session> session;
double cpu_seconds = 0;
std::size_t inputs_run = 0;
std::size_t inputs_loaded = 0;

std::string flag_value(std::span<char*> arguments, std::string_view flag) {
  for (const std::string_view argument : arguments) {
    if (argument.starts_with(flag)) return std::string(argument.substr(flag.size()));
  }
  return {};
}

void mutate_with_libfuzzer(std::string& bytes) {
  const std::size_t size = bytes.size();
  bytes.resize(size + 64);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

void start_session(std::span<char*> arguments) {
  session.emplace(flag_value(arguments, "--target="), mutate_with_libfuzzer);
  cpu_seconds = std::atof(flag_value(arguments, "--cpu-seconds=").c_str());
  if (const std::string dictionary = flag_value(arguments, "-dict="); !dictionary.empty())
    session->learn_words(read_file(dictionary));
  if (const std::string folder = flag_value(arguments, "--seeds-to="); !folder.empty()) {
    for (std::size_t i = 0; i < session->seeds().size(); ++i)
      std::ofstream(fmt::format("{}/seed-{}", folder, i), std::ios::binary) << session->seeds()[i].bytes();
  }
}

/// libFuzzer's own limit is on wall time, which says little on a busy machine.
void stop_when_time_is_up() {
  const double used = static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  if (cpu_seconds <= 0 || used < cpu_seconds) return;
  cpu_seconds = 0;
  fmt::print(stderr, "result: {} inputs in {:.0f} s of processor time; {}% loaded\n", inputs_run, used,
             100 * inputs_loaded / inputs_run);
  std::raise(SIGUSR1);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  try {
    start_session({*arguments, static_cast<std::size_t>(*count)});
  } catch (const Error& error) {
    fmt::print(stderr, "{}\n", error.what());
    std::exit(2);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  ++inputs_run;
  if (session->run({data, size})) ++inputs_loaded;
  stop_when_time_is_up();
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  Dice dice(seed);
  const std::string mutant = session->mutated({data, size}, dice);
  return mutant.size() <= max_size ? mutant.copy(data, max_size) : size;
}

}  // namespace rigproof::fuzz
