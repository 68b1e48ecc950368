#include "load/blocks.h"

#include <fmt/core.h>

#include "rigproof/error.h"

namespace rigproof::dragonbones::load {
namespace {

constexpr std::size_t header_start = 12;

std::uint32_t little_endian(std::string_view bytes) {
  std::uint32_t value = 0;
  for (std::size_t i = bytes.size(); i-- > 0;) value = value << 8 | static_cast<unsigned char>(bytes[i]);
  return value;
}

std::size_t header_end(std::string_view bytes, const std::string& file) {
  if (bytes.size() < header_start) throw Error(file, "byte 8", "the file ends before its header's length");
  const std::size_t end = header_start + little_endian(bytes.substr(8, 4));
  if (end > bytes.size()) {
    throw Error(file, "byte 8",
                fmt::format("the file is cut short: its header ends at byte {}, but it has {} bytes", end,
                            bytes.size()));
  }
  return end;
}

}  // namespace

Block::Block(std::string_view bytes, std::size_t start, std::string file, std::string_view role)
    : bytes_(bytes), start_(start), file_(std::move(file)), role_(role) {}

std::uint16_t Block::count(std::size_t index) const {
  if (int16(index) < 0) fail(index * 2, fmt::format("expected a count, found {}", int16(index)));
  return uint16(index);
}

void Block::fail_index(std::size_t index, std::size_t size) const {
  fail(0, fmt::format("entry {} is wanted, but there are {}", index, bytes_.size() / size));
}

void Block::fail_magnitude(std::size_t index, float value) const {
  fail(index * 4, fmt::format("{} is beyond the limit of {:g}", value, max_magnitude));
}

void Block::fail(std::size_t byte, const std::string& cause) const {
  throw Error(file_, fmt::format("byte {}, in the array of {}", start_ + byte, role_), cause);
}

bool is_binary(std::string_view bytes) {
  return bytes.starts_with("DBDT");
}

std::string_view binary_header(std::string_view bytes, const std::string& file) {
  const std::string_view header = bytes.substr(header_start, header_end(bytes, file) - header_start);
  return header.substr(0, header.find_last_not_of('\0') + 1);
}

Blocks read_blocks(std::string_view bytes, const Fields& header, const std::string& file) {
  const std::size_t base = header_end(bytes, file);
  const std::vector<double> table = header.numbers("offset");
  if (table.size() < 12)
    header.fail("offset", "expected \"offset\" to give the start and size of six arrays");
  const auto block = [&](std::size_t number, std::string_view role) {
    const double start = table[number * 2] + static_cast<double>(base);
    const double size = table[number * 2 + 1];
    if (table[number * 2] < 0 || size < 0 || start + size > static_cast<double>(bytes.size())) {
      header.fail("offset", fmt::format("the file is cut short or damaged: the array of {} takes bytes {} to "
                                        "{}, but the file has {}",
                                        role, start, start + size, bytes.size()));
    }
    const auto from = static_cast<std::size_t>(start);
    return Block(bytes.substr(from, static_cast<std::size_t>(size)), from, file, role);
  };
  // Files from before 5.6 keep their colours among the geometry.
  const bool has_colors = table.size() >= 14 && table[13] > 0;
  return {block(0, "geometry"),
          block(1, "points"),
          block(2, "integer key values"),
          block(3, "float key values"),
          block(4, "keys"),
          block(5, "timelines"),
          block(has_colors ? 6 : 0, "colours")};
}

}  // namespace rigproof::dragonbones::load
