#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace rigproof::cli {

/// Writes data to standard output. Throws Error if it does not all get there.
void write_output(std::string_view bytes);
/// Writes "rigproof: MESSAGE" to standard error.
void print_error(std::string_view message);

/// Standard output for people, with a line of progress below it where standard error is a terminal.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console() { erase_status(); }

  [[nodiscard]] bool color() const { return color_; }
  void print(std::string_view text);
  void status(const std::string& text);
  void progress(std::size_t done, std::size_t total, std::size_t failed_assets);

 private:
  void erase_status();

  bool color_;
  bool shows_status_;
  bool status_shown_ = false;
  std::chrono::steady_clock::time_point last_status_;
};

}  // namespace rigproof::cli
