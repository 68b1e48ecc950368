#pragma once

#include <array>
#include <cstddef>
#include <iterator>

namespace rigproof {

/// Fetches the memory of a crowd's next instances while the present one advances. A processor keeps only
/// about two dozen misses in flight and stalls on more, so the fetching comes in doses, between stages of the
/// frame.
class Prefetcher {
 public:
  /// Set while this thread advances a crowd.
  static inline thread_local Prefetcher* active = nullptr;

  void clear() { count_ = next_ = 0; }

  /// What finds no room is left to the processor.
  void add(const void* begin, const void* end) {
    if (begin != end && count_ < stretches_.size())
      stretches_[count_++] = {static_cast<const char*>(begin), static_cast<const char*>(end)};
  }
  template <class Things>
  void add(const Things& things) {
    add(std::data(things), std::data(things) + std::size(things));
  }

  void fetch_some() {
    for (int left = dose; left > 0 && next_ < count_;) {
      auto& [at, end] = stretches_[next_];
      for (; left > 0 && end - at > line; --left, at += line) fetch(at);
      if (left == 0) return;
      fetch(at);
      fetch(end - 1);
      --left;
      ++next_;
    }
  }

 private:
  static constexpr int dose = 24;
  static constexpr std::ptrdiff_t line = 64;

  static void fetch([[maybe_unused]] const char* byte) {
#ifdef __GNUC__
    __builtin_prefetch(byte);
#endif
  }

  struct Stretch {
    const char* at;
    const char* end;
  };
  std::array<Stretch, 64> stretches_{};
  std::size_t count_ = 0;
  std::size_t next_ = 0;
};

}  // namespace rigproof
