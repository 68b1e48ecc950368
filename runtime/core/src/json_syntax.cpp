#include "json_syntax.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "rigproof/support/files.h"
#include "rigproof/support/text.h"

namespace rigproof::json {
namespace {

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

bool is_space(char c) {
  return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/// Where the run of characters that starts at `at` and passes `test` ends.
template <class Test>
std::size_t end_of_run(std::string_view text, std::size_t at, Test test) {
  while (at < text.size() && test(text[at])) ++at;
  return at;
}

/// Just past the string whose opening quote is at `at`.
std::size_t end_of_string(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return std::min(at + 1, text.size());
}

/// Each rule returns false at the first fault, with the cursor on it.
class SyntaxWalk {
 public:
  SyntaxWalk(std::string_view text, std::size_t max_depth) : text_(text), max_depth_(max_depth) {}

  std::optional<SyntaxFault> run() {
    if (value(1)) {
      skip_space();
      if (at_ == text_.size()) return std::nullopt;
      expected("the end of the text");
    }
    const std::string_view before = text_.substr(0, at_);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const auto column = at_ - (before.rfind('\n') + 1) + 1;
    return SyntaxFault{fmt::format("line {}, column {}", line, column), cause_};
  }

 private:
  bool fault(std::string cause) {
    cause_ = std::move(cause);
    return false;
  }

  bool expected(std::string_view what) {
    if (at_ == text_.size()) return fault(fmt::format("the JSON ends too early: expected {}", what));
    return fault(fmt::format("not valid JSON: expected {}, found {}", what, excerpt(text_.substr(at_), 20)));
  }

  bool take(std::string_view word) {
    if (!text_.substr(at_).starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  bool take_digits() {
    const std::size_t start = at_;
    at_ = end_of_run(text_, at_, is_digit);
    return at_ > start;
  }

  void skip_space() { at_ = end_of_run(text_, at_, is_space); }

  bool value(std::size_t depth) {
    skip_space();
    if (take("{")) return container("}", depth);
    if (take("[")) return container("]", depth);
    if (take("\"")) return rest_of_string();
    return take("true") || take("false") || take("null") || number();
  }

  bool container(std::string_view close, std::size_t depth) {
    if (depth >= max_depth_)
      return fault(fmt::format("the JSON is nested deeper than {} levels", max_depth_));
    skip_space();
    if (take(close)) return true;
    do {
      if (close == "}" && !key()) return false;
      if (!value(depth + 1)) return false;
      skip_space();
    } while (take(","));
    return take(close) || expected(fmt::format("',' or '{}'", close));
  }

  bool key() {
    skip_space();
    if (!take("\"")) return expected("a key in double quotes");
    if (!rest_of_string()) return false;
    skip_space();
    return take(":") || expected("':'");
  }

  bool rest_of_string() {
    while (!take("\"")) {
      if (at_ == text_.size() || static_cast<unsigned char>(text_[at_]) < 0x20)
        return expected("a closing quote");
      if (take("\\") &&
          (at_ == text_.size() || std::string_view("\"\\/bfnrtu").find(text_[at_]) == text_.npos)) {
        return expected("an escape after the backslash");
      }
      const std::size_t length = utf8_length(text_.substr(at_));
      if (length == 0) return fault("the text is not UTF-8; save the file as UTF-8");
      at_ = end_of_run(text_, at_ + length,
                       [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; });
    }
    return true;
  }

  bool number() {
    const std::size_t start = at_;
    take("-");
    if (!take("0") && !take_digits()) return expected("a value");
    if (take(".") && !take_digits()) return expected("a digit");
    if (take("e") || take("E")) {
      const bool small = take("-");
      if (!small) take("+");
      if (!take_digits()) return expected("a digit");
      double parsed = 0;
      if (!small && std::from_chars(text_.data() + start, text_.data() + at_, parsed).ec != std::errc()) {
        at_ = start;
        return fault("the number is too large");
      }
    }
    return true;
  }

  std::string_view text_;
  std::size_t max_depth_;
  std::size_t at_ = 0;
  std::string cause_;
};

}  // namespace

std::optional<SyntaxFault> find_syntax_fault(std::string_view text, std::size_t max_depth) {
  return SyntaxWalk(text, max_depth).run();
}

std::optional<std::string> with_long_integers_as_decimals(std::string_view text) {
  constexpr std::size_t safe_digits = 18;
  const auto is_numeric = [](char c) {
    return is_digit(c) || c == '.' || c == 'e' || c == 'E' || c == '+' || c == '-';
  };
  std::string widened;
  std::size_t copied = 0;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    end = text[at] == '"'      ? end_of_string(text, at)
          : is_digit(text[at]) ? end_of_run(text, at, is_numeric)
                               : at + 1;
    if (end - at <= safe_digits || end_of_run(text, at, is_digit) != end) continue;
    if (copied == 0) widened.reserve(text.size() + text.size() / 8 + read_padding);
    widened.append(text.substr(copied, end - copied)).append(".0");
    copied = end;
  }
  if (copied == 0) return std::nullopt;
  widened.append(text.substr(copied));
  return widened;
}

}  // namespace rigproof::json
