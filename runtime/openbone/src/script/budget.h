#pragma once

#include <cstddef>
#include <optional>

#include "rigproof/openbone/notices.h"

namespace rigproof::openbone {

/// The memory that a script holds, and the time that its present call has left.
class ScriptBudget {
 public:
  explicit ScriptBudget(std::size_t memory_bytes) : memory_bytes_(memory_bytes) {}

  void start_call(double seconds);
  /// The limit that this call has broken, if any. Once broken, it stays so until the next call.
  std::optional<ScriptError::Kind> breach();
  [[nodiscard]] bool out_of_memory() const { return breach_ == ScriptError::Kind::memory; }
  void exhaust_memory() { breach_ = breach_.value_or(ScriptError::Kind::memory); }
  void exhaust_time() { breach_ = breach_.value_or(ScriptError::Kind::deadline); }
  /// Counts what a call hands to the host against the memory limit, since the host may keep it.
  void count_output(std::size_t bytes);

  /// Lets the engine make the error that stops a call, although a limit is broken. It does so only every
  /// other time, since a promise may swallow that error, and only the lack of memory ends a loop of promises.
  void make_room_for_an_error();

  /// As `realloc`, but it fails at the limit. A size of 0 frees the block.
  void* resize(void* block, std::size_t size);
  static std::size_t size_of(const void* block);
  [[nodiscard]] std::size_t held() const { return held_; }
  [[nodiscard]] std::size_t memory_bytes() const { return memory_bytes_; }

  /// The engine's own setting-up is never refused memory.
  void enforce() { enforced_ = true; }

 private:
  std::size_t memory_bytes_;
  std::size_t held_ = 0;
  std::size_t output_ = 0;
  /// Allocated since the allocator last looked at the clock.
  std::size_t unwatched_ = 0;
  std::size_t room_for_error_ = 0;
  bool made_room_ = false;
  double deadline_ = 0;
  bool enforced_ = false;
  std::optional<ScriptError::Kind> breach_;
};

}  // namespace rigproof::openbone
