#include "load/binary.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "conversions.h"
#include "rigproof/error.h"
#include "rigproof/support/base64.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/shape.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {
namespace {

class BinaryDecoder {
 public:
  BinaryDecoder(std::string_view bytes, const std::string& file) : bytes_(bytes), file_(file) {}

  std::string decode() {
    take(4);
    if (const auto version = little_endian(1); version > 1) fail(newer_version(static_cast<double>(version)));
    const std::uint64_t count = varint();
    if (count > max_strings) fail(fmt::format("has {} strings; the limit is {}", count, max_strings));
    for (std::uint64_t i = 0; i < count; ++i) strings_.push_back(take(varint()));
    value(0);
    if (at_ != bytes_.size()) fail("more bytes follow the document");
    return std::move(json_);
  }

 private:
  enum Tag : std::uint8_t { null, no, yes, natural, negative, float32, float64, string, array, object, data };
  static constexpr std::uint64_t max_strings = 1 << 20;
  // Strings are shared, so a small file can stand for an enormous text.
  static constexpr std::size_t max_growth = std::size_t{32} << 20;

  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(file_, fmt::format("byte {}", at_), cause);
  }

  std::string_view take(std::uint64_t size) {
    if (size > bytes_.size() - at_) fail("the file ends too soon");
    at_ += size;
    return bytes_.substr(at_ - size, size);
  }

  std::uint64_t little_endian(std::size_t size) {
    std::uint64_t bits = 0;
    const std::string_view part = take(size);
    for (std::size_t i = 0; i < size; ++i) bits |= std::uint64_t{std::uint8_t(part[i])} << 8 * i;
    return bits;
  }

  std::uint64_t varint() {
    std::uint64_t number = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      const std::uint64_t byte = little_endian(1);
      number |= (byte & 0x7F) << shift;
      if (byte < 0x80) return number;
    }
    fail("a whole number is too long");
  }

  std::string_view table_string() {
    const std::uint64_t index = varint();
    if (index >= strings_.size())
      fail(fmt::format("there is no string {} in a table of {}", index, strings_.size()));
    return strings_[index];
  }

  void number(double found) {
    if (!std::isfinite(found)) fail("a number is not finite");
    json::append_number(json_, found);
  }

  void container(bool keyed, std::size_t depth) {
    if (depth + 1 >= json::Document::max_depth) fail("values are nested too deeply");
    const std::uint64_t count = varint();
    entries_ += count;
    if (count > max_list_entries || entries_ > max_input_entries) {
      fail(fmt::format("a list of {} entries is past the limits of {} in one list and {} in all",
                       with_commas(count), with_commas(max_list_entries), with_commas(max_input_entries)));
    }
    json_ += keyed ? '{' : '[';
    for (std::uint64_t i = 0; i < count; ++i) {
      if (i > 0) json_ += ',';
      if (keyed) {
        json::append_string(json_, table_string());
        json_ += ':';
      }
      value(depth + 1);
    }
    json_ += keyed ? '}' : ']';
  }

  void value(std::size_t depth) {
    if (json_.size() > max_growth + 2 * bytes_.size()) fail("the document grows too large as it is decoded");
    switch (const std::uint64_t tag = little_endian(1)) {
      case null:
      case no:
      case yes:
        json_ += tag == null ? "null" : tag == no ? "false" : "true";
        return;
      case natural:
        return number(static_cast<double>(varint()));
      case negative:
        return number(-1 - static_cast<double>(varint()));
      case float32: {
        const auto single = std::bit_cast<float>(static_cast<std::uint32_t>(little_endian(4)));
        return number(std::isfinite(single) ? to_seven_digits(single) : single);
      }
      case float64:
        return number(std::bit_cast<double>(little_endian(8)));
      case string:
        return json::append_string(json_, table_string());
      case array:
      case object:
        return container(tag == object, depth);
      case data:
        json::append_string(json_, fmt::format("data:{};base64,", table_string()));
        json_.pop_back();
        append_base64(json_, take(varint()));
        json_ += '"';
        return;
      default:
        --at_;
        fail(fmt::format("{} is not the tag of any kind of value", tag));
    }
  }

  std::string_view bytes_;
  const std::string& file_;
  std::size_t at_ = 0;
  std::uint64_t entries_ = 0;
  std::vector<std::string_view> strings_;
  std::string json_;
};

}  // namespace

std::string binary_to_json(std::string_view bytes, const std::string& file) {
  return BinaryDecoder(bytes, file).decode();
}

std::string newer_version(double version) {
  return fmt::format("OpenBone version {} is newer than this runtime, which reads version 1", version);
}

}  // namespace rigproof::openbone
