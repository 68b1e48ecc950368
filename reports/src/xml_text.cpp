#include "xml_text.h"

#include <sstream>

#include "rigproof/support/text.h"

namespace rigproof::reports {
namespace {

/// XML has no way to write most control characters, U+FFFE, U+FFFF, or bytes that are not UTF-8.
std::string fit_for_xml(std::string_view text) {
  std::string fit;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (character == "\n" || character == "\t") {
      fit += character;
    } else {
      fit += character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF" ? "?" : printable(character);
    }
  }
  return fit;
}

}  // namespace

void add_attribute(pugi::xml_node element, const char* name, std::string_view text) {
  element.append_attribute(name) = fit_for_xml(text).c_str();
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text) {
  const pugi::xml_node element = parent.append_child(name);
  if (!text.empty()) element.text() = fit_for_xml(text).c_str();
  return element;
}

std::string xml_text(std::string_view mark, pugi::xml_node root) {
  std::ostringstream text;
  root.print(text << mark, " ");
  return std::move(text).str();
}

}  // namespace rigproof::reports
