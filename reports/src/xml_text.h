#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>

// Users' text in XML, for junit.xml and the badges.
namespace rigproof::reports {

void add_attribute(pugi::xml_node element, const char* name, std::string_view text);
pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view text = {});
std::string xml_text(std::string_view mark, pugi::xml_node root);

}  // namespace rigproof::reports
