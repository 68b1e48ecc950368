#pragma once

#include <functional>
#include <memory>

#include "trace/source.h"

namespace rigproof::trace {

/// Reads one trace of either encoding, up to and including its end line. Its errors name the line or the
/// frame, and no file.
class TraceReader final : public FrameSource {
 public:
  explicit TraceReader(LineSource& lines);
  ~TraceReader() override;

  const Header& header() override;
  bool next(Frame& frame) override;

 private:
  class State;
  std::unique_ptr<State> state_;
};

/// Hands one trace in the binary encoding on to `sink`, without decoding its frames, and returns how many
/// there were. Throws as a TraceReader does on all else that is wrong.
std::size_t relay_trace(LineSource& lines, const std::function<void(std::string_view)>& sink);

}  // namespace rigproof::trace
