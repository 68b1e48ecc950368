#pragma once

#include <functional>
#include <memory>

namespace rigproof::os {

/// Runs `work`, which must not throw, and waits for its end when destroyed. Its stack is as large as the main
/// thread's, where a std::thread on macOS has 512 KB.
class Thread {
 public:
  /// Throws Error.
  explicit Thread(std::function<void()> work);
  ~Thread();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rigproof::os
