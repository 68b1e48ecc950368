#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "trace/groups.h"
#include "trace/source.h"

// The frames of one trace as the binary records that docs/protocol.md specifies.
namespace rigproof::trace {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they stand in memory");

/// No UTF-8 text holds this byte, so a record is never taken for a line.
inline constexpr char record_mark = '\xFB';
/// The mark, and the size of the rest in four bytes.
inline constexpr std::size_t record_head_bytes = 5;

/// The bits of the byte that says which members of a bone or a slot follow.
namespace follows {
inline constexpr unsigned name = 1;
inline constexpr unsigned matrix = 2;
inline constexpr unsigned color = 2;
inline constexpr unsigned vertices = 4;
inline constexpr unsigned texture = 8;
inline constexpr unsigned uvs = 16;
inline constexpr unsigned indices = 32;
inline constexpr unsigned blend = 64;
inline constexpr unsigned color_offset = 128;
}  // namespace follows

/// The bits of all members that a slot has in a trace of these groups.
inline unsigned slot_members(const Groups& groups) {
  return follows::name | follows::color | follows::vertices | (groups.texture ? follows::texture : 0) |
         (groups.uvs ? follows::uvs : 0) | (groups.indices ? follows::indices : 0) |
         (groups.blend ? follows::blend : 0) | (groups.color_offset ? follows::color_offset : 0);
}

enum class ValueTag : std::uint8_t { null, no, yes, number, text, array, object };

/// The record that `source` stands at, with its head. It lasts until `source` is next used.
std::string_view take_record(LineSource& source);

class BinaryFrameReader {
 public:
  explicit BinaryFrameReader(Groups groups) : groups_(std::move(groups)) {}

  /// Takes the record that `source` stands at, and overwrites `frame`.
  void read(LineSource& source, Frame& frame);

 private:
  Groups groups_;
  /// Its bones and slots, which the next record changes.
  Frame latest_;
};

class BinaryFrameWriter {
 public:
  explicit BinaryFrameWriter(Groups groups) : groups_(std::move(groups)) {}

  /// Appends one record.
  void write(std::string& bytes, const Frame& frame);

 private:
  Groups groups_;
  Frame latest_;
};

}  // namespace rigproof::trace
