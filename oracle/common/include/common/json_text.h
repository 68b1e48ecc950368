#pragma once

#include <optional>
#include <span>

#include "rigproof/support/json_writer.h"

// The JSON of traces, scenarios and reports, beyond what a game needs.
namespace rigproof::json {

void append_numbers(std::string& text, std::span<const double> numbers);
/// For people: a container is broken into lines where it would not fit on one. Ends with a newline.
std::string to_pretty_text(const Value& value);

/// A number as `append_number` writes it.
double read_number(View view);
/// The number that "NaN", "Infinity" or "-Infinity" stands for.
std::optional<double> non_finite_named(std::string_view name);

}  // namespace rigproof::json
