#include "draw/text_template.h"

#include <algorithm>
#include <cmath>

#include "conversions.h"
#include "rigproof/support/numbers.h"

namespace rigproof::openbone {
namespace {

/// A template can repeat a long input many times over.
constexpr std::size_t max_text_bytes = std::size_t{1} << 20;

/// `$+#,##0.0#% more`, taken apart.
struct NumberPattern {
  std::string_view prefix;
  bool plus = false;
  std::string_view whole;
  std::string_view decimals;
  /// With its `%`.
  std::string_view suffix;

  explicit NumberPattern(std::string_view pattern) {
    const auto take = [&pattern](std::size_t size) {
      const std::string_view taken = pattern.substr(0, size);
      pattern.remove_prefix(taken.size());
      return taken;
    };
    prefix = take(pattern.find_first_of("#0,"));
    plus = prefix.ends_with('+');
    if (plus) prefix.remove_suffix(1);
    whole = take(pattern.find_first_not_of("#0,"));
    if (pattern.starts_with(".0") || pattern.starts_with(".#")) {
      take(1);
      decimals = take(pattern.find_first_not_of("#0"));
    }
    suffix = pattern;
  }
};

/// At most six decimals, and no zeros at the end.
void append_plain_number(std::string& text, double number) {
  if (std::isfinite(number)) {
    const std::size_t start = text.size();
    append_fixed(text, number, 6);
    from_chars(text.data() + start, text.data() + text.size(), number);
    text.resize(start);
  }
  append_shortest(text, number);
}

void append_digits(std::string& text, double size, const NumberPattern& pattern) {
  const std::size_t start = text.size();
  append_fixed(text, size, pattern.decimals.size());
  const std::size_t required = std::min(pattern.decimals.find('#'), pattern.decimals.size());
  std::size_t point = std::min(text.find('.', start), text.size());
  if (size >= 1e21) return;
  while (text.size() > point + 1 + required && text.back() == '0') text.pop_back();
  if (text.back() == '.') text.pop_back();

  const auto least_digits =
      static_cast<std::size_t>(std::count(pattern.whole.begin(), pattern.whole.end(), '0'));
  if (point - start < least_digits) {
    text.insert(start, least_digits - (point - start), '0');
    point = start + least_digits;
  } else if (least_digits == 0 && text.compare(start, 2, "0.") == 0) {
    text.erase(start, 1);
    --point;
  }
  if (pattern.whole.find(',') == std::string_view::npos) return;
  for (; point > start + 3; point -= 3) text.insert(point - 3, 1, ',');
}

void append_patterned_number(std::string& text, double number, std::string_view written) {
  const NumberPattern pattern(written);
  if (pattern.whole.empty()) {
    append_plain_number(text, number);
    text += written;
    return;
  }
  if (pattern.suffix.starts_with('%')) number *= 100;
  text += pattern.prefix;
  if (std::isfinite(number)) {
    const std::size_t start = text.size();
    append_digits(text, std::abs(number), pattern);
    const bool shows_zero = text.find_first_of("123456789", start) == std::string::npos;
    if (number < 0 ? !shows_zero : pattern.plus) text.insert(start, 1, number < 0 ? '-' : '+');
  } else {
    append_shortest(text, number);
  }
  text += pattern.suffix;
}

/// `field` is what stands between the braces. False if it names no input.
bool append_field(std::string& text, std::string_view field, const InputLookup& lookup) {
  const std::size_t colon = field.find(':');
  const InputValue* value = lookup(trimmed(field.substr(0, colon)));
  if (value == nullptr) return false;
  if (const auto* number = std::get_if<double>(value)) {
    append_patterned_number(text, *number, colon == std::string_view::npos ? "" : field.substr(colon + 1));
  } else if (const auto* string = std::get_if<std::string>(value)) {
    text += *string;
  } else {
    text += std::get<bool>(*value) ? "true" : "false";
  }
  return true;
}

}  // namespace

void fill_template(std::string& text, std::string_view pattern, const InputLookup& lookup) {
  text.clear();
  while (!pattern.empty() && text.size() < max_text_bytes) {
    const std::size_t close = pattern.starts_with('{') ? pattern.find_first_of("{}", 1) : 0;
    const bool is_field = close > 1 && close < pattern.size() && pattern[close] == '}' && pattern[1] != ':';
    if (is_field) {
      if (!append_field(text, pattern.substr(1, close - 1), lookup)) text += pattern.substr(0, close + 1);
      pattern.remove_prefix(close + 1);
    } else {
      text += pattern[0];
      pattern.remove_prefix(pattern.starts_with("{{") || pattern.starts_with("}}") ? 2 : 1);
    }
  }
}

}  // namespace rigproof::openbone
