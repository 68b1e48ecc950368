#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "trace/frame.h"
#include "trace/groups.h"

// The frames of one trace as lines of JSON.
namespace rigproof::trace {

/// What the last slot of a name had. A trace repeats these only when they change.
struct LastWritten {
  std::optional<std::string> texture;
  std::optional<SharedNumbers> uvs;
  std::optional<SharedNumbers> indices;
};

class JsonFrameReader {
 public:
  explicit JsonFrameReader(Groups groups) : groups_(std::move(groups)) {}

  /// Overwrites all of `frame` but its number.
  void read(json::View line, Frame& frame);

 private:
  void read_slot(json::View object, Slot& slot);

  Groups groups_;
  std::unordered_map<std::string, LastWritten> last_written_;
};

class JsonFrameWriter {
 public:
  explicit JsonFrameWriter(Groups groups) : groups_(std::move(groups)) {}

  /// Appends one line.
  void write(std::string& text, const Frame& frame);

 private:
  void write_slot(std::string& text, const Slot& slot);

  Groups groups_;
  std::unordered_map<std::string, LastWritten> last_written_;
};

}  // namespace rigproof::trace
