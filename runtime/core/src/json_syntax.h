#pragma once

#include <optional>
#include <string>
#include <string_view>

// Slow paths for text that simdjson has refused, or is not to be given.
namespace rigproof::json {

struct SyntaxFault {
  std::string place;
  std::string cause;
};

/// The first place where `text` is not JSON, which simdjson does not report.
std::optional<SyntaxFault> find_syntax_fault(std::string_view text, std::size_t max_depth);

/// Appends ".0" to integers that may not fit 64 bits, if there are any. JSON allows them and JavaScript
/// writes them.
std::optional<std::string> with_long_integers_as_decimals(std::string_view text);

}  // namespace rigproof::json
