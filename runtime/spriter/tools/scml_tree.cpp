#include "scml_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <pugixml.hpp>
#include <sstream>

#include "load/xml_text.h"
#include "rigproof/error.h"
#include "rigproof/support/numbers.h"

namespace rigproof::spriter {
namespace {

/// SCML wraps the items of these in `<i>`.
bool is_wrapped_list(std::string_view name) {
  return name == "atlas" || name == "tag_list" || name == "var_defs";
}

json::Value attribute_value(const pugi::xml_attribute& attribute) {
  const std::string_view name = attribute.name();
  const bool is_text =
      name.ends_with("name") || name.ends_with("version") || name == "val" || name == "default";
  std::string text = attribute.value();
  std::replace(text.begin(), text.end(), ',', '.');
  double number = 0;
  const auto [end, failure] = from_chars(text.data(), text.data() + text.size(), number);
  const bool is_number = failure == std::errc() && end == text.data() + text.size() && std::isfinite(number);
  return is_number && !is_text ? json::Value(number) : json::Value(attribute.value());
}

json::Value tree_of_element(const pugi::xml_node& element, int depth_left) {
  json::Value tree = json::Object{};
  for (const pugi::xml_attribute& attribute : element.attributes()) {
    tree[attribute.name()] = attribute_value(attribute);
  }
  std::map<std::string_view, json::Array> children;
  for (const pugi::xml_node& child : element.children()) {
    if (child.type() != pugi::node_element || depth_left == 0) continue;
    const std::string_view name = child.name();
    json::Array& items = children[name == "varline" ? "valline" : name];
    if (!is_wrapped_list(name)) {
      items.push_back(tree_of_element(child, depth_left - 1));
      continue;
    }
    for (const pugi::xml_node& item : child.children("i"))
      items.push_back(tree_of_element(item, depth_left - 1));
  }
  for (auto& [name, items] : children) {
    const bool stands_alone = name == "mainline" || name == "meta" || name == "object" || name == "bone";
    tree[name] = stands_alone && items.size() == 1 ? std::move(items[0]) : json::Value(std::move(items));
  }
  return tree;
}

void fill_element(pugi::xml_node element, const json::Value& tree) {
  for (const auto& [key, value] : json::members_of(tree)) {
    const char* name = key == "valline" ? "varline" : key.c_str();
    if (value.is_object()) {
      fill_element(element.append_child(name), value);
    } else if (value.is_array()) {
      pugi::xml_node holder = is_wrapped_list(key) ? element.append_child(name) : element;
      for (const json::Value& item : json::items_of(value))
        fill_element(holder.append_child(holder == element ? name : "i"), item);
    } else if (value.is_number()) {
      element.append_attribute(name) = fmt::format("{}", value.get<double>()).c_str();
    } else if (value.is_boolean()) {
      element.append_attribute(name) = value.get<bool>();
    } else {
      element.append_attribute(name) = json::string_of(value).c_str();
    }
  }
}

}  // namespace

json::Value tree_of_scml(std::string_view bytes, const std::string& file) {
  const std::string text = decode_xml(bytes, file);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!result)
    throw Error(file, line_at(text, static_cast<std::size_t>(result.offset)), result.description());
  // Nothing that is played lies deeper.
  constexpr int deepest = 12;
  json::Value tree = tree_of_element(document.document_element(), deepest);
  tree["scml_version"] = "1.0";
  return tree;
}

std::string scml_of_tree(const json::Value& tree) {
  pugi::xml_document document;
  fill_element(document.append_child("spriter_data"), tree);
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace rigproof::spriter
