#pragma once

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

}  // namespace rigproof::trace
