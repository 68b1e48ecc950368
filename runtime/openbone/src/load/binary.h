#pragma once

#include <string>
#include <string_view>

namespace rigproof::openbone {

inline bool is_binary(std::string_view bytes) {
  return bytes.starts_with("OBNB");
}

/// The JSON text that a `.obonb` file encodes. Throws an Error that names `file` and the byte at fault.
std::string binary_to_json(std::string_view bytes, const std::string& file);

/// Why a document of that version is refused.
std::string newer_version(double version);

}  // namespace rigproof::openbone
