#include "board/badges.h"

#include <fmt/core.h>

#include <set>

#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "xml_text.h"

namespace rigproof::reports {
namespace {

constexpr std::size_t max_name_characters = 50;

std::vector<std::string_view> characters_of(std::string_view text) {
  std::vector<std::string_view> characters;
  while (!text.empty()) characters.push_back(take_character(text));
  return characters;
}

bool is_letter_or_digit(std::string_view character) {
  return character.size() > 1 ? printable(character) == character
                              : std::isalnum(static_cast<unsigned char>(character[0])) != 0;
}

/// The name itself if it is fit for a file on any system, and otherwise its letters and digits.
std::string stem_for(const std::string& name) {
  std::vector<std::string_view> characters = characters_of(name);
  const auto is_fit = [](std::string_view c) {
    return is_letter_or_digit(c) || std::string_view(" .-_+@").find(c) != std::string_view::npos;
  };
  if (!name.empty() && characters.size() <= max_name_characters && is_letter_or_digit(characters.front()) &&
      std::ranges::all_of(characters, is_fit))
    return name;
  characters.resize(std::min(characters.size(), max_name_characters));
  std::string stem;
  for (const std::string_view c : characters)
    stem += is_letter_or_digit(c) ? c : stem.empty() || stem.ends_with('-') ? "" : "-";
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() ? "port" : stem;
}

std::string shortened(const std::string& text) {
  const std::vector<std::string_view> characters = characters_of(text);
  if (characters.size() <= max_name_characters) return text;
  return std::string(text.data(), characters[max_name_characters].data()) + "…";
}

/// Returns where the next one starts.
std::size_t add_field(pugi::xml_node svg, std::size_t left, const std::string& text, const char* color) {
  constexpr std::size_t padding = 6;
  const std::size_t length = characters_of(printable(text)).size() * 13 / 2;
  pugi::xml_node box = add_element(svg, "rect");
  box.append_attribute("x") = left;
  box.append_attribute("width") = length + 2 * padding;
  box.append_attribute("height") = 20;
  box.append_attribute("fill") = color;
  pugi::xml_node words = add_element(svg, "text", printable(text));
  words.append_attribute("x") = left + padding;
  words.append_attribute("y") = 14;
  words.append_attribute("textLength") = length;
  words.append_attribute("fill") = "#fff";
  return left + length + 2 * padding;
}

std::string badge_of(const Port& port) {
  const Score score = score_of(port.latest(), {});
  std::vector<std::string> parts = qualifiers_of(port.latest());
  const bool is_whole = score.passed > 0 && score.passed == score.total() && parts.empty();
  parts.insert(parts.begin(), fmt::format("{}/{} passed", score.passed, score.total()));
  const std::string message = join(parts, ", ");

  pugi::xml_document document;
  pugi::xml_node svg = add_element(document, "svg");
  add_attribute(svg, "xmlns", "http://www.w3.org/2000/svg");
  add_attribute(svg, "role", "img");
  add_attribute(svg, "font-family", "Verdana,DejaVu Sans,sans-serif");
  add_attribute(svg, "font-size", "11");
  add_element(svg, "title", port.name + ": " + message);
  const char* color = is_whole ? "#16793c" : score.failed > 0 ? "#c21f33" : "#8a5a00";
  svg.append_attribute("width") =
      add_field(svg, add_field(svg, 0, shortened(port.name), "#4b5565"), message, color);
  svg.append_attribute("height") = 20;
  return xml_text(badge_mark, svg);
}

}  // namespace

std::vector<BoardFile> badges_of(std::span<const Port> ports) {
  std::vector<BoardFile> badges(ports.size());
  std::set<std::string> taken;
  // A port whose name is fit for a file has the first claim on it.
  for (const bool fit : {true, false}) {
    for (std::size_t i = 0; i < ports.size(); ++i) {
      const std::string wanted = stem_for(ports[i].name);
      if ((wanted == ports[i].name) != fit) continue;
      std::string stem = wanted;
      for (int number = 2; !taken.insert(ascii_lower(stem)).second; ++number)
        stem = fmt::format("{}-{}", wanted, number);
      badges[i] = {std::filesystem::path(badge_folder) / (stem + ".svg"), badge_mark, badge_of(ports[i])};
    }
  }
  return badges;
}

}  // namespace rigproof::reports
