#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "trace/groups.h"
#include "trace/source.h"

namespace rigproof::trace {

/// What the last slot of a name had. A trace repeats these only when they change.
struct LastWritten {
  std::optional<std::string> texture;
  std::optional<std::vector<double>> uvs;
  std::optional<std::vector<double>> indices;
};

/// Reads one trace, up to and including its end line. Its errors name the line, and no file.
class JsonLinesReader final : public FrameSource {
 public:
  explicit JsonLinesReader(LineSource& lines) : lines_(lines) {}

  const Header& header() override;
  bool next(Frame& frame) override;

 private:
  template <class Read>
  void read_line(const std::string& awaited, Read read);
  void read_frame(json::View line, Frame& frame);
  void read_slot(json::View object, Slot& slot);

  LineSource& lines_;
  json::Document document_;
  std::optional<Header> header_;
  Groups groups_;
  std::unordered_map<std::string, LastWritten> last_written_;
  std::size_t frames_read_ = 0;
  std::size_t next_number_ = 0;
  bool ended_ = false;
};

/// Each call appends one line to `text`.
class JsonLinesWriter {
 public:
  void write_header(std::string& text, const Header& header);
  void write_frame(std::string& text, const Frame& frame);
  void write_end(std::string& text) const;

 private:
  void write_slot(std::string& text, const Slot& slot);

  Groups groups_;
  std::unordered_map<std::string, LastWritten> last_written_;
  std::size_t frames_written_ = 0;
};

}  // namespace rigproof::trace
