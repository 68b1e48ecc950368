#ifndef _WIN32

#include <fmt/core.h>
#include <sys/wait.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <csignal>
#include <cstring>

#include "process_tree.h"

namespace rigproof::os {

ProcessTree::ProcessTree() {
#ifdef __linux__
  // Orphans of the group then fall to rigproof, which can wait until they are gone.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
#endif
}

ProcessTree::~ProcessTree() = default;

std::vector<std::string> ProcessTree::launcher(const std::string& command) const {
  // A watcher kills the group once the lifeline closes. It is no child of the command, which may wait for all
  // of its own.
  return {"/bin/sh", "-c",
          R"sh(( (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec /bin/sh -c "$0" 3<&-)sh", command};
}

std::vector<int> ProcessTree::further_files() const {
  return {lifeline_.reader.number()};
}

void ProcessTree::note_launcher(int pid) {
  group_ = pid;
  lifeline_.reader = File();
}

void ProcessTree::kill() const {
  ::kill(-group_, SIGKILL);
  while (waitpid(-group_, nullptr, 0) > 0 || errno == EINTR) {
  }
}

std::string ProcessTree::ending_in_words(std::int64_t status, int signal) {
  const auto killed_by = [](int number) {
    return fmt::format("was killed by signal {} ({})", number, strsignal(number));
  };
  if (signal != 0) return killed_by(signal);
  constexpr int shell_signal_base = 128;
  std::string words = fmt::format("exited with status {}", status);
  if (status > shell_signal_base && status < shell_signal_base + 32)
    words += ", which means that it " + killed_by(static_cast<int>(status - shell_signal_base));
  return words;
}

}  // namespace rigproof::os

#endif
