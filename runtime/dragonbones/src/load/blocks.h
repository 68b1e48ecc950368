#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "load/fields.h"

// The container of a .dbbin file: "DBDT", a version, the length of a JSON header, the header, then arrays.
namespace rigproof::dragonbones::load {

/// One little-endian array. A read outside it throws an Error that names the file.
class Block {
 public:
  Block() = default;
  Block(std::string_view bytes, std::size_t start, std::string file, std::string_view role);

  [[nodiscard]] std::int16_t int16(std::size_t index) const {
    return static_cast<std::int16_t>(uint16(index));
  }
  [[nodiscard]] std::uint16_t uint16(std::size_t index) const;
  /// An int16 that must not be negative.
  [[nodiscard]] std::uint16_t count(std::size_t index) const;
  /// Finite, and within the limit for numbers.
  [[nodiscard]] float float32(std::size_t index) const;
  [[nodiscard]] bool empty() const { return bytes_.empty(); }

  [[noreturn]] void fail(std::size_t byte, const std::string& cause) const;

 private:
  [[nodiscard]] std::uint32_t read(std::size_t index, std::size_t size) const;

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
