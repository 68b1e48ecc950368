#include "trace/source.h"

#include <fmt/core.h>

#include "common/json_text.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"

namespace rigproof::trace {

void throw_if_refusal(json::View line) {
  for (const std::string_view key : {"error", "unsupported"}) {
    const auto why = line.find(key);
    if (!why) continue;
    constexpr std::size_t longest = 2000;
    const std::string text =
        why->is(json::Type::string) ? std::string(why->string()) : json::to_text(json::Value(*why));
    throw Refusal(text.substr(0, longest), key == "unsupported");
  }
}

std::string_view LineSource::peek(std::size_t size) {
  if (unread().size() < size) {
    buffer_.erase(0, start_);
    start_ = 0;
    while (buffer_.size() < size && read_more(buffer_)) {
    }
  }
  return unread().substr(0, size);
}

bool LineSource::next_raw_line(std::string_view& line) {
  std::size_t end = buffer_.find('\n', start_);
  while (end == std::string::npos) {
    buffer_.erase(0, start_);
    start_ = 0;
    const std::size_t searched = buffer_.size();
    if (searched > max_line_bytes) {
      throw Error(
          fmt::format("line {} is longer than the limit of {} MiB", line_number_ + 1, max_line_bytes >> 20));
    }
    if (!read_more(buffer_)) {
      if (buffer_.empty()) return false;
      buffer_ += '\n';
    }
    end = buffer_.find('\n', searched);
  }
  line = std::string_view(buffer_).substr(start_, end - start_);
  start_ = end + 1;
  ++line_number_;
  return true;
}

bool LineSource::next_line(std::string_view& line) {
  constexpr int max_blank_lines = 10'000;
  int blank = 0;
  for (std::size_t bytes = 0; blank < max_blank_lines && bytes <= max_line_bytes; ++blank) {
    if (!next_raw_line(line)) return false;
    line = without_byte_order_mark(line);
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) return true;
    bytes += line.size();
  }
  throw Error(fmt::format("a flood of blank lines, {} in a row", blank));
}

}  // namespace rigproof::trace
