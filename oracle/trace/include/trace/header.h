#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "common/json_value.h"

namespace rigproof::trace {

/// Words of groups, such as `bones` or `uvs`.
using Fields = std::vector<std::string>;

/// The further group that names a frame's screenshot. Only the frames of the request's camera have it.
inline constexpr std::string_view pixels_group = "pixels";

inline bool contains(const Fields& fields, std::string_view word) {
  return std::find(fields.begin(), fields.end(), word) != fields.end();
}

struct Header {
  std::string format;
  std::string producer;
  Fields fields;
  /// Whether frames may be left out. Only a recording may say so.
  bool sparse = false;
  /// In a recording, what it was made from. Otherwise null.
  json::Value recording;
};

}  // namespace rigproof::trace
