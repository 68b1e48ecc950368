#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

namespace rigproof::c_api {

/// Memory for what the API hands out. Nothing in it moves, and once cleared it is used again, so that a
/// steady frame allocates nothing.
class Arena {
 public:
  void clear() { block_ = used_ = 0; }

  /// Zeroed.
  template <class T>
  T* array(std::size_t count) {
    static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= alignment);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): some arrays are of pointers.
    T* first = static_cast<T*>(take(count * sizeof(T)));
    std::uninitialized_value_construct_n(first, count);
    return first;
  }

  template <class T>
  T* keep(const T& value) {
    return &(*array<T>(1) = value);
  }

  const double* numbers(std::initializer_list<double> values) {
    return std::copy(values.begin(), values.end(), array<double>(values.size())) - values.size();
  }

  const char* text(std::string_view view) {
    if (view.empty()) return "";
    return std::copy(view.begin(), view.end(), array<char>(view.size() + 1)) - view.size();
  }

  template <class Range>
  const char* const* texts(const Range& range, std::size_t& count) {
    auto* copies = array<const char*>(count = std::size(range));
    std::transform(std::begin(range), std::end(range), copies, [&](const auto& one) { return text(one); });
    return copies;
  }

  /// An array of pointers to what `convert` makes of each item.
  template <class Range, class Convert>
  auto list(const Range& range, std::size_t& count, Convert convert) {
    using Item = decltype(convert(*std::begin(range)));
    const Item** items = array<const Item*>(std::size(range));
    count = 0;
    for (const auto& one : range) items[count++] = keep(convert(one));
    return items;
  }

 private:
  static constexpr std::size_t alignment = 8;

  void* take(std::size_t bytes) {
    bytes = (bytes + alignment - 1) / alignment * alignment;
    for (; block_ < blocks_.size() && used_ + bytes > blocks_[block_].size(); ++block_) used_ = 0;
    if (block_ == blocks_.size())
      blocks_.emplace_back(std::max(bytes, blocks_.empty() ? 512 : 2 * blocks_.back().size()));
    used_ += bytes;
    return blocks_[block_].data() + (used_ - bytes);
  }

  std::vector<std::vector<std::byte>> blocks_;
  std::size_t block_ = 0;
  std::size_t used_ = 0;
};

}  // namespace rigproof::c_api
