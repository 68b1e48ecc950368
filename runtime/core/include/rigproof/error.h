#pragma once

#include <stdexcept>
#include <string>

namespace rigproof {

/// Bad input. `what()` reads "file: place: cause", without the parts that are empty.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& cause);
  Error(const std::string& file, const std::string& cause);
  Error(const std::string& file, const std::string& place, const std::string& cause);

  [[nodiscard]] const std::string& file() const noexcept { return file_; }
  /// Where in the file: a line, a byte offset, or a path such as `armature[0].bone[3].parent`.
  [[nodiscard]] const std::string& place() const noexcept { return place_; }
  [[nodiscard]] const std::string& cause() const noexcept { return cause_; }

 private:
  std::string file_;
  std::string place_;
  std::string cause_;
};

}  // namespace rigproof
