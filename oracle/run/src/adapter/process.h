#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>

#include "adapter/file_descriptor.h"
#include "adapter/interrupt.h"

namespace rigproof::run {

using Clock = std::chrono::steady_clock;

/// A shell command in a process group of its own. Destroying this kills the whole group.
class Process {
 public:
  enum class Outcome { data, closed, timed_out };

  explicit Process(const std::string& command);
  ~Process();

  /// Queues bytes for its standard input. They flow while `read` waits, so neither side can block the other.
  void send(std::string_view bytes) { unsent_ += bytes; }
  /// Appends what it has written to its standard output.
  Outcome read(std::string& buffer, Clock::time_point deadline);

  /// Ends its input and gives it a moment to exit by itself. Returns how it ended, if it did.
  std::optional<std::string> let_exit();

  /// The end of what it has written to standard error since the last call.
  std::string take_standard_error();

 private:
  void feed_input();
  void drain_errors();
  [[nodiscard]] std::optional<std::string> ending() const;

  pid_t pid_ = 0;
  FileDescriptor input_;
  FileDescriptor output_;
  FileDescriptor errors_;
  std::string unsent_;
  std::string error_tail_;
  bool errors_cut_ = false;
  OnInterrupt on_interrupt_;
};

}  // namespace rigproof::run
