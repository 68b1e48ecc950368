#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <string_view>

namespace rigproof::os {

using Clock = std::chrono::steady_clock;

/// A command of the system's shell, which is /bin/sh or cmd. It is killed with all that it has started when
/// this is destroyed, or when rigproof is. One thread at a time may call it.
class Process {
 public:
  enum class Outcome { data, closed, timed_out };
  struct Ending {
    /// "exited with status 3". Empty while it runs.
    std::string words;
    bool is_failure = false;
  };

  /// Throws Error if the shell cannot be started.
  explicit Process(const std::string& command);
  ~Process();

  /// Queues bytes for its standard input. They flow while `read` waits, so neither side can block the other.
  void send(std::string_view bytes);
  /// Appends what it has written to its standard output.
  Outcome read(std::string& buffer, Clock::time_point deadline);

  /// Ends its input and gives it this long to exit by itself.
  Ending let_exit(Clock::duration patience = std::chrono::seconds(2));

  /// The end of what it has written to standard error since the last call.
  std::string take_standard_error();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rigproof::os
