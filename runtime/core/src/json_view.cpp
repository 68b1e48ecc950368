#include "rigproof/support/json_view.h"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>

#include "json_syntax.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/shape.h"

namespace rigproof::json {

std::string_view describe(Type type) {
  static constexpr std::array<std::string_view, 6> words{"null",     "true or false", "a number",
                                                         "a string", "an array",      "an object"};
  return words.at(static_cast<std::size_t>(type));
}

bool View::boolean() const {
  if (!is(Type::boolean)) fail_type(Type::boolean);
  return tape::tag(word_) == 't';
}

std::int64_t View::integer(std::int64_t least, std::int64_t most) const {
  const double value = number();
  if (value != std::floor(value) || value < static_cast<double>(least) || value > static_cast<double>(most) ||
      value >= 0x1p63) {
    fail(fmt::format("expected a whole number from {} to {}, found {}", least, most, value));
  }
  return static_cast<std::int64_t>(value);
}

std::size_t View::size() const {
  if (!is(Type::object) && !is(Type::array)) fail_type(Type::array);
  if (tape::count(word_) < tape::most_counted) return tape::count(word_);
  std::size_t count = 0;
  const tape::Word* end = tape::end(word_, document_->words_);
  for (const tape::Word* word = word_ + 1; word != end; word = tape::after(word, document_->words_)) ++count;
  return is(Type::object) ? count / 2 : count;
}

bool View::append_numbers(std::vector<double>& numbers) const {
  if (!is(Type::array)) fail_type(Type::array);
  if (numbers.empty()) numbers.reserve(tape::count(word_));
  const tape::Word* word = word_ + 1;
  for (; tape::is_number(word); word += 2) numbers.push_back(tape::number(word));
  return tape::tag(word) == ']';
}

const tape::Word* View::find_word(std::string_view key) const {
  if (!is(Type::object)) fail_type(Type::object);
  const tape::Word* found = nullptr;
  for (const tape::Word* word = word_ + 1; tape::tag(word) != '}';
       word = tape::after(word + 1, document_->words_)) {
    const std::string_view name = tape::string(word, document_->strings_);
    // Keys are too short for a call of memcmp to pay.
    if (name.size() == key.size() && std::mismatch(key.begin(), key.end(), name.begin()).first == key.end()) {
      found = word + 1;
    }
  }
  return found;
}

View View::at(std::string_view key) const {
  if (const auto found = find(key)) return *found;
  fail(fmt::format("the key \"{}\" is missing", key));
}

bool View::find_path(const View& target, std::string& path) const {
  if (word_ == target.word_) return true;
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

static_assert(read_padding >= simdjson::SIMDJSON_PADDING);

struct Document::Parser {
  Parser() { start_afresh(); }

  void start_afresh() {
    scratch = simdjson::dom::parser();
    if (scratch.allocate(0, max_depth)) throw std::bad_alloc();
  }

  simdjson::error_code parse(std::string_view text, std::size_t padding) {
    const bool copies = padding < simdjson::SIMDJSON_PADDING;
    const auto failure =
        scratch.parse_into_document(parsed, text.empty() ? "" : text.data(), text.size(), copies).error();
    // The copy and its index are kept for the next text, unless they are large.
    constexpr std::size_t most_kept = 4 << 20;
    if (text.size() > most_kept) start_afresh();
    return failure;
  }

  /// Makes the copy that padding needs smaller. Only for valid JSON, since `1 2` would become `12`.
  simdjson::error_code parse_without_blanks(std::string_view text) {
    const auto copy = std::make_unique_for_overwrite<char[]>(text.size() + read_padding);
    std::size_t size = 0;
    if (const auto failure = simdjson::minify(text.data(), text.size(), copy.get(), size)) return failure;
    std::fill_n(copy.get() + size, read_padding, ' ');
    return parse({copy.get(), size}, read_padding);
  }

  simdjson::dom::parser scratch;
  simdjson::dom::document parsed;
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
  const auto refuse_faults = [&] {
    if (const auto fault = find_syntax_fault(text, max_depth)) throw Error(file_, fault->place, fault->cause);
  };
  if (text.size() > std::min(harmless_text_bytes, max_entries_)) check_shape(text, file_, max_entries_);
  // simdjson finds a fault only after it has indexed all of the text, at up to four times its size.
  constexpr std::size_t most_indexed_blindly = 16 << 20;
  const bool is_huge = text.size() > most_indexed_blindly;
  if (is_huge) refuse_faults();

  auto failure =
      is_huge && padding < read_padding ? parser_->parse_without_blanks(text) : parser_->parse(text, padding);
  if (failure == simdjson::NUMBER_ERROR) {
    if (const auto widened = with_long_integers_as_decimals(text)) {
      failure = parser_->parse(*widened, widened->capacity() - widened->size());
    }
  }
  if (failure) {
    refuse_faults();
    throw Error(file_, fmt::format("is not valid JSON: {}", simdjson::error_message(failure)));
  }
  words_ = parser_->parsed.tape.get();
  strings_ = reinterpret_cast<const char*>(parser_->parsed.string_buf.get());
  return root();
}

View Document::load(const std::filesystem::path& path) {
  return parse(decode_text(read_file(path), path.string()), path.string());
}

}  // namespace rigproof::json
