#include "rigproof/support/candidate.h"

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/paths.h"
#include "rigproof/support/text.h"

namespace rigproof {
namespace {

constexpr std::size_t head_bytes = 4096;

}  // namespace

Candidate::Candidate(std::filesystem::path path, Origin origin)
    : path_(std::move(path)), origin_(origin), name_(ascii_lower(path_.filename().string())) {
  if (origin == Origin::named) {
    // It will be read whole anyway.
    try {
      take_head(bytes().substr(0, head_bytes));
      return;
    } catch (const Error&) {
      // `bytes` throws it again.
    }
  }
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path_, ignored)) return;
  stream_.open(path_, std::ios::binary);
  std::string start(head_bytes, '\0');
  start.resize(static_cast<std::size_t>(stream_.read(start.data(), head_bytes).gcount()));
  take_head(start);
}

Candidate::Candidate(const std::string& name, std::string_view bytes)
    : path_(utf8_path(name)),
      origin_(Origin::memory),
      name_(ascii_lower(path_.filename().string())),
      bytes_(bytes) {
  take_head(bytes.substr(0, head_bytes));
}

void Candidate::take_head(std::string_view bytes) {
  head_ = bytes;
  // The cut may go through a character.
  for (const std::size_t size : {head_bytes, head_bytes - 2}) {
    try {
      head_ = decode_text(bytes.substr(0, size), name_);
      return;
    } catch (const Error&) {
      continue;
    }
  }
}

std::string_view Candidate::bytes() {
  if (bytes_) return *bytes_;
  if (!stream_.is_open()) return bytes_.emplace(read_ = read_file(path_));
  std::error_code failure;
  const auto size = std::filesystem::file_size(path_, failure);
  const bool fits = !failure && size <= max_file_bytes;
  read_.resize(fits ? size : 0);
  stream_.clear();
  // `read_file` knows how to say what is wrong.
  if (!fits || !stream_.seekg(0).read(read_.data(), std::ssize(read_))) read_ = read_file(path_);
  stream_.close();
  return bytes_.emplace(read_);
}

bool Candidate::opens_with(char mark) const {
  const std::size_t at = head_.find_first_not_of(" \t\r\n");
  return at != std::string::npos && head_[at] == mark;
}

std::string_view Candidate::text() {
  if (text_) return *text_;
  text_ = "";
  const bool is_blank = head_.find_first_not_of(" \t\r\n") == std::string::npos;
  try {
    if (opens_with('{') || opens_with('<') || is_blank)
      text_ = decode_text(bytes(), path_.string(), converted_);
  } catch (const Error&) {
    return {};  // If a format claims the file by its name, loading it reports the cause.
  }
  return *text_;
}

bool Candidate::mentions(std::string_view word) {
  return (text().empty() ? head() : text()).find(word) != std::string_view::npos;
}

std::optional<json::View> Candidate::json() {
  if (!is_json_) {
    try {
      is_json_ = !text().empty() && !opens_with('<') &&
                 document_.parse(text(), path_.string()).is(json::Type::object);
    } catch (const Error&) {
      is_json_ = false;
    }
  }
  return *is_json_ ? std::optional(document_.root()) : std::nullopt;
}

json::View Candidate::require_json() {
  const auto root = json();
  return root ? *root : document_.parse(decode_text(bytes(), path_.string()), path_.string());
}

}  // namespace rigproof
