#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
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

/// Holds an element or an iterator of simdjson, whose header takes seconds to compile.
using Handle = std::array<std::uintptr_t, 2>;

/// Walks the items of an array or the members of an object.
template <class Item>
class Range {
 public:
  class Iterator {
   public:
    Item operator*() const;
    Iterator& operator++();
    bool operator!=(const Iterator& other) const { return left_ != other.left_; }

   private:
    friend class View;
    const Document* document_ = nullptr;
    Handle cursor_{};
    std::size_t left_ = 0;
  };

  [[nodiscard]] Iterator begin() const { return begin_; }
  [[nodiscard]] Iterator end() const { return {}; }

 private:
  friend class View;
  Iterator begin_;
};

/// A read-only value inside a Document, cheap to copy.
/// Each accessor that meets the wrong type throws an Error that names the file and the path to the value.
class View {
 public:
  [[nodiscard]] Type type() const { return type_; }
  [[nodiscard]] bool is(Type wanted) const { return type() == wanted; }

  [[nodiscard]] bool boolean() const;
  [[nodiscard]] double number() const {
    if (!is(Type::number)) fail_type(Type::number);
    return number_;
  }
  /// A whole number from `least` to `most`.
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] std::string_view string() const;

  [[nodiscard]] Range<View> items() const;
  [[nodiscard]] Range<ViewMember> members() const;
  /// As JavaScript sees them: a repeated key has its first place and its last value.
  [[nodiscard]] std::vector<ViewMember> distinct_members() const;
  /// The number of items or members.
  [[nodiscard]] std::size_t size() const;
  /// Appends the items of an array, without the calls for each item that a walk over `items` makes.
  void append_items(std::vector<View>& items) const;
  /// Appends the leading numbers of an array that are from `-limit` to `limit`, and says whether that was all
  /// of it.
  bool append_numbers(std::vector<double>& numbers, double limit = std::numeric_limits<double>::max()) const;

  /// A member of an object. Of repeated keys the last counts, as in JavaScript.
  [[nodiscard, gnu::always_inline]] std::optional<View> find(std::string_view key) const {
    if (!is(Type::object)) fail_type(Type::object);
    return may_have(key) ? search(key) : std::nullopt;
  }
  /// For an object. A no is certain, and for a constant key it costs a test of one bit.
  [[nodiscard, gnu::always_inline]] bool may_have(std::string_view key) const {
    return (key_bits_ & key_bit(key)) != 0;
  }
  /// The member of an object, or NaN if that is missing or no number.
  [[nodiscard]] double find_number(std::string_view key) const;
  /// As `find`, but a missing key is an error.
  [[nodiscard]] View at(std::string_view key) const;

  /// The path from the root, such as `armature[0].name`. It searches the document, so keep it for messages.
  [[nodiscard]] std::string place() const;
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  friend class Document;
  template <class Item>
  friend class Range;

  View(const Document* document, Handle element);
  void take_type();
  [[gnu::always_inline]] static std::uint64_t key_bit(std::string_view key) {
    if (key.empty()) return 1;
    // These factors keep the commonest keys of timelines apart.
    return std::uint64_t{1} << (key.size() * 4 + key.front() * std::size_t{5} + key.back() * std::size_t{6}) %
                                   64;
  }
  [[nodiscard]] std::optional<Handle> locate(std::string_view key) const;
  [[nodiscard]] std::optional<View> search(std::string_view key) const;
  /// The value as simdjson's type `As`, which stands for `wanted`.
  template <class As>
  [[nodiscard]] As get(Type wanted) const;
  template <class Item>
  [[nodiscard]] Range<Item> contents(Type wanted) const;
  [[noreturn]] void fail_type(Type wanted) const;
  bool find_path(const View& target, std::string& path) const;

  const Document* document_;
  Handle element_;
  union {
    double number_;
    /// The `key_bit` of each member. Loaders ask for more keys than an object has, and this spares the
    /// search.
    std::uint64_t key_bits_ = 0;
  };
  Type type_ = Type::null;
  bool may_repeat_keys_ = false;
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

  [[nodiscard]] View root() const { return {this, root_}; }
  [[nodiscard]] const std::string& file() const { return file_; }

 private:
  /// `padding` bytes after `text` can be read.
  View parse_padded(std::string_view text, std::size_t padding, std::string file);

  struct Parser;
  std::unique_ptr<Parser> parser_;
  std::size_t max_entries_;
  Handle root_{};
  std::string file_;
};

}  // namespace rigproof::json
