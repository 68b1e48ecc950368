#pragma once

#include <optional>
#include <span>

#include "common/json_value.h"
#include "rigproof/support/json_writer.h"

// The JSON of traces, scenarios and reports, beyond what a game needs.
namespace rigproof::json {

void append_numbers(std::string& text, std::span<const double> numbers);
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
