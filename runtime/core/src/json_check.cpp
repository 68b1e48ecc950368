#include "json_check.h"

#include <rapidjson/reader.h>

#include <charconv>
#include <cmath>
#include <vector>

#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "shape_counter.h"
#include "unicode.h"

namespace rigproof::json {
namespace {

constexpr std::string_view json_blanks = " \t\r\n";

/// Follows RapidJSON's reader, which calls the methods with capitals.
class Walk : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Walk> {
 public:
  Walk(std::string_view text, const std::string& file, std::size_t max_entries)
      : shape(text, file, "JSON", max_entries), text_(text), stream_(text.data(), text.size()) {}

  /// Reads the first value. Where it succeeds, the offset is that of what follows.
  rapidjson::ParseResult run() {
    constexpr unsigned flags = rapidjson::kParseStopWhenDoneFlag | rapidjson::kParseValidateEncodingFlag;
    const auto result = rapidjson::GenericReader<UncopiedUtf8, UncopiedUtf8>().Parse<flags>(stream_, *this);
    if (result.IsError()) return result;
    return {rapidjson::kParseErrorNone, std::min(text_.find_first_not_of(json_blanks, end_), text_.size())};
  }

  /// Any token. One that follows a comma starts an entry.
  bool Default() {
    while (text_[end_] <= ' ' && end_ + 1 < stream_.Tell()) ++end_;
    if (text_[end_] == ',') shape.count(end_);
    end_ = stream_.Tell();
    return true;
  }

  bool Double(double number) {
    Default();
    if (std::abs(number) < 0x1p63) return true;
    const std::size_t start = text_.find_last_not_of("0123456789+-.eE", end_ - 1) + 1;
    if (std::isinf(number)) shape.fail(start, "the number is too large");
    if (text_.substr(start, end_ - start).find_first_of(".eE") == text_.npos) long_integers.push_back(end_);
    return true;
  }

  bool StartArray() {
    Default();
    shape.open(end_ - 1);
    shape.count(end_ - 1);
    return true;
  }

  bool EndArray(rapidjson::SizeType) {
    shape.close();
    return Default();
  }

  bool StartObject() { return StartArray(); }
  bool EndObject(rapidjson::SizeType size) { return EndArray(size); }

  ShapeCounter shape;
  /// Where each ends.
  std::vector<std::size_t> long_integers;

 private:
  std::string_view text_;
  rapidjson::MemoryStream stream_;
  /// Of the last token.
  std::size_t end_ = 0;
};

std::string expected_for(rapidjson::ParseErrorCode code, std::string_view rest) {
  using namespace rapidjson;
  if (code == kParseErrorNone) return "the end of the text";
  if (code == kParseErrorDocumentEmpty || code == kParseErrorValueInvalid) return "a value";
  if (code == kParseErrorObjectMissName) return "a key in double quotes";
  if (code == kParseErrorObjectMissColon) return "':'";
  if (code == kParseErrorObjectMissCommaOrCurlyBracket) return "',' or '}'";
  if (code == kParseErrorArrayMissCommaOrSquareBracket) return "',' or ']'";
  if (code == kParseErrorNumberMissFraction || code == kParseErrorNumberMissExponent) return "a digit";
  return rest.starts_with('\\') ? "an escape after the backslash" : "a closing quote";
}

}  // namespace

void check_limits(std::string_view text, const std::string& file, std::size_t max_entries) {
  Walk(text, file, max_entries).run();
}

std::optional<std::string> check_text(std::string_view text, const std::string& file,
                                      std::size_t max_entries) {
  Walk walk(text, file, max_entries);
  const rapidjson::ParseResult result = walk.run();
  const rapidjson::ParseErrorCode code = result.Code();
  if (std::size_t at = result.Offset(); result.IsError() || at < text.size()) {
    if (code == rapidjson::kParseErrorNumberTooBig) walk.shape.fail(at, "the number is too large");
    if (code == rapidjson::kParseErrorStringInvalidEncoding && utf8_length(text.substr(at)) == 0)
      walk.shape.fail(at, "the text is not UTF-8; save the file as UTF-8");
    const std::string expected = "expected " + expected_for(code, text.substr(at));
    if (at == text.size()) walk.shape.fail(at, "the JSON ends too early: " + expected);
    // The reader stops in the middle of a word such as `nope`.
    while (code == rapidjson::kParseErrorValueInvalid && at > 0 && text[at - 1] >= 'a' && text[at - 1] <= 'z')
      --at;
    walk.shape.fail(at, "not valid JSON: " + expected + ", found " + excerpt(text.substr(at), 20));
  }
  if (walk.long_integers.empty()) return std::nullopt;
  std::string widened;
  widened.reserve(text.size() + 2 * walk.long_integers.size() + read_padding);
  std::size_t copied = 0;
  for (const std::size_t end : walk.long_integers) {
    widened.append(text.substr(copied, end - copied)).append(".0");
    copied = end;
  }
  return std::move(widened.append(text.substr(copied)));
}

std::optional<std::string> without_lone_surrogates(std::string_view text) {
  const auto unit_at = [text](std::size_t at) {
    unsigned unit = 0;
    if (at + 6 > text.size() || text.substr(at, 2) != "\\u") return unit;
    const char* end = text.data() + at + 6;
    return std::from_chars(end - 4, end, unit, 16).ptr == end ? unit : 0;
  };
  std::optional<std::string> mended;
  for (std::size_t at = text.find('\\'); at != text.npos; at = text.find('\\', at + 2)) {
    const unsigned unit = unit_at(at);
    if ((unit & 0xF800) != 0xD800) continue;
    if (unit < 0xDC00 && (unit_at(at + 6) & 0xFC00) == 0xDC00) {
      at += 6;
      continue;
    }
    if (!mended) mended = text;
    mended->replace(at + 2, 4, "fffd");
  }
  return mended;
}

}  // namespace rigproof::json
