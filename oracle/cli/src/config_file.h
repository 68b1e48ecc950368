#pragma once

#include <string>
#include <vector>

namespace rigproof::cli {

/// A key of the configuration file, with its value as it would be typed after the flag.
struct ConfigEntry {
  std::string key;
  std::vector<std::string> values;
  /// "line 3".
  std::string place;
};

/// Reads a TOML file. Throws Error.
std::vector<ConfigEntry> read_config_file(const std::string& file);

}  // namespace rigproof::cli
