#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "rigproof/support/json_view.h"
#include "rigproof/support/shape.h"

namespace rigproof::run {

/// Whether another program keeps this file beside the one that it is named after: macOS its attributes, or
/// Emacs a lock.
inline bool is_side_file(std::string_view name) {
  return name.starts_with("._") || name.starts_with(".#");
}

/// A file that may be an asset. It is read only as far as the formats ask.
class Candidate {
 public:
  explicit Candidate(std::filesystem::path path);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// The file's name in lower case.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The first 4 KiB as they are. Empty if the file cannot be read.
  [[nodiscard]] std::string_view head() const { return head_; }
  /// All of it as UTF-8 if it starts as JSON or XML does, broken or not. Otherwise empty.
  std::string_view text();
  /// The root, if the file is a valid JSON object.
  std::optional<json::View> json();
  /// The root of whatever JSON it holds. Only this call throws: an Error that says why there is none.
  json::View require_json();

  /// A format that declines a file which a user may take for its own says here what it is, and what to do.
  void set_why_declined(std::string phrase) { why_declined_ = std::move(phrase); }
  [[nodiscard]] const std::string& why_declined() const { return why_declined_; }

 private:
  std::filesystem::path path_;
  std::string name_;
  std::string head_;
  std::string why_declined_;
  std::optional<std::string> text_;
  json::Document document_{max_input_entries};
  std::optional<bool> is_json_;
};

}  // namespace rigproof::run
