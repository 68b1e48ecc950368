#include "rigproof/support/shape.h"

#include "json_check.h"
#include "shape_counter.h"
#include "unicode.h"

namespace rigproof {
namespace {

/// pugixml builds the whole tree before anything can be counted, so this counts the tags first.
void check_xml_limits(std::string_view text, ShapeCounter shape) {
  for (std::size_t at = 0; (at = text.find('<', at)) != text.npos;) {
    const std::string_view tag = text.substr(at);
    if (tag.starts_with("</")) {
      shape.close();
      ++at;
      continue;
    }
    shape.count(at);
    if (tag.starts_with("<!") || tag.starts_with("<?")) {
      at = text.find(tag.starts_with("<!--") ? "-->" : tag.starts_with("<![CDATA[") ? "]]>" : ">", at);
      continue;
    }
    shape.open(at);
    for (; at < text.size() && text[at] != '>'; ++at) {
      if (text[at] != '"' && text[at] != '\'') continue;
      shape.count(at);
      at = text.find(text[at], at + 1);
      if (at == text.npos) return;
    }
    if (text[at - 1] == '/') shape.close();
  }
}

}  // namespace

void check_shape(std::string_view bytes, const std::string& file, std::size_t max_entries) {
  std::string converted;
  const std::string_view text = to_utf8(bytes, file, converted);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == text.npos) return;
  if (text[first] == '<') check_xml_limits(text, {text, file, "XML", max_entries});
  if (text[first] == '{' || text[first] == '[') json::check_limits(text, file, max_entries);
}

}  // namespace rigproof
