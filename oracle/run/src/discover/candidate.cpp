#include "run/candidate.h"

#include <fstream>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"

namespace rigproof::run {
namespace {

/// The first character that is not white space, a byte order mark or the zero half of UTF-16.
char first_mark(std::string_view bytes) {
  using namespace std::string_view_literals;
  const std::size_t at = bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFF\xFE\0"sv);
  return at == std::string_view::npos ? '\0' : bytes[at];
}

}  // namespace

Candidate::Candidate(std::filesystem::path path)
    : path_(std::move(path)), name_(ascii_lower(path_.filename().string())) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path_, ignored)) return;
  head_.resize(4096);
  std::ifstream stream(path_, std::ios::binary);
  stream.read(head_.data(), static_cast<std::streamsize>(head_.size()));
  head_.resize(static_cast<std::size_t>(stream.gcount()));
}

std::string_view Candidate::text() {
  if (!text_) {
    const char mark = first_mark(head_);
    try {
      text_ = mark == '{' || mark == '<' ? decode_text(read_file(path_), path_.string()) : std::string();
    } catch (const Error&) {
      text_ = "";  // If a format claims the file by its name, loading it reports the cause.
    }
  }
  return *text_;
}

std::optional<json::View> Candidate::json() {
  if (!is_json_) {
    try {
      is_json_ = first_mark(text()) == '{' && document_.parse(text(), path_.string()).is(json::Type::object);
    } catch (const Error&) {
      is_json_ = false;
    }
  }
  return *is_json_ ? std::optional(document_.root()) : std::nullopt;
}

json::View Candidate::require_json() {
  const auto root = json();
  return root ? *root : document_.load(path_);
}

}  // namespace rigproof::run
