#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

#include "rigproof/support/json_view.h"
#include "rigproof/support/shape.h"

namespace rigproof {

/// Whether another program keeps this file beside the one that it is named after: macOS its attributes, or
/// Emacs a lock.
inline bool is_side_file(std::string_view name) {
  return name.starts_with("._") || name.starts_with(".#");
}

/// A file that may be an asset. It is opened once, and read only as far as the formats ask.
class Candidate {
 public:
  enum class Origin : std::uint8_t {
    /// Met in a folder, where most files are something else.
    found,
    /// Someone has said that it is an asset.
    named,
    memory,
  };

  explicit Candidate(std::filesystem::path path, Origin origin = Origin::found);
  /// `bytes` must outlast it.
  Candidate(const std::string& name, std::string_view bytes);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Origin origin() const { return origin_; }
  /// The file's name in lower case.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// The first 4 KiB, decoded if they are text. Empty if the file cannot be read.
  [[nodiscard]] std::string_view head() const { return head_; }
  /// All of it as it is. Throws as `read_file` does.
  std::string_view bytes();
  /// All of it as UTF-8 if it starts as JSON or XML does, broken or not. Otherwise empty.
  std::string_view text();
  /// In its text, or else in its head.
  bool mentions(std::string_view word);
  /// Whether its head starts with this, after any white space.
  [[nodiscard]] bool opens_with(char mark) const;
  /// The root, if the file is a valid JSON object.
  std::optional<json::View> json();
  /// The root of whatever JSON it holds. Throws an Error that says why there is none.
  json::View require_json();

  /// A format that declines a file which a user may take for its own says here what it is, and what to do.
  void set_why_declined(std::string phrase) { why_declined_ = std::move(phrase); }
  [[nodiscard]] const std::string& why_declined() const { return why_declined_; }

 private:
  void take_head(std::string_view bytes);

  std::filesystem::path path_;
  Origin origin_;
  std::string name_;
  std::string head_;
  std::string why_declined_;
  std::ifstream stream_;
  std::string read_;
  std::optional<std::string_view> bytes_;
  std::string converted_;
  std::optional<std::string_view> text_;
  json::Document document_{max_input_entries};
  std::optional<bool> is_json_;
};

}  // namespace rigproof
