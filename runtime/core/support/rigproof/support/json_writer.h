#pragma once

#include <string>
#include <string_view>

#include "rigproof/support/json_view.h"

// Each `append` adds JSON to `text`.
namespace rigproof::json {

/// The shortest form that reads back exactly. Non-finite numbers become "NaN", "Infinity" and "-Infinity".
void append_number(std::string& text, double number);
/// Bytes that are not UTF-8 become U+FFFD.
void append_string(std::string& text, std::string_view string);

/// On one line.
std::string to_text(View value);

}  // namespace rigproof::json
