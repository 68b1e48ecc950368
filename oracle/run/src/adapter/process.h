#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>

#include "adapter/file_descriptor.h"
#include "adapter/interrupt.h"

namespace rigproof::run {

using Clock = std::chrono::steady_clock;

/// A shell command in a process group of its own. The whole group is killed when this is destroyed, or when
/// rigproof is.
class Process {
 public:
  enum class Outcome { data, closed, timed_out };
  struct Ending {
    /// "exited with status 3". Empty while it runs.
    std::string words;
    bool is_failure = false;
  };

  explicit Process(const std::string& command);
  ~Process();

  /// Queues bytes for its standard input. They flow while `read` waits, so neither side can block the other.
  void send(std::string_view bytes) { unsent_ += bytes; }
  /// Appends what it has written to its standard output.
  Outcome read(std::string& buffer, Clock::time_point deadline);

  /// Ends its input and gives it this long to exit by itself.
  Ending let_exit(Clock::duration patience = std::chrono::seconds(2));

  /// The end of what it has written to standard error since the last call.
  std::string take_standard_error();

 private:
  void feed_input();
  void drain_errors();
  [[nodiscard]] Ending ending() const;

  pid_t pid_ = 0;
  FileDescriptor input_;
  FileDescriptor output_;
  FileDescriptor errors_;
  /// Never written to. Its other end sees it close, however rigproof ends.
  FileDescriptor lifeline_;
  std::string unsent_;
  std::string error_tail_;
  bool errors_cut_ = false;
  OnInterrupt on_interrupt_;
};

}  // namespace rigproof::run
