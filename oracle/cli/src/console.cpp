#include "console.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "os/program.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::cli {
namespace {

bool put(std::string_view bytes, std::FILE* stream) {
  return std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size() && std::fflush(stream) == 0;
}

}  // namespace

void write_output(std::string_view bytes) {
  if (!put(bytes, stdout))
    throw Error("standard output", "cannot be written: " + std::generic_category().message(errno));
}

void print_error(std::string_view message) {
  for (std::string_view prefix = "rigproof: "; !message.empty(); prefix = "  ") {
    const std::string_view line = message.substr(0, message.find('\n'));
    put(std::string(prefix) + printable(line) + "\n", stderr);
    message.remove_prefix(std::min(line.size() + 1, message.size()));
  }
}

Console::Console()
    : color_(os::is_capable_terminal(stdout) && !os::variable("NO_COLOR")),
      shows_status_(os::is_capable_terminal(stderr)) {}

// A reader that has gone away, such as `head`, must not cost the reports or the exit status.
void Console::print(std::string_view text) {
  erase_status();
  put(text, stdout);
}

void Console::status(const std::string& text) {
  if (!shows_status_) return;
  put("\r\x1B[K" + text, stderr);
  status_shown_ = true;
  last_status_ = std::chrono::steady_clock::now();
}

void Console::progress(std::size_t done, std::size_t total, std::size_t failed_assets) {
  if (status_shown_ && std::chrono::steady_clock::now() - last_status_ < std::chrono::milliseconds(100))
    return;
  status(fmt::format("{} of {} ({}%){}", with_commas(done), counted(total, "scenario"), 100 * done / total,
                     failed_assets > 0 ? "; " + counted(failed_assets, "asset") + " failed so far" : ""));
}

void Console::erase_status() {
  if (status_shown_) put("\r\x1B[K", stderr);
  status_shown_ = false;
}

}  // namespace rigproof::cli
