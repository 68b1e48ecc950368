#pragma once

#include <memory>
#include <string>

#include "process.h"
#include "run/format.h"
#include "trace/source.h"

namespace rigproof::run {

/// A command that speaks the adapter protocol: a port, or a reference's driver. It is started when first
/// asked, and again after any answer that was not read to its proper end. One answer at a time.
class Adapter {
 public:
  Adapter(std::string command, double timeout_seconds);
  ~Adapter();

  /// Sends a scenario. The trace throws Fault where the process crashes or runs out of time.
  std::unique_ptr<trace::FrameSource> play(const json::Value& request);
  /// Throws as a trace does.
  scenarios::Catalog describe(const AssetFiles& files);

  /// What it wrote to standard error during the latest answer, once that is destroyed.
  [[nodiscard]] const std::string& standard_error() const { return standard_error_; }

 private:
  class Answer;

  std::string command_;
  double timeout_seconds_;
  std::unique_ptr<Process> process_;
  std::string standard_error_;
};

}  // namespace rigproof::run
