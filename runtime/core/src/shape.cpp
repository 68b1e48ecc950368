#include "rigproof/support/shape.h"

#include <fmt/core.h>

#include <array>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"

namespace rigproof {
namespace {

/// `width` is the bytes in a code unit, and `low` the place of the one that holds ASCII.
template <std::size_t width, std::size_t low>
class ShapeWalk {
 public:
  ShapeWalk(std::string_view bytes, const std::string& file, std::size_t max_entries)
      : bytes_(bytes.data()), size_(bytes.size() / width), file_(file), max_entries_(max_entries) {}

  void run(std::size_t start) {
    std::size_t at = start;
    while (at < size_ && std::string_view(" \t\r\n").find(unit(at)) != std::string_view::npos) ++at;
    if (has(at, "<")) {
      walk_xml(at);
    } else if (has(at, "{") || has(at, "[")) {
      walk_json(at);
    }
  }

 private:
  [[nodiscard]] char unit(std::size_t at) const {
    return width == 1 || bytes_[at * width + 1 - low] == 0 ? bytes_[at * width + low] : '\x80';
  }

  [[nodiscard]] bool has(std::size_t at, std::string_view word) const {
    for (const char c : word) {
      if (at >= size_ || unit(at++) != c) return false;
    }
    return true;
  }

  /// The place of the word, or the end.
  [[nodiscard]] std::size_t find(std::size_t at, std::string_view word) const {
    while (at < size_ && (unit(at) != word[0] || !has(at, word))) ++at;
    return at;
  }

  [[noreturn]] void fail(std::size_t at, const std::string& cause) const {
    std::size_t line = 1;
    std::size_t line_start = 0;
    for (std::size_t i = 0; i < at; ++i) {
      if (unit(i) != '\n') continue;
      ++line;
      line_start = i + 1;
    }
    throw Error(file_, fmt::format("line {}, column {}", line, at - line_start + 1), cause);
  }

  void open(std::size_t at) {
    if (++depth_ == max_shape_depth)
      fail(at, fmt::format("the {} is nested deeper than {} levels", language_, max_shape_depth));
    entries_[depth_] = 0;
  }

  void count(std::size_t at) {
    if (++entries_[depth_] > max_list_entries)
      fail(at, fmt::format("a list has more than the limit of {} entries", with_commas(max_list_entries)));
    if (++total_ > max_entries_) {
      fail(at,
           fmt::format("the {} has more than the limit of {} entries", language_, with_commas(max_entries_)));
    }
  }

  void walk_json(std::size_t at) {
    for (; at < size_; ++at) {
      switch (unit(at)) {
        case '"':
          for (++at; at < size_ && unit(at) != '"'; ++at) {
            if (unit(at) == '\\') ++at;
          }
          break;
        case '[':
        case '{':
          open(at);
          [[fallthrough]];
        case ',':
          count(at);
          break;
        case ']':
        case '}':
          if (--depth_ == 0) return;
          break;
        default:
          break;
      }
    }
  }

  /// Returns the place of the `>` that ends it.
  std::size_t walk_start_tag(std::size_t at) {
    count(at);
    open(at);
    for (; at < size_ && unit(at) != '>'; ++at) {
      const char quote = unit(at);
      if (quote != '"' && quote != '\'') continue;
      count(at);
      at = find(at + 1, {&quote, 1});
    }
    if (has(at - 1, "/>")) --depth_;
    return at;
  }

  void walk_xml(std::size_t at) {
    language_ = "XML";
    for (; at < size_; at = find(at, "<")) {
      if (has(at, "</")) {
        if (depth_ > 0) --depth_;
        ++at;
      } else if (has(at, "<!") || has(at, "<?")) {
        count(at);
        at = find(at, has(at, "<!--") ? "-->" : has(at, "<![CDATA[") ? "]]>" : ">");
      } else {
        at = walk_start_tag(at);
      }
    }
  }

  const char* bytes_;
  std::size_t size_;
  const std::string& file_;
  std::size_t max_entries_;
  std::string_view language_ = "JSON";
  std::size_t depth_ = 0;
  std::size_t total_ = 0;
  /// Of each list that is open.
  std::array<std::size_t, max_shape_depth> entries_{};
};

}  // namespace

void check_shape(std::string_view bytes, const std::string& file, std::size_t max_entries) {
  if (bytes.size() < 2) return;
  if (const bool marked = bytes.starts_with("\xFF\xFE"); marked || bytes[1] == 0)
    return ShapeWalk<2, 0>(bytes, file, max_entries).run(marked ? 1 : 0);
  if (const bool marked = bytes.starts_with("\xFE\xFF"); marked || bytes[0] == 0)
    return ShapeWalk<2, 1>(bytes, file, max_entries).run(marked ? 1 : 0);
  ShapeWalk<1, 0>(bytes, file, max_entries).run(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace rigproof
