#include "encoder.h"

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>

namespace rigproof::fuzz {
namespace {

void append_varint(std::string& bytes, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

class ObonbEncoder {
 public:
  std::string encode(const json::Value& tree) {
    add_value(tree);
    std::string head = "OBNB\x01";
    append_varint(head, indices_.size());
    return head + table_ + body_;
  }

 private:
  enum Tag : char { null, no, yes, natural, negative, float32, float64, string, array, object, data };

  void add_counted(Tag tag, std::uint64_t count) {
    body_.push_back(tag);
    append_varint(body_, count);
  }

  std::size_t index_of(const std::string& text) {
    const auto [entry, is_new] = indices_.try_emplace(text, indices_.size());
    if (is_new) {
      append_varint(table_, text.size());
      table_ += text;
    }
    return entry->second;
  }

  template <class Float>
  void add_float(Tag tag, Float number) {
    body_.push_back(tag);
    for (const char byte : std::bit_cast<std::array<char, sizeof number>>(number)) body_ += byte;
  }

  void add_number(double number) {
    if (std::abs(number) > 1e15 || (number != 0 && std::abs(number) < 1e-15))
      return add_float(float64, number);
    if (number != std::floor(number)) return add_float(float32, static_cast<float>(number));
    add_counted(number < 0 ? negative : natural,
                static_cast<std::uint64_t>(number < 0 ? -1 - number : number));
  }

  void add_string(const std::string& text) {
    if (!text.starts_with("data:")) return add_counted(string, index_of(text));
    // Nothing reads an image, so any bytes serve.
    add_counted(data, index_of("image/png"));
    append_varint(body_, text.size() % 8);
    body_.append(text, 0, text.size() % 8);
  }

  void add_value(const json::Value& value) {
    if (value.is_null()) return body_.push_back(null);
    if (value.is_boolean()) return body_.push_back(value.get<bool>() ? yes : no);
    if (value.is_number()) return add_number(value.get<double>());
    if (value.is_string()) return add_string(json::string_of(value));
    add_counted(value.is_array() ? array : object, value.size());
    for (auto part = value.begin(); part != value.end(); ++part) {
      if (value.is_object()) append_varint(body_, index_of(part.key()));
      add_value(*part);
    }
  }

  std::map<std::string, std::size_t> indices_;
  std::string table_;
  std::string body_;
};

}  // namespace

std::string obonb_of_tree(const json::Value& tree) {
  return ObonbEncoder().encode(tree);
}

}  // namespace rigproof::fuzz
