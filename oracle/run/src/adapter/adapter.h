#pragma once

#include <functional>
#include <memory>
#include <string>

#include "os/process.h"
#include "run/output.h"
#include "trace/source.h"

namespace rigproof::run {

/// A command that speaks the adapter protocol: a port, or a reference's driver. It is started when first
/// asked, and again after any answer that was not read to its proper end. One answer at a time.
class Adapter {
 public:
  class Queue;

  Adapter(std::string command, double timeout_seconds);
  ~Adapter();

  /// Sends a scenario. The trace throws Fault where the process crashes or runs out of time. `tap`, unless it
  /// is empty, gets the answer's bytes as they come.
  std::unique_ptr<trace::FrameSource> play(const json::Value& request, ByteSink tap = {});
  /// Sends a request whose answer is one line, and has that read. Throws as a trace does.
  void ask(const json::Value& request, ByteSink tap, const std::function<void(json::View)>& read);
  /// What a driver says that it is made of, or nothing if it declines. Throws as a trace does.
  std::string identify();

  /// Ends its input, and waits a while for it to exit. One that does not run ends well.
  os::Process::Ending close();

  [[nodiscard]] bool is_running() const { return process_ != nullptr; }

  /// What it wrote to standard error during the latest answer, once that is destroyed, or as it was closed.
  [[nodiscard]] const std::string& standard_error() const { return standard_error_; }

 private:
  class Answer;

  std::string command_;
  double timeout_seconds_;
  std::unique_ptr<os::Process> process_;
  std::string standard_error_;
};

/// Sends scenarios ahead of their answers, so that a running adapter never waits for the next. Nothing else
/// may use the adapter meanwhile.
class Adapter::Queue final : private trace::LineSource {
 public:
  explicit Queue(Adapter& adapter) : adapter_(adapter) {}
  /// Ends the process if any answer is left.
  ~Queue() override;

  void send(const json::Value& request);
  /// Hands on the next answer as `trace::relay_trace` does. Once that has thrown, the queue is of no more
  /// use.
  std::size_t relay_answer(const ByteSink& sink);

 private:
  bool read_more(std::string& buffer) override;

  Adapter& adapter_;
  std::size_t unanswered_ = 0;
  os::Clock::time_point deadline_;
};

}  // namespace rigproof::run
