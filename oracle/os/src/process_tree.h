#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "pipe.h"

namespace rigproof::os {

/// What libuv lacks: a hold on a shell and on all that it starts, which the system itself ends if rigproof is
/// killed. It is a process group, or on Windows a job.
class ProcessTree {
 public:
  /// Throws Error.
  ProcessTree();
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  /// The program and arguments that run `command` in this tree, if they are started detached.
  [[nodiscard]] std::vector<std::string> launcher(const std::string& command) const;
  /// The files that the launcher must get after its standard streams.
  [[nodiscard]] std::vector<int> further_files() const;
  void note_launcher(int pid);

  /// Returns once all have gone. Any thread may call it.
  void kill() const;

  /// "exited with status 3", from what libuv says of the launcher's end.
  static std::string ending_in_words(std::int64_t status, int signal);

 private:
#ifdef _WIN32
  std::string job_name_;
  void* job_ = nullptr;
  void* launcher_ = nullptr;
#else
  /// Never written to. The tree sees it close, however rigproof ends.
  Pipe lifeline_;
  int group_ = 0;
#endif
};

#ifdef _WIN32
/// Exits with the command's status if these are the arguments of a `launcher`, and otherwise returns.
void serve_as_launcher(int argc, char** argv);
#endif

}  // namespace rigproof::os
