#pragma once

#include <span>
#include <string>
#include <string_view>

#include "rigproof/support/json_value.h"

// Each `append` adds JSON to `text`.
namespace rigproof::json {

/// The shortest form that reads back exactly. Non-finite numbers become "NaN", "Infinity" and "-Infinity".
void append_number(std::string& text, double number);
void append_numbers(std::string& text, std::span<const double> numbers);
/// Bytes that are not UTF-8 become U+FFFD.
void append_string(std::string& text, std::string_view string);
void append_value(std::string& text, const Value& value);

/// On one line.
std::string to_text(const Value& value);
/// For people: a container is broken into lines where it would not fit on one. Ends with a newline.
std::string to_pretty_text(const Value& value);

/// A number as `append_number` writes it.
double read_number(View view);
/// The number that "NaN", "Infinity" or "-Infinity" stands for.
std::optional<double> non_finite_named(std::string_view name);

}  // namespace rigproof::json
