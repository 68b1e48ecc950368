#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "rigproof/math.h"
#include "rigproof/openbone/notices.h"

// The format defines these by what JavaScript does.
namespace rigproof::openbone {

/// `String(number)`.
void append_shortest(std::string& text, double number);
/// `number.toFixed(decimals)`, for at most 100 decimals: an exact tie goes away from zero.
void append_fixed(std::string& text, double number, std::size_t decimals);
/// `Number(number.toPrecision(7))`, for a finite number.
double to_seven_digits(float number);

/// `Number(value)`, `String(value)` and `Boolean(value)`.
double as_number(const InputValue& value);
std::string as_string(const InputValue& value);
bool as_boolean(const InputValue& value);

/// `text.trim()`.
std::string_view trimmed(std::string_view text);

/// From 3, 4, 6 or 8 hexadecimal digits, with or without `#`.
std::optional<Color> parse_color(std::string_view text);

}  // namespace rigproof::openbone
