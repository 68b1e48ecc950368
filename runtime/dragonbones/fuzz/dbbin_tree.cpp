#include "dbbin_tree.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "fuzz/target.h"
#include "rigproof/error.h"

namespace rigproof::fuzz {
namespace {

constexpr std::string_view signature{"DBDT\0\0\0\2", 8};

bool holds_floats(std::size_t array) {
  return array == 1 || array == 3;
}

std::string_view slice(std::string_view bytes, double start, double size) {
  if (start < 0 || size < 0 || start + size > static_cast<double>(bytes.size())) throw Error("cut short");
  return bytes.substr(static_cast<std::size_t>(start), static_cast<std::size_t>(size));
}

template <class Number>
json::Array numbers_in(std::string_view bytes) {
  json::Array numbers;
  for (Number number = 0; bytes.size() >= sizeof number; bytes.remove_prefix(sizeof number)) {
    std::memcpy(&number, bytes.data(), sizeof number);
    numbers.emplace_back(std::isfinite(number) ? static_cast<double>(number) : 0.0);
  }
  return numbers;
}

template <class Number>
void append_bytes(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

}  // namespace

json::Value tree_of_dbbin(std::string_view bytes) {
  const double length = numbers_in<std::uint32_t>(slice(bytes, signature.size(), 4)).front().get<double>();
  json::Value tree = tree_of_json(slice(bytes, 12, length));
  const json::Value* offset = json::member(tree, "offset");
  if (offset == nullptr) throw Error("no offsets");
  const json::Array& table = json::items_of(*offset);
  json::Array arrays;
  for (std::size_t i = 0; i < table.size() / 2; ++i) {
    const std::string_view array =
        slice(bytes, 12 + length + table[2 * i].get<double>(), table[2 * i + 1].get<double>());
    arrays.emplace_back(holds_floats(i) ? numbers_in<float>(array) : numbers_in<std::int16_t>(array));
  }
  tree["arrays"] = std::move(arrays);
  return tree;
}

std::string dbbin_of_tree(const json::Value& tree) {
  const json::Value* arrays = json::member(tree, "arrays");
  if (arrays == nullptr) throw Error("no arrays");
  std::string body;
  json::Array table;
  for (const json::Value& array : json::items_of(*arrays)) {
    const std::size_t start = body.size();
    for (const json::Value& item : json::items_of(array)) {
      if (holds_floats(table.size() / 2)) {
        append_bytes(body, static_cast<float>(std::clamp(item.get<double>(), -3e38, 3e38)));
      } else {
        append_bytes(body, static_cast<std::int16_t>(std::clamp(item.get<double>(), -32768.0, 32767.0)));
      }
    }
    table.insert(table.end(), {start, body.size() - start});
  }
  json::Value header = tree;
  header.erase("arrays");
  header["offset"] = std::move(table);
  const std::string text = json_of_tree(header);
  std::string bytes(signature);
  append_bytes(bytes, static_cast<std::uint32_t>(text.size()));
  return bytes + text + body;
}

}  // namespace rigproof::fuzz
