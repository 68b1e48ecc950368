#pragma once

#include <functional>

namespace rigproof::os {

/// Names something to undo if a signal ends rigproof: a process to kill, a half-written file to remove.
class OnInterrupt {
 public:
  OnInterrupt() = default;
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;
  ~OnInterrupt() { disarm(); }

  /// Runs `create` and registers `undo` in one step, so that no signal falls between them.
  void arm(const std::function<void()>& create, std::function<void()> undo);
  void disarm();
};

/// A signal that comes during `action` waits for its end.
void without_interruption(const std::function<void()>& action);

}  // namespace rigproof::os
