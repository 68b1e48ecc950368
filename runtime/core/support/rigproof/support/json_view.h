#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "rigproof/support/json_tape.h"

namespace rigproof::json {

enum class Type : std::uint8_t { null, boolean, number, string, array, object };

/// "a number", "an object": for messages.
std::string_view describe(Type type);

class Document;
class View;
struct ViewMember;

/// Walks the items of an array or the members of an object.
template <class Item>
class Range {
 public:
  class Iterator {
   public:
    Item operator*() const;
    Iterator& operator++();
    bool operator!=(const Iterator& other) const { return cursor_ != other.cursor_; }

   private:
    friend class View;
    const Document* document_ = nullptr;
    const tape::Word* cursor_ = nullptr;
  };

  [[nodiscard]] Iterator begin() const { return begin_; }
  [[nodiscard]] Iterator end() const { return end_; }

 private:
  friend class View;
  Iterator begin_;
  Iterator end_;
};

/// A read-only value inside a Document, cheap to copy.
/// Each accessor that meets the wrong type throws an Error that names the file and the path to the value.
class View {
 public:
  [[nodiscard]] Type type() const;
  [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const;
  /// A whole number from `least` to `most`.
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::string_view string() const;

  [[nodiscard]] Range<View> items() const;
  [[nodiscard]] Range<ViewMember> members() const;
  /// The number of items or members.
  [[nodiscard]] std::size_t size() const;
  /// Appends the leading numbers of an array, and says whether that was all of it.
  bool append_numbers(std::vector<double>& numbers) const;

  /// A member of an object. Of repeated keys the last counts, as in JavaScript.
  [[nodiscard]] std::optional<View> find(std::string_view key) const;
  /// As `find`, but a missing key is an error.
  [[nodiscard]] View at(std::string_view key) const;

  /// The path from the root, such as `armature[0].name`. It searches the document, so keep it for messages.
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  friend class Document;
  template <class Item>
  friend class Range;

  View(const Document* document, const tape::Word* word) : document_(document), word_(word) {}
  template <class Item>
  [[nodiscard]] Range<Item> contents(Type wanted) const;
  [[nodiscard]] const tape::Word* find_word(std::string_view key) const;
  [[noreturn]] void fail_type(Type wanted) const;
  bool find_path(const View& target, std::string& path) const;

  const Document* document_;
  const tape::Word* word_;
};

struct ViewMember {
  std::string_view key;
  View value;
};

/// Owns a parsed JSON text. Its views last until it parses again or is destroyed.
class Document {
 public:
  static constexpr std::size_t max_depth = 256;

  Document();
  /// With a lower limit than `max_total_entries`; see shape.h.
  explicit Document(std::size_t max_entries);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// Parses UTF-8, which it copies. A syntax error names `file`, the line and the column.
  View parse(std::string_view text, std::string file);
  /// The same, with no copy of a text that `read_file` made.
  template <std::same_as<std::string> Text>
  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved.
  View parse(Text&& text, std::string file) {
    return parse_padded(text, text.capacity() - text.size(), std::move(file));
  }
  /// Reads, decodes and parses a file.
  View load(const std::filesystem::path& path);

  [[nodiscard]] View root() const { return {this, words_ + 1}; }
  [[nodiscard]] const std::string& file() const { return file_; }

 private:
  friend class View;
  template <class Item>
  friend class Range;

  /// `padding` bytes after `text` can be read.
  View parse_padded(std::string_view text, std::size_t padding, std::string file);

  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::size_t max_entries_;
  const tape::Word* words_ = nullptr;
  const char* strings_ = nullptr;
  std::string file_;
};

template <>
inline View Range<View>::Iterator::operator*() const {
  return {document_, cursor_};
}

template <>
inline ViewMember Range<ViewMember>::Iterator::operator*() const {
  return {tape::string(cursor_, document_->strings_), View(document_, cursor_ + 1)};
}

template <class Item>
typename Range<Item>::Iterator& Range<Item>::Iterator::operator++() {
  cursor_ = tape::after(std::same_as<Item, ViewMember> ? cursor_ + 1 : cursor_, document_->words_);
  return *this;
}

inline Type View::type() const {
  switch (tape::tag(word_)) {
    case '[':
      return Type::array;
    case '{':
      return Type::object;
    case '"':
      return Type::string;
    case 't':
    case 'f':
      return Type::boolean;
    case 'n':
      return Type::null;
    default:
      return Type::number;
  }
}

inline double View::number() const {
  if (!tape::is_number(word_)) fail_type(Type::number);
  return tape::number(word_);
}

inline std::string_view View::string() const {
  if (!is(Type::string)) fail_type(Type::string);
  return tape::string(word_, document_->strings_);
}

template <class Item>
Range<Item> View::contents(Type wanted) const {
  if (!is(wanted)) fail_type(wanted);
  Range<Item> range;
  range.begin_.document_ = document_;
  range.begin_.cursor_ = word_ + 1;
  range.end_.cursor_ = tape::end(word_, document_->words_);
  return range;
}

inline Range<View> View::items() const {
  return contents<View>(Type::array);
}

inline Range<ViewMember> View::members() const {
  return contents<ViewMember>(Type::object);
}

inline std::optional<View> View::find(std::string_view key) const {
  const tape::Word* found = find_word(key);
  return found != nullptr ? std::optional(View(document_, found)) : std::nullopt;
}

}  // namespace rigproof::json
