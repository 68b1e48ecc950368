#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "trace/frame.h"
#include "trace/header.h"

namespace rigproof::trace {

/// One side of a comparison: a runtime, a port or a file. Both calls throw Error on a broken trace, and
/// Refusal where the producer gave up.
class FrameSource {
 public:
  virtual ~FrameSource() = default;

  virtual const Header& header() = 0;
  /// Overwrites `frame` with the next one, or returns false after a proper end.
  virtual bool next(Frame& frame) = 0;
};

/// The answer `{"error": why}` or `{"unsupported": what}`.
class Refusal : public std::runtime_error {
 public:
  Refusal(const std::string& why, bool unsupported) : std::runtime_error(why), unsupported_(unsupported) {}
  [[nodiscard]] bool unsupported() const { return unsupported_; }

 private:
  bool unsupported_;
};

/// Throws Refusal if the line is one.
void throw_if_refusal(json::View line);

/// Also the limit of a binary record.
inline constexpr std::size_t max_line_bytes = std::size_t{32} << 20;

/// Splits a stream of bytes into lines, and passes over blank ones. Binary records may stand between them.
class LineSource {
 public:
  virtual ~LineSource() = default;

  /// Returns false at the end. `line` lasts until the next call. Throws Error on an endless line.
  bool next_line(std::string_view& line);
  /// Of the latest line, from 1.
  [[nodiscard]] std::size_t line_number() const { return line_number_; }

  /// The next `size` bytes, or fewer at the end. They stay unread, and last until more is asked for.
  std::string_view peek(std::size_t size);
  /// Passes over bytes that `peek` gave.
  void skip(std::size_t size) { start_ += size; }

 protected:
  /// Appends more bytes, or returns false at the end.
  virtual bool read_more(std::string& buffer) = 0;
  [[nodiscard]] std::string_view unread() const { return std::string_view(buffer_).substr(start_); }

 private:
  bool next_raw_line(std::string_view& line);

  std::string buffer_;
  std::size_t start_ = 0;
  std::size_t line_number_ = 0;
};

}  // namespace rigproof::trace
