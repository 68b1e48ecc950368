#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <string>
#include <string_view>

#include "load/bounds.h"
#include "load/fields.h"

// The container of a .dbbin file: "DBDT", a version, the length of a JSON header, the header, then arrays.
namespace rigproof::dragonbones::load {

/// One little-endian array. A read outside it throws an Error that names the file.
/// Left to itself, g++ makes a call of each read, which is a tenth of the time to load a file.
class Block {
 public:
  Block() = default;
  Block(std::string_view bytes, std::size_t start, std::string file, std::string_view role);

  [[nodiscard, gnu::always_inline]] std::int16_t int16(std::size_t index) const {
    return static_cast<std::int16_t>(uint16(index));
  }
  [[nodiscard, gnu::always_inline]] std::uint16_t uint16(std::size_t index) const {
    const unsigned char* bytes = entry(index, 2);
    return static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8);
  }
  /// An int16 that must not be negative.
  [[nodiscard]] std::uint16_t count(std::size_t index) const;
  /// Finite, and within the limit for numbers.
  [[nodiscard, gnu::always_inline]] float float32(std::size_t index) const {
    const unsigned char* bytes = entry(index, 4);
    const auto value =
        std::bit_cast<float>(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | std::uint32_t{bytes[3]} << 24);
    if (!(std::abs(value) <= max_magnitude)) fail_magnitude(index, value);
    return value;
  }
  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  [[noreturn]] void fail(std::size_t byte, const std::string& cause) const;

 private:
  [[nodiscard, gnu::always_inline]] const unsigned char* entry(std::size_t index, std::size_t size) const {
    if (index >= bytes_.size() / size) fail_index(index, size);
    return reinterpret_cast<const unsigned char*>(bytes_.data()) + index * size;
  }
  [[noreturn]] void fail_index(std::size_t index, std::size_t size) const;
  [[noreturn]] void fail_magnitude(std::size_t index, float value) const;

  std::string_view bytes_;
  std::size_t start_ = 0;
  std::string file_;
  std::string_view role_;
};

struct Blocks {
  Block geometry;
  Block points;
  Block key_integers;
  Block key_floats;
  Block keys;
  Block tracks;
  Block colors;
};

bool is_binary(std::string_view bytes);
/// The JSON text, without its padding.
std::string_view binary_header(std::string_view bytes, const std::string& file);
/// The views last as long as `bytes`.
Blocks read_blocks(std::string_view bytes, const Fields& header, const std::string& file);

}  // namespace rigproof::dragonbones::load
