#pragma once

#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <string>
#include <string_view>

namespace rigproof {

/// RapidJSON's UTF-8, except that it keeps no copy of what it validates.
struct UncopiedUtf8 : rapidjson::UTF8<> {
  void Put(char) {}

  template <class Input, class Output>
  static bool Validate(Input& input, Output&) {
    UncopiedUtf8 nowhere;
    return UTF8::Validate(input, nowhere);
  }
};

/// `decode_text` without its limits on entries. It converts UTF-16 only as far as `most_bytes`.
std::string_view to_utf8(std::string_view bytes, const std::string& file, std::string& converted,
                         std::size_t most_bytes = std::string_view::npos);

}  // namespace rigproof
