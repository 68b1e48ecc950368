#include "common/json_text.h"

#include <limits>

namespace rigproof::json {
namespace {

std::string indented_text(const Value& value, const std::string& line_start) {
  constexpr std::size_t width = 100;
  std::string line = to_text(value);
  if (line.size() <= width || !(value.is(Type::array) || value.is(Type::object))) return line;
  const std::string inner = line_start + ' ';
  std::string text(1, line.front());
  if (value.is(Type::array)) {
    for (const Value& item : value.items()) text += inner + indented_text(item, inner) + ',';
  } else {
    for (const Member& member : value.members())
      text += inner + to_text(member.key) + ": " + indented_text(member.value, inner) + ',';
  }
  text.pop_back();
  return std::move(text) + line_start + line.back();
}

}  // namespace

void append_numbers(std::string& text, std::span<const double> numbers) {
  text += '[';
  for (const double& number : numbers) {
    if (&number != numbers.data()) text += ',';
    append_number(text, number);
  }
  text += ']';
}

std::string to_pretty_text(const Value& value) {
  return indented_text(value, "\n") + '\n';
}

std::optional<double> non_finite_named(std::string_view name) {
  if (name == "NaN") return std::numeric_limits<double>::quiet_NaN();
  if (name == "Infinity") return std::numeric_limits<double>::infinity();
  if (name == "-Infinity") return -std::numeric_limits<double>::infinity();
  return std::nullopt;
}

double read_number(View view) {
  const auto named = view.is(Type::string) ? non_finite_named(view.string()) : std::nullopt;
  return named ? *named : view.number();
}

}  // namespace rigproof::json
