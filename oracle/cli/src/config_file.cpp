#include "config_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include "rigproof/error.h"
#include "rigproof/support/files.h"

namespace rigproof::cli {
namespace {

std::string place_of(const toml::source_region& region) {
  return fmt::format("line {}", region.begin.line);
}

std::string as_typed(const toml::node& node, const std::string& file) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::format("{}", whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::format("{}", number->get());
  if (const auto* truth = node.as_boolean()) return fmt::format("{}", truth->get());
  throw Error(file, place_of(node.source()),
              "expected a string, a number, true, false, or a list of them; the file has no sections");
}

}  // namespace

std::vector<ConfigEntry> read_config_file(const std::string& file) {
  toml::table table;
  try {
    table = toml::parse(decode_text(read_file(file), file));
  } catch (const toml::parse_error& error) {
    throw Error(file, place_of(error.source()), std::string(error.description()));
  }
  std::vector<ConfigEntry> entries;
  for (const auto& [key, node] : table) {
    ConfigEntry& entry =
        entries.emplace_back(ConfigEntry{std::string(key.str()), {}, place_of(node.source())});
    if (const toml::array* items = node.as_array()) {
      for (const toml::node& item : *items) entry.values.push_back(as_typed(item, file));
    } else {
      entry.values.push_back(as_typed(node, file));
    }
  }
  return entries;
}

}  // namespace rigproof::cli
