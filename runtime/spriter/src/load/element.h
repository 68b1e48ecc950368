#pragma once

#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rigproof/spriter/asset.h"
#include "rigproof/support/json_view.h"
#include "rigproof/support/shape.h"

namespace pugi {
struct xml_node_struct;
class xml_document;
}  // namespace pugi

namespace rigproof::spriter {

class Document;

/// No coordinate, time or id of a real project comes near this, and sums of such numbers stay finite.
inline constexpr double largest_number = 1e12;

/// An element of SCML or an object of SCON, so that one reader serves both. SCON writes many numbers and
/// booleans as strings. An accessor that meets what it cannot read throws an Error that names the place.
class Element {
 public:
  explicit Element(json::View object) : node_(object) {}
  Element(const Document* document, pugi::xml_node_struct* element) : document_(document), node_(element) {}

  [[nodiscard]] std::vector<Element> children(const char* name) const;
  [[nodiscard]] std::optional<Element> child(const char* name) const;
  /// The `<i>` elements inside the child `name`, or the items of the array `name`.
  [[nodiscard]] std::vector<Element> list(const char* name) const;

  /// Quicker than asking for each.
  [[nodiscard]] bool has_any(std::initializer_list<std::string_view> names) const;
  [[nodiscard]] std::optional<std::string> text(const char* name) const;
  [[nodiscard]] std::optional<double> number(const char* name) const;
  [[nodiscard]] double number(const char* name, double fallback) const;
  [[nodiscard]] int integer(const char* name, int fallback) const;
  [[nodiscard]] bool boolean(const char* name, bool fallback) const;

  [[noreturn]] void fail(const std::string& cause) const;

 private:
  [[nodiscard]] std::optional<json::View> member(const char* name) const;

  const Document* document_ = nullptr;
  std::variant<pugi::xml_node_struct*, json::View> node_;
};

/// A parsed project file of either kind, told apart by its content. The source's bytes must outlive it.
class Document {
 public:
  explicit Document(const Source& source);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  [[nodiscard]] Element root() const;

 private:
  friend class Element;
  void parse_xml(std::string_view bytes);

  std::string file_;
  std::string converted_;
  std::string_view xml_text_;
  std::unique_ptr<pugi::xml_document> xml_;
  json::Document json_{max_input_entries};
};

}  // namespace rigproof::spriter
