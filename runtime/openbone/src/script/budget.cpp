#include "script/budget.h"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ctime>

namespace rigproof::openbone {
namespace {

/// Stands in front of each block.
struct alignas(std::max_align_t) BlockHeader {
  std::size_t size;
};

/// Enough for the backtrace of the deepest recursion.
constexpr std::size_t error_bytes = std::size_t{8} << 20;

double processor_seconds() {
#ifdef CLOCK_THREAD_CPUTIME_ID
  if (timespec now{}; clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0) {
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
  }
#endif
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace

void ScriptBudget::start_call(double seconds) {
  deadline_ = processor_seconds() + seconds;
  output_ = 0;
  room_for_error_ = 0;
  made_room_ = false;
  breach_.reset();
}

std::optional<ScriptError::Kind> ScriptBudget::breach() {
  if (!breach_ && processor_seconds() > deadline_) breach_ = ScriptError::Kind::deadline;
  return breach_;
}

void ScriptBudget::count_output(std::size_t bytes) {
  output_ += bytes;
  if (output_ > memory_bytes_) exhaust_memory();
}

void ScriptBudget::make_room_for_an_error() {
  made_room_ = !made_room_;
  const std::size_t excess = held_ - std::min(held_, memory_bytes_);
  room_for_error_ = made_room_ ? error_bytes - std::min(excess, error_bytes) : 0;
}

std::size_t ScriptBudget::size_of(const void* block) {
  return block == nullptr ? 0 : (static_cast<const BlockHeader*>(block) - 1)->size;
}

void* ScriptBudget::resize(void* block, std::size_t size) {
  BlockHeader* header = block == nullptr ? nullptr : static_cast<BlockHeader*>(block) - 1;
  const std::size_t others = held_ - (header == nullptr ? 0 : sizeof(BlockHeader) + header->size);
  if (size == 0) {
    std::free(header);
    held_ = others;
    return nullptr;
  }
  // The engine never looks at the clock within a built-in, but most slow ones allocate as they go.
  constexpr std::size_t bytes_between_looks = std::size_t{256} << 10;
  unwatched_ += std::min(size, bytes_between_looks);
  if (enforced_ && unwatched_ >= bytes_between_looks) {
    unwatched_ = 0;
    breach();
  }
  // A promise swallows the interruption of its own code, so a loop that makes promises would never end. With
  // no memory after a breach, it makes no more.
  const bool refused = breach_ || size > memory_bytes_ || others > memory_bytes_ - size;
  if (enforced_ && refused && size > size_of(block)) {
    exhaust_memory();
    if (size > room_for_error_) return nullptr;
    room_for_error_ -= std::min(room_for_error_, sizeof(BlockHeader) + size - size_of(block));
  }
  auto* moved = static_cast<BlockHeader*>(std::realloc(header, sizeof(BlockHeader) + size));
  if (moved == nullptr) return nullptr;
  moved->size = size;
  held_ = others + sizeof(BlockHeader) + size;
  return moved + 1;
}

}  // namespace rigproof::openbone
