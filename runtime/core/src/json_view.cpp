#include "rigproof/support/json_view.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <bit>
#include <cmath>

#include "json_syntax.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"

namespace rigproof::json {
namespace {

namespace dom = simdjson::dom;

// simdjson's elements and iterators are each a document and an index into it.
using Handle = std::array<std::uintptr_t, 2>;

template <class Simdjson>
Handle hide(const Simdjson& value) {
  return std::bit_cast<Handle>(value);
}

template <class Simdjson = dom::element>
Simdjson reveal(const Handle& handle) {
  return std::bit_cast<Simdjson>(handle);
}

}  // namespace

std::string_view describe(Type type) {
  static constexpr std::array<std::string_view, 6> words{"null",     "true or false", "a number",
                                                         "a string", "an array",      "an object"};
  return words.at(static_cast<std::size_t>(type));
}

template <>
View Range<View>::Iterator::operator*() const {
  return {document_, hide(*reveal<dom::array::iterator>(cursor_))};
}

template <>
Range<View>::Iterator& Range<View>::Iterator::operator++() {
  cursor_ = hide(++reveal<dom::array::iterator>(cursor_));
  return *this;
}

template <>
ViewMember Range<ViewMember>::Iterator::operator*() const {
  const auto member = reveal<dom::object::iterator>(cursor_);
  return {member.key(), View(document_, hide(member.value()))};
}

template <>
Range<ViewMember>::Iterator& Range<ViewMember>::Iterator::operator++() {
  cursor_ = hide(++reveal<dom::object::iterator>(cursor_));
  return *this;
}

Type View::type() const {
  switch (reveal(element_).type()) {
    case dom::element_type::ARRAY:
      return Type::array;
    case dom::element_type::OBJECT:
      return Type::object;
    case dom::element_type::STRING:
      return Type::string;
    case dom::element_type::BOOL:
      return Type::boolean;
    case dom::element_type::NULL_VALUE:
      return Type::null;
    default:
      return Type::number;
  }
}

bool View::boolean() const {
  bool value = false;
  if (reveal(element_).get(value)) fail_type(Type::boolean);
  return value;
}

double View::number() const {
  double value = 0;
  if (reveal(element_).get(value)) fail_type(Type::number);
  return value;
}

std::int64_t View::integer(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most) ||
      value >= 0x1p63) {
    fail(fmt::format("expected a whole number from {} to {}, found {}", least, most, value));
  }
  return static_cast<std::int64_t>(value);
}

std::string_view View::string() const {
  std::string_view value;
  if (reveal(element_).get(value)) fail_type(Type::string);
  return value;
}

Range<View> View::items() const {
  dom::array array;
  if (reveal(element_).get(array)) fail_type(Type::array);
  Range<View> range;
  range.begin_.document_ = document_;
  range.begin_.cursor_ = hide(array.begin());
  range.end_.cursor_ = hide(array.end());
  return range;
}

Range<ViewMember> View::members() const {
  dom::object object;
  if (reveal(element_).get(object)) fail_type(Type::object);
  Range<ViewMember> range;
  range.begin_.document_ = document_;
  range.begin_.cursor_ = hide(object.begin());
  range.end_.cursor_ = hide(object.end());
  return range;
}

std::size_t View::size() const {
  dom::object object;
  if (!reveal(element_).get(object)) return object.size();
  dom::array array;
  if (reveal(element_).get(array)) fail_type(Type::array);
  // simdjson stops counting here.
  constexpr std::size_t saturated = 0xFFFFFF;
  if (array.size() < saturated) return array.size();
  return static_cast<std::size_t>(std::distance(array.begin(), array.end()));
}

bool View::append_numbers(std::vector<double>& numbers) const {
  dom::array array;
  if (reveal(element_).get(array)) fail_type(Type::array);
  for (const dom::element item : array) {
    double value = 0;
    if (item.get(value)) return false;
    numbers.push_back(value);
  }
  return true;
}

std::optional<View> View::find(std::string_view key) const {
  dom::object object;
  if (reveal(element_).get(object)) fail_type(Type::object);
  std::optional<View> found;
  for (auto member = object.begin(); member != object.end(); ++member) {
    if (member.key_equals(key)) found = View(document_, hide(member.value()));
  }
  return found;
}

View View::at(std::string_view key) const {
  if (const auto found = find(key)) return *found;
  fail(fmt::format("the key \"{}\" is missing", key));
}

bool View::find_path(const View& target, std::string& path) const {
  if (element_ == target.element_) return true;
  if (is(Type::array)) {
    std::size_t index = 0;
    for (const View item : items()) {
      if (item.find_path(target, path)) {
        path.insert(0, fmt::format("[{}]", index));
        return true;
      }
      ++index;
    }
  } else if (is(Type::object)) {
    for (const ViewMember member : members()) {
      if (member.value.find_path(target, path)) {
        path.insert(0, fmt::format(".{}", member.key));
        return true;
      }
    }
  }
  return false;
}

std::string View::place() const {
  std::string path;
  document_->root().find_path(*this, path);
  return path.starts_with('.') ? path.substr(1) : path;
}

void View::fail(const std::string& cause) const {
  throw Error(document_->file(), place(), cause);
}

void View::fail_type(Type wanted) const {
  fail(fmt::format("expected {}, found {}", describe(wanted), describe(type())));
}

struct Document::Parser {
  dom::parser parser;
  dom::element root;

  simdjson::error_code parse(std::string_view text) {
    return parser.parse(text.empty() ? "" : text.data(), text.size()).get(root);
  }
};

Document::Document() : parser_(std::make_unique<Parser>()) {
  if (parser_->parser.allocate(0, max_depth)) throw std::bad_alloc();
}

Document::~Document() = default;

View Document::parse(std::string_view text, std::string file) {
  file_ = std::move(file);
  auto failure = parser_->parse(text);
  if (failure == simdjson::NUMBER_ERROR) failure = parser_->parse(with_long_integers_as_decimals(text));
  if (!failure) return root();
  if (const auto fault = find_syntax_fault(text, max_depth)) throw Error(file_, fault->place, fault->cause);
  throw Error(file_, fmt::format("is not valid JSON: {}", simdjson::error_message(failure)));
}

View Document::load(const std::filesystem::path& path) {
  return parse(decode_text(read_file(path), path.string()), path.string());
}

View Document::root() const {
  return {this, hide(parser_->root)};
}

}  // namespace rigproof::json
