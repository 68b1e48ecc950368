#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "rigproof/error.h"
#include "rigproof/support/shape.h"
#include "rigproof/support/wording.h"

namespace rigproof {

/// Throws Error once the lists and entries of `text` are past the limits. Each `at` is an offset in it.
class ShapeCounter {
 public:
  ShapeCounter(std::string_view text, const std::string& file, const char* language, std::size_t max_entries)
      : text_(text), file_(file), language_(language), max_entries_(max_entries) {}

  void open(std::size_t at) {
    if (++depth_ == max_shape_depth)
      fail(at, fmt::format("the {} is nested deeper than {} levels", language_, max_shape_depth));
    entries_[depth_] = 0;
  }

  void close() { depth_ -= depth_ > 0 ? 1 : 0; }

  void count(std::size_t at) {
    if (++entries_[depth_] > max_list_entries) fail_count(at, "a list", max_list_entries);
    if (++total_ > max_entries_) fail_count(at, fmt::format("the {}", language_), max_entries_);
  }

  [[noreturn]] void fail(std::size_t at, const std::string& cause) const {
    const std::string_view before = text_.substr(0, at);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    throw Error(file_, fmt::format("line {}, column {}", line, at - before.rfind('\n')), cause);
  }

 private:
  [[noreturn]] void fail_count(std::size_t at, std::string_view what, std::size_t limit) const {
    fail(at, fmt::format("{} has more than the limit of {} entries", what, with_commas(limit)));
  }

  std::string_view text_;
  const std::string& file_;
  const char* language_;
  std::size_t max_entries_;
  std::size_t depth_ = 0;
  std::size_t total_ = 0;
  /// Of each list that is open.
  std::array<std::size_t, max_shape_depth> entries_{};
};

}  // namespace rigproof
