#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <iterator>
#include <utility>

namespace rigproof {

/// Fetches the memory of a crowd's next instances while the present one advances. A processor keeps only
/// about two dozen misses in flight and stalls on more, so the fetching comes in doses, between stages of the
/// frame.
class Prefetcher {
 public:
  /// Set while this thread advances a crowd.
  static inline thread_local Prefetcher* active = nullptr;

  /// Between two stages of a frame.
  static void fetch_if_active() {
    if (active != nullptr) active->fetch_some();
  }

  /// Before each instance. The one before tells how many doses there will be.
  void clear() {
    expected_doses_ = std::max<std::ptrdiff_t>(std::exchange(doses_, 0), 1);
    count_ = next_ = 0;
    bytes_ = 0;
  }

  /// What finds no room is left to the processor.
  void add(const void* begin, const void* end) {
    if (begin == end || count_ == stretches_.size()) return;
    const Stretch added{static_cast<const char*>(begin), static_cast<const char*>(end)};
    stretches_[count_++] = added;
    bytes_ += added.end - added.at + line;
  }
  template <class Things>
  void add(const Things& things) {
    add(std::data(things), std::data(things) + std::size(things));
  }

  void fetch_some() {
    if (doses_++ == 0) dose_ = std::min(bytes_ / line / expected_doses_ + 1, largest_dose);
    for (std::ptrdiff_t left = dose_; left > 0 && next_ < count_;) {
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
  static constexpr std::ptrdiff_t largest_dose = 32;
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
  std::ptrdiff_t bytes_ = 0;
  /// In lines.
  std::ptrdiff_t dose_ = 0;
  std::ptrdiff_t doses_ = 0;
  std::ptrdiff_t expected_doses_ = 1;
};

}  // namespace rigproof
