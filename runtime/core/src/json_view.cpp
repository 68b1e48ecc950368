#include "rigproof/support/json_view.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <unordered_map>

#include "json_check.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/per_thread.h"
#include "rigproof/support/shape.h"
#include "unicode.h"

namespace rigproof::json {
namespace {

namespace dom = simdjson::dom;

template <class Item>
using Container = std::conditional_t<std::same_as<Item, View>, dom::array, dom::object>;

/// Whether parsing `text` is cheap however it turns out, and it cannot be past the limits on entries.
bool is_harmless(std::string_view text, std::size_t max_entries) {
  if (text.size() <= std::min(harmless_text_bytes, max_entries)) return true;
  // simdjson finds a fault only after it has indexed all of the text, at up to four times its size.
  constexpr std::size_t most_indexed_blindly = 16 << 20;
  if (text.size() > most_indexed_blindly) return false;
  std::uint32_t most_entries = 0;
  for (const char c : text) most_entries += (c == ',') + (c == '[') + (c == '{');
  return most_entries <= std::min(max_list_entries, max_entries);
}

/// Whether the `size` bytes are equal, from at most two words at each end. Keys are too short for a call of
/// memcmp to pay.
template <std::size_t word = 8>
bool same_bytes(const char* one, const char* other, std::size_t size) {
  if constexpr (word == 8) {
    if (size > 2 * word) return std::memcmp(one, other, size) == 0;
  }
  if constexpr (word == 0) {
    return true;
  } else {
    if (size < word) return same_bytes<word / 2>(one, other, size);
    return std::memcmp(one, other, word) == 0 &&
           std::memcmp(one + size - word, other + size - word, word) == 0;
  }
}

}  // namespace

template <class Item>
Item Range<Item>::Iterator::operator*() const {
  const auto cursor = std::bit_cast<typename Container<Item>::iterator>(cursor_);
  if constexpr (std::same_as<Item, View>) {
    return {document_, std::bit_cast<Handle>(*cursor)};
  } else {
    return {cursor.key(), View(document_, std::bit_cast<Handle>(cursor.value()))};
  }
}

template <class Item>
typename Range<Item>::Iterator& Range<Item>::Iterator::operator++() {
  auto cursor = std::bit_cast<typename Container<Item>::iterator>(cursor_);
  cursor_ = std::bit_cast<Handle>(++cursor);
  --left_;
  return *this;
}

template class Range<View>;
template class Range<ViewMember>;

std::string_view describe(Type type) {
  static constexpr std::array<std::string_view, 6> words{"null",     "true or false", "a number",
                                                         "a string", "an array",      "an object"};
  return words.at(static_cast<std::size_t>(type));
}

View::View(const Document* document, Handle element) : document_(document), element_(element) {
  take_type();
}

void View::take_type() {
  const auto value = std::bit_cast<dom::element>(element_);
  if (double number = 0; !value.get(number)) {
    type_ = Type::number;
    number_ = number;
  } else if (dom::object object; !value.get(object)) {
    type_ = Type::object;
    std::uint64_t bits = 0;
    std::uint64_t repeated = 0;
    for (auto member = object.begin(), end = object.end(); member != end; ++member) {
      const std::uint64_t bit = key_bit(member.key());
      repeated |= bits & bit;
      bits |= bit;
    }
    key_bits_ = bits;
    may_repeat_keys_ = repeated != 0;
  } else {
    type_ = value.is_array()    ? Type::array
            : value.is_string() ? Type::string
            : value.is_null()   ? Type::null
                                : Type::boolean;
  }
}

template <class As>
inline As View::get(Type wanted) const {
  As value{};
  if (std::bit_cast<dom::element>(element_).get(value)) fail_type(wanted);
  return value;
}

bool View::boolean() const {
  return get<bool>(Type::boolean);
}

std::string_view View::string() const {
  return get<std::string_view>(Type::string);
}

std::int64_t View::integer(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most) ||
      value >= 0x1p63) {
    fail(fmt::format("expected a whole number from {} to {}, found {}", least, most, value));
  }
  return static_cast<std::int64_t>(value);
}

// simdjson counts a container's entries only up to this.
static_assert(max_list_entries < 0xFFFFFF);

template <class Item>
Range<Item> View::contents(Type wanted) const {
  const auto container = get<Container<Item>>(wanted);
  Range<Item> range;
  range.begin_.document_ = document_;
  range.begin_.cursor_ = std::bit_cast<Handle>(container.begin());
  range.begin_.left_ = container.size();
  return range;
}

Range<View> View::items() const {
  return contents<View>(Type::array);
}

Range<ViewMember> View::members() const {
  return contents<ViewMember>(Type::object);
}

std::vector<ViewMember> View::distinct_members() const {
  std::vector<ViewMember> distinct;
  distinct.reserve(size());
  std::unordered_map<std::string_view, std::size_t> places;
  for (const ViewMember member : members()) {
    if (may_repeat_keys_) {
      const auto [place, is_new] = places.try_emplace(member.key, distinct.size());
      if (!is_new) {
        distinct[place->second] = member;
        continue;
      }
    }
    distinct.push_back(member);
  }
  return distinct;
}

std::size_t View::size() const {
  return is(Type::object) ? get<dom::object>(Type::object).size() : get<dom::array>(Type::array).size();
}

[[gnu::flatten]] void View::append_items(std::vector<View>& items) const {
  for (const dom::element item : get<dom::array>(Type::array)) {
    // Filled in where it will stay: a copy of what has just been stored in pieces would stall.
    View& added = items.emplace_back(*this);
    added.element_ = std::bit_cast<Handle>(item);
    added.take_type();
  }
}

[[gnu::flatten]] bool View::append_numbers(std::vector<double>& numbers, double limit) const {
  const auto array = get<dom::array>(Type::array);
  const std::size_t count = array.size();
  const std::size_t before = numbers.size();
  numbers.resize(before + count);
  double* added = numbers.data() + before;
  auto item = array.begin();
  for (std::size_t i = 0; i < count; ++i, ++item) {
    if (!(*item).get(added[i]) && std::abs(added[i]) <= limit) continue;
    numbers.resize(before + i);
    return false;
  }
  return true;
}

std::optional<Handle> View::locate(std::string_view key) const {
  const auto object = get<dom::object>(Type::object);
  std::optional<Handle> found;
  for (auto member = object.begin(), end = object.end(); member != end; ++member) {
    if (member.key_length() != key.size() || !same_bytes(key.data(), member.key_c_str(), key.size()))
      continue;
    found = std::bit_cast<Handle>(member.value());
    if (!may_repeat_keys_) break;
  }
  return found;
}

// Inlining simdjson's calls in these two makes loading several percent quicker.
[[gnu::flatten]] std::optional<View> View::search(std::string_view key) const {
  const auto found = locate(key);
  if (!found) return std::nullopt;
  return std::optional<View>(View(document_, *found));
}

[[gnu::flatten]] double View::find_number(std::string_view key) const {
  const auto found = locate(key);
  double number = 0;
  return found && !std::bit_cast<dom::element>(*found).get(number) ? number
                                                                   : std::numeric_limits<double>::quiet_NaN();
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

[[gnu::noinline]] void View::fail_type(Type wanted) const {
  fail(fmt::format("expected {}, found {}", describe(wanted), describe(type())));
}

static_assert(read_padding >= simdjson::SIMDJSON_PADDING);

struct Document::Parser {
  simdjson::error_code parse(std::string_view text, std::size_t padding) {
    // A parser holds only a copy of the text and its index. The thread keeps that room for the next small
    // text, which spares the page faults that would be half the time of a load.
    constexpr std::size_t most_kept = 1 << 20;
    auto& kept = per_thread<dom::parser>();
    dom::parser fresh;
    dom::parser& scratch = text.size() <= most_kept ? kept : fresh;
    if (scratch.max_depth() != max_depth && scratch.allocate(0, max_depth)) throw std::bad_alloc();
    const bool copies = padding < simdjson::SIMDJSON_PADDING;
    return scratch.parse_into_document(parsed, text.empty() ? "" : text.data(), text.size(), copies)
        .get(root);
  }

  /// Makes the copy that padding needs smaller. Only for valid JSON, since `1 2` would become `12`.
  simdjson::error_code parse_without_blanks(std::string_view text) {
    const auto copy = std::make_unique_for_overwrite<char[]>(text.size() + read_padding);
    std::size_t size = 0;
    if (const auto failure = simdjson::minify(text.data(), text.size(), copy.get(), size)) return failure;
    std::fill_n(copy.get() + size, read_padding, ' ');
    return parse({copy.get(), size}, read_padding);
  }

  dom::document parsed;
  dom::element root;
};

Document::Document() : Document(max_total_entries) {}
Document::Document(std::size_t max_entries)
    : parser_(std::make_unique<Parser>()), max_entries_(max_entries) {}
Document::~Document() = default;

View Document::parse(std::string_view text, std::string file) {
  return parse_padded(text, 0, std::move(file));
}

View Document::parse_padded(std::string_view text, std::size_t padding, std::string file) {
  file_ = std::move(file);
  if (!is_harmless(text, max_entries_) || parser_->parse(text, padding)) {
    const auto mended = without_lone_surrogates(text);
    if (mended) {
      text = *mended;
      padding = 0;
    }
    const auto widened = check_text(text, file_, max_entries_);
    const auto failure = widened ? parser_->parse(*widened, widened->capacity() - widened->size())
                         : padding < read_padding ? parser_->parse_without_blanks(text)
                                                  : parser_->parse(text, padding);
    if (failure) throw Error(file_, fmt::format("is not valid JSON: {}", simdjson::error_message(failure)));
  }
  root_ = std::bit_cast<Handle>(parser_->root);
  return root();
}

View Document::load(const std::filesystem::path& path) {
  std::string bytes = read_file(path);
  // A report may have more entries than `decode_text` lets a huge file have.
  if (max_entries_ <= max_input_entries)
    return parse(decode_text(std::move(bytes), path.string()), path.string());
  std::string converted;
  const std::string_view text = to_utf8(bytes, path.string(), converted);
  return parse_padded(text, converted.empty() ? bytes.capacity() - bytes.size() : 0, path.string());
}

}  // namespace rigproof::json
