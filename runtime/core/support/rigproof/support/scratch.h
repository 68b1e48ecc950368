#pragma once

#include <array>
#include <cstddef>
#include <new>
#include <span>
#include <type_traits>
#include <vector>

namespace rigproof {

/// Room for `count` items that only one call needs, with no values in them. Up to `usual` lie on the stack,
/// which all rigs of a thread share and so keep in the cache. More go into `spill`, which the caller keeps so
/// that the next call allocates nothing.
template <class Item, std::size_t usual>
class Scratch : public std::span<Item> {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): clearing it would cost more than its use.
  Scratch(std::size_t count, std::vector<Item>& spill) {
    if (count > usual && count > spill.size()) spill.resize(count);
    Item* first = count > usual ? spill.data() : std::launder(reinterpret_cast<Item*>(bytes_.data()));
    std::span<Item>::operator=({first, count});
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() = default;

 private:
  alignas(Item) std::array<std::byte, usual * sizeof(Item)> bytes_;
};

}  // namespace rigproof
