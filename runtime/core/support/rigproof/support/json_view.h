#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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
    std::array<std::uintptr_t, 2> cursor_{};
  };

  [[nodiscard]] Iterator begin() const { return begin_; }
  [[nodiscard]] Iterator end() const { return end_; }

 private:
  friend class View;
  Iterator begin_;
  Iterator end_;
};

/// A read-only value inside a Document, cheap to copy. It hides simdjson, whose header is slow to compile.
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

  View(const Document* document, std::array<std::uintptr_t, 2> element)
      : document_(document), element_(element) {}
  [[noreturn]] void fail_type(Type wanted) const;
  bool find_path(const View& target, std::string& path) const;

  const Document* document_;
  std::array<std::uintptr_t, 2> element_;
};

struct ViewMember {
  std::string_view key;
  View value;
};

template <>
View Range<View>::Iterator::operator*() const;
template <>
Range<View>::Iterator& Range<View>::Iterator::operator++();
template <>
ViewMember Range<ViewMember>::Iterator::operator*() const;
template <>
Range<ViewMember>::Iterator& Range<ViewMember>::Iterator::operator++();

/// Owns a parsed JSON text. Its views last until it parses again or is destroyed.
class Document {
 public:
  static constexpr std::size_t max_depth = 256;

  Document();
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  /// Parses UTF-8, which it copies. A syntax error names `file`, the line and the column.
  View parse(std::string_view text, std::string file);
  /// Reads, decodes and parses a file.
  View load(const std::filesystem::path& path);

  [[nodiscard]] View root() const;
  [[nodiscard]] const std::string& file() const { return file_; }

 private:
  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::string file_;
};

}  // namespace rigproof::json
