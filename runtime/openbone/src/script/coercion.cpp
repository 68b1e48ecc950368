#include "script/coercion.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "conversions.h"
#include "rigproof/support/text.h"

namespace rigproof::openbone {
namespace {

double hexadecimal_level(std::u16string_view units) {
  std::string digits;
  for (const char16_t unit : units) digits += unit < 0x80 ? ascii_lower(static_cast<char>(unit)) : '?';
  char* end = nullptr;
  const long level = std::strtol(digits.c_str(), &end, 16);
  return end == digits.c_str() || digits == "0x" ? std::nan("") : static_cast<double>(level) / 255;
}

}  // namespace

double coerced_number(const ScriptValue& value) {
  if (const auto* number = value.as<double>()) return *number;
  if (value.is_null() || value.as<bool>() != nullptr) return coerced_boolean(value) ? 1 : 0;
  return as_number(coerced_string(value));
}

std::string coerced_string(const ScriptValue& value) {
  if (const auto* flag = value.as<bool>()) return as_string(*flag);
  if (const auto* number = value.as<double>()) return as_string(*number);
  if (const auto* text = value.as<std::string>()) return *text;
  const auto* items = value.as<ScriptArray>();
  if (items == nullptr) return value.is_null() ? "null" : "[object Object]";
  std::string joined;
  for (const ScriptValue& item : *items) {
    if (&item != items->data()) joined += ',';
    if (!item.is_null()) joined += coerced_string(item);
  }
  return joined;
}

bool coerced_boolean(const ScriptValue& value) {
  if (const auto* flag = value.as<bool>()) return *flag;
  if (const auto* number = value.as<double>()) return as_boolean(*number);
  const auto* text = value.as<std::string>();
  return text != nullptr ? !text->empty() : !value.is_null();
}

Color coerced_color(std::string text) {
  if (const std::size_t mark = text.find('#'); mark != std::string::npos) text.erase(mark, 1);
  const std::u16string units = to_utf16(text);
  const bool is_short = units.size() == 3 || units.size() == 4;
  const auto level = [&](std::size_t channel) {
    return hexadecimal_level(is_short ? std::u16string(2, units[channel])
                                      : units.substr(std::min(2 * channel, units.size()), 2));
  };
  return {level(0), level(1), level(2), units.size() == 4 || units.size() >= 8 ? level(3) : 1};
}

std::string well_formed(std::string text) {
  for (std::size_t at = 0; (at = text.find('\xED', at)) != std::string::npos; ++at) {
    if (static_cast<unsigned char>(text[at + 1]) >= 0xA0) text.replace(at, 3, "\uFFFD");
  }
  return text;
}

}  // namespace rigproof::openbone
