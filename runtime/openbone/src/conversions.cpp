#include "conversions.h"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>

#include "rigproof/support/numbers.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

class Digits {
 public:
  template <class... Format>
  explicit Digits(double number, Format... format) {
    size_ = std::to_chars(buffer_.data(), buffer_.data() + buffer_.size(), number, format...).ptr -
            buffer_.data();
  }

  [[nodiscard]] std::string_view text() const { return {buffer_.data(), size_}; }

 private:
  std::array<char, 160> buffer_{};
  std::size_t size_ = 0;
};

template <class Number, class... Format>
std::optional<Number> parse_all(std::string_view text, Format... format) {
  Number number{};
  const auto [end, failure] = rigproof::from_chars(text.data(), text.data() + text.size(), number, format...);
  if (failure != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

double parse_js_number(std::string_view text) {
  if (text.empty()) return 0;
  if (text.size() > 2 && text[0] == '0') {
    const char mark = static_cast<char>(text[1] | 0x20);
    if (const int base = mark == 'x' ? 16 : mark == 'o' ? 8 : mark == 'b' ? 2 : 0) {
      const auto whole = parse_all<std::uint64_t>(text.substr(2), base);
      return whole ? static_cast<double>(*whole) : not_a_number;
    }
  }
  const double sign = text[0] == '-' ? -1 : 1;
  if (text[0] == '-' || text[0] == '+') text.remove_prefix(1);
  if (text == "Infinity") return sign * std::numeric_limits<double>::infinity();
  if (text.find_first_of("0123456789.") != 0) return not_a_number;
  return sign * parse_all<double>(text).value_or(not_a_number);
}

}  // namespace

void append_shortest(std::string& text, double number) {
  const double size = std::abs(number);
  if (number < 0) text += '-';
  if (!std::isfinite(number)) {
    text += std::isnan(number) ? "NaN" : "Infinity";
    return;
  }
  if (size == 0 || (size >= 1e-6 && size < 0x1p53)) {
    text += Digits(size, std::chars_format::fixed).text();
    return;
  }
  const Digits scientific(size, std::chars_format::scientific);
  const std::size_t e = scientific.text().find('e');
  const std::string_view mantissa = scientific.text().substr(0, e);
  std::string_view exponent = scientific.text().substr(e + 2);
  if (exponent.starts_with('0')) exponent.remove_prefix(1);
  if (size < 1 || size >= 1e21) {
    text.append(mantissa).append(size < 1 ? "e-" : "e+").append(exponent);
    return;
  }
  // Large whole numbers get their shortest digits and then zeros, not their exact digits.
  const std::size_t start = text.size();
  for (const char digit : mantissa) {
    if (digit != '.') text += digit;
  }
  text.resize(start + parse_all<std::size_t>(exponent).value_or(0) + 1, '0');
}

void append_fixed(std::string& text, double number, std::size_t decimals) {
  const double size = std::abs(number);
  if (!(size < 1e21)) return append_shortest(text, number);
  if (number < 0) text += '-';
  const int precision = static_cast<int>(std::min<std::size_t>(decimals, 100));
  const bool tie = std::fmod(std::ldexp(size, precision + 1), 2) == 1;
  if (!tie || precision == 0) {
    text += Digits(tie ? std::ceil(size) : size, std::chars_format::fixed, precision).text();
    return;
  }
  // A tie ends in 25 or 75, so rounding it up never carries.
  text += Digits(size, std::chars_format::fixed, precision + 1).text();
  text.pop_back();
  ++text.back();
}

double to_seven_digits(float number) {
  // No float32 has more significant digits than this, so none is rounded yet.
  const Digits exact(std::abs(number), std::chars_format::scientific, 112);
  const std::string_view text = exact.text();
  long digits = (text[0] - '0') * 1'000'000L + parse_all<long>(text.substr(2, 6)).value_or(0);
  if (text[8] >= '5') ++digits;
  const std::size_t e = text.find('e');
  const int exponent = parse_all<int>(text.substr(e + 2)).value_or(0) * (text[e + 1] == '-' ? -1 : 1);
  const std::string rounded = std::to_string(digits) + "e" + std::to_string(exponent - 6);
  return std::copysign(parse_all<double>(rounded).value_or(0), number);
}

double as_number(const InputValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return parse_js_number(trimmed(*text));
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  return std::get<double>(value);
}

std::string as_string(const InputValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  std::string text;
  append_shortest(text, std::get<double>(value));
  return text;
}

bool as_boolean(const InputValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return !text->empty();
  const double number = as_number(value);
  return number != 0 && !std::isnan(number);
}

std::string_view trimmed(std::string_view text) {
  const auto is_space = [](std::string_view character) {
    constexpr std::string_view spaces =
        " \t\n\v\f\r\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028"
        "\u2029"
        "\u202F\u205F\u3000\uFEFF";
    return is_utf8(character) && spaces.find(character) != std::string_view::npos;
  };
  const char* first = nullptr;
  const char* end = nullptr;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (is_space(character)) continue;
    if (first == nullptr) first = character.data();
    end = character.data() + character.size();
  }
  return {first, end};
}

std::optional<Color> parse_color(std::string_view text) {
  if (text.starts_with('#')) text.remove_prefix(1);
  const std::size_t width = text.size() <= 4 ? 1 : 2;
  if (text.size() != 3 * width && text.size() != 4 * width) return std::nullopt;
  std::array<double, 4> channels{1, 1, 1, 1};
  for (std::size_t i = 0; i * width < text.size(); ++i) {
    const auto level = parse_all<unsigned>(text.substr(i * width, width), 16);
    if (!level) return std::nullopt;
    channels.at(i) = (width == 1 ? *level * 17 : *level) / 255.0;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace rigproof::openbone
