#include "load/element.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <pugixml.hpp>

#include "load/xml_text.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/numbers.h"
#include "rigproof/support/text.h"

namespace rigproof::spriter {
namespace {

/// Takes a comma for the decimal point, as the editor writes it under some locales.
std::optional<double> parse_decimal(std::string_view text) {
  // Most numbers are ids and times.
  if (unsigned whole = 0; !text.empty() && text.size() <= 9) {
    const char* const last = text.data() + text.size();
    if (from_chars(text.data(), last, whole).ptr == last) return whole;
  }
  const std::size_t first = text.find_first_not_of(" +");
  if (first == std::string_view::npos) return std::nullopt;
  const char* last = text.data() + text.find_last_not_of(' ') + 1;
  double value = 0;
  const auto [end, failure] = from_chars(text.data() + first, last, value);
  if (failure == std::errc() && end == last) return value;
  if (text.find(',') == std::string_view::npos) return std::nullopt;
  std::string with_points(text);
  std::replace(with_points.begin(), with_points.end(), ',', '.');
  return parse_decimal(with_points);
}

/// `entity[0].animation[2]`, as in the errors about SCON.
std::string xml_path(pugi::xml_node node) {
  if (node.parent() == node.root()) return {};
  std::size_t index = 0;
  for (pugi::xml_node other = node; (other = other.previous_sibling(node.name()));) ++index;
  const std::string parent = xml_path(node.parent());
  return fmt::format("{}{}{}[{}]", parent, parent.empty() ? "" : ".", node.name(), index);
}

}  // namespace

std::optional<json::View> Element::member(const char* name) const {
  const std::optional<json::View> value = std::get<json::View>(node_).find(name);
  return value && !value->is(json::Type::null) ? value : std::nullopt;
}

std::vector<Element> Element::children(const char* name) const {
  std::vector<Element> found;
  if (const auto* xml = std::get_if<pugi::xml_node_struct*>(&node_)) {
    for (const pugi::xml_node node : pugi::xml_node(*xml).children(name)) {
      found.emplace_back(document_, node.internal_object());
    }
  } else if (const auto value = member(name); value && value->is(json::Type::object)) {
    found.emplace_back(*value);
  } else if (value) {
    for (const json::View item : value->items()) found.emplace_back(item);
  }
  return found;
}

std::optional<Element> Element::child(const char* name) const {
  if (const auto* xml = std::get_if<pugi::xml_node_struct*>(&node_)) {
    const pugi::xml_node node = pugi::xml_node(*xml).child(name);
    return node ? std::optional(Element(document_, node.internal_object())) : std::nullopt;
  }
  const std::vector<Element> found = children(name);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::vector<Element> Element::list(const char* name) const {
  if (std::holds_alternative<json::View>(node_)) return children(name);
  const std::optional<Element> holder = child(name);
  return holder ? holder->children("i") : std::vector<Element>();
}

bool Element::has_any(std::initializer_list<std::string_view> names) const {
  const auto is_named = [&](std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  if (const auto* xml = std::get_if<pugi::xml_node_struct*>(&node_)) {
    const pugi::xml_node node(*xml);
    return !node.find_attribute([&](pugi::xml_attribute one) { return is_named(one.name()); }).empty();
  }
  for (const json::ViewMember one : std::get<json::View>(node_).members()) {
    if (is_named(one.key)) return true;
  }
  return false;
}

std::optional<std::string> Element::text(const char* name) const {
  if (const auto* xml = std::get_if<pugi::xml_node_struct*>(&node_)) {
    const pugi::xml_attribute attribute = pugi::xml_node(*xml).attribute(name);
    return attribute ? std::optional<std::string>(attribute.value()) : std::nullopt;
  }
  const std::optional<json::View> value = member(name);
  if (!value) return std::nullopt;
  if (value->is(json::Type::number)) return fmt::format("{}", value->number());
  if (value->is(json::Type::boolean)) return value->boolean() ? "true" : "false";
  return std::string(value->string());
}

std::optional<double> Element::number(const char* name) const {
  const auto parse = [&](std::string_view written) {
    const std::optional<double> parsed = parse_decimal(written);
    if (!parsed) fail(fmt::format("`{}` must be a number, not {}", name, excerpt(written, 40)));
    return *parsed;
  };
  double value = 0;
  if (const auto* object = std::get_if<json::View>(&node_)) {
    const std::optional<json::View> found = object->find(name);
    if (!found) return std::nullopt;
    // Null is refused, since that is what JSON writers make of NaN.
    value = found->is(json::Type::string) ? parse(found->string()) : found->number();
  } else {
    const pugi::xml_attribute attribute =
        pugi::xml_node(std::get<pugi::xml_node_struct*>(node_)).attribute(name);
    if (!attribute) return std::nullopt;
    value = parse(attribute.value());
  }
  if (!(std::abs(value) <= largest_number)) {
    fail(fmt::format("`{}` is {}; numbers must be finite and within {:g}", name, value, largest_number));
  }
  return value;
}

double Element::number(const char* name, double fallback) const {
  return number(name).value_or(fallback);
}

int Element::integer(const char* name, int fallback) const {
  const double value = number(name, fallback);
  if (value != std::floor(value) || std::abs(value) > 1e9) {
    fail(fmt::format("`{}` must be a whole number of at most nine digits, not {}", name, value));
  }
  return static_cast<int>(value);
}

bool Element::boolean(const char* name, bool fallback) const {
  const std::optional<std::string> written = text(name);
  if (!written) return fallback;
  if (written == "true" || written == "1") return true;
  if (written == "false" || written == "0") return false;
  fail(fmt::format("`{}` must be true or false, not {}", name, excerpt(*written, 40)));
}

void Element::fail(const std::string& cause) const {
  if (const auto* object = std::get_if<json::View>(&node_)) object->fail(cause);
  const pugi::xml_node node(std::get<pugi::xml_node_struct*>(node_));
  const std::string line = line_at(document_->xml_text_, static_cast<std::size_t>(node.offset_debug()));
  const std::string path = xml_path(node);
  throw Error(document_->file_, path.empty() ? line : fmt::format("{}, {}", line, path), cause);
}

Document::Document(const Source& source) : file_(source.name) {
  if (source.bytes.size() > max_file_bytes) {
    throw Error(file_, fmt::format("is larger than the limit of {} MiB", max_file_bytes >> 20));
  }
  std::string converted;
  const std::string_view text = decode_text(source.bytes, file_, converted);
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  if (first == std::string::npos) throw Error(file_, "is empty");
  if (text[first] == '<') {
    parse_xml(source.bytes);
  } else if (text[first] == '{') {
    json_.parse(text, file_);
  } else {
    throw Error(file_, line_at(text, first), "is neither SCML, which starts with `<`, nor SCON, with `{`");
  }
}

Document::~Document() = default;

void Document::parse_xml(std::string_view bytes) {
  check_shape(bytes, file_, max_input_entries);
  xml_text_ = decode_xml(bytes, file_, converted_);
  xml_ = std::make_unique<pugi::xml_document>();
  const pugi::xml_parse_result result =
      xml_->load_buffer(xml_text_.data(), xml_text_.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result) {
    const auto offset = static_cast<std::size_t>(result.offset);
    const bool at_end = xml_text_.find('>', offset + 1) == std::string::npos;
    const bool cut = at_end && xml_text_.find("</spriter_data>") == std::string::npos;
    throw Error(file_, line_at(xml_text_, offset),
                cut ? "the XML ends early; was the file cut short?"
                    : fmt::format("the XML is malformed: {}", result.description()));
  }
  if (const std::string_view name = xml_->document_element().name(); name != "spriter_data") {
    root().fail(fmt::format("the root element is {}, where SCML has \"spriter_data\"", excerpt(name, 40)));
  }
}

Element Document::root() const {
  return xml_ ? Element(this, xml_->document_element().internal_object()) : Element(json_.root());
}

}  // namespace rigproof::spriter
