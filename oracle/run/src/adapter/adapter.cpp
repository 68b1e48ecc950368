#include "adapter/adapter.h"

#include <fmt/core.h>

#include "adapter/fault.h"
#include "common/json_text.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "trace/reader.h"

namespace rigproof::run {
namespace {

os::Clock::duration on_the_clock(double seconds) {
  return std::chrono::duration_cast<os::Clock::duration>(std::chrono::duration<double>(seconds));
}

}  // namespace

class Adapter::Answer final : public trace::FrameSource, private trace::LineSource {
 public:
  Answer(Adapter& adapter, const json::Value& request, ByteSink tap)
      : adapter_(adapter),
        tap_(std::move(tap)),
        reader_(*this),
        time_left_(on_the_clock(adapter.timeout_seconds_)) {
    if (!adapter_.process_) adapter_.process_ = std::make_unique<os::Process>(adapter_.command_);
    adapter_.process_->send(json::to_text(request) + '\n');
  }

  ~Answer() override {
    adapter_.standard_error_ = adapter_.process_->take_standard_error();
    if (!complete_ || closed_) adapter_.process_.reset();
  }

  const trace::Header& header() override {
    return *guarded([&] { return &reader_.header(); });
  }

  bool next(trace::Frame& frame) override {
    if (!guarded([&] { return reader_.next(frame); })) {
      finish();
      return false;
    }
    ++frames_;
    return true;
  }

  void read_single_line(const std::function<void(json::View)>& read) {
    guarded([&] {
      std::string_view line;
      if (!next_line(line)) throw Error("no answer came");
      json::Document document;
      trace::throw_if_refusal(document.parse(line, {}));
      read(document.root());
    });
    finish();
  }

 private:
  [[nodiscard]] std::string_view leftover() const {
    return unread().substr(std::min(unread().find_first_not_of(" \t\r\n"), unread().size()));
  }

  [[nodiscard]] std::string progress() const {
    return line_number() == 0 ? "before it wrote a line" : "after " + counted(frames_, "frame");
  }

  void finish() {
    if (!leftover().empty()) throw Error("a stray line follows the end line: " + excerpt(leftover(), 200));
    const os::Process::Ending ending = closed_ ? adapter_.process_->let_exit() : os::Process::Ending();
    if (ending.is_failure) throw Fault(diff::Trouble::crash, ending.words + " after its answer");
    complete_ = true;
  }

  // Only the time spent waiting for this process counts, so a slow reference never times a port out.
  bool read_more(std::string& buffer) override {
    const auto start = os::Clock::now();
    const std::size_t known = buffer.size();
    const os::Process::Outcome outcome = adapter_.process_->read(buffer, start + time_left_);
    time_left_ -= os::Clock::now() - start;
    if (outcome == os::Process::Outcome::timed_out) {
      throw Fault(
          diff::Trouble::timeout,
          fmt::format("timed out {}: no whole answer within {} s. It hangs, has not flushed its output, or "
                      "needs a longer --timeout",
                      progress(), adapter_.timeout_seconds_));
    }
    if (tap_) tap_(std::string_view(buffer).substr(known));
    closed_ = outcome == os::Process::Outcome::closed;
    return !closed_;
  }

  template <class Read>
  auto guarded(Read read) -> decltype(read()) {
    try {
      return read();
    } catch (const trace::Refusal&) {
      complete_ = leftover().empty();
      throw;
    } catch (const Error&) {
      if (!closed_) throw;
      const std::string ending = adapter_.process_->let_exit().words;
      throw Fault(diff::Trouble::crash,
                  fmt::format("{} {}, leaving its answer short",
                              ending.empty() ? "closed its standard output" : ending, progress()));
    }
  }

  Adapter& adapter_;
  ByteSink tap_;
  trace::TraceReader reader_;
  os::Clock::duration time_left_;
  std::size_t frames_ = 0;
  bool complete_ = false;
  bool closed_ = false;
};

Adapter::Queue::~Queue() {
  if (unanswered_ > 0 || !unread().empty()) adapter_.process_.reset();
  if (adapter_.process_) adapter_.process_->take_standard_error();
}

void Adapter::Queue::send(const json::Value& request) {
  ++unanswered_;
  adapter_.process_->send(json::to_text(request) + '\n');
}

std::size_t Adapter::Queue::relay_answer(const ByteSink& sink) {
  deadline_ = os::Clock::now() + on_the_clock(adapter_.timeout_seconds_);
  const std::size_t frames = trace::relay_trace(*this, sink);
  --unanswered_;
  return frames;
}

bool Adapter::Queue::read_more(std::string& buffer) {
  return adapter_.process_->read(buffer, deadline_) == os::Process::Outcome::data;
}

Adapter::Adapter(std::string command, double timeout_seconds)
    : command_(std::move(command)), timeout_seconds_(timeout_seconds) {}

Adapter::~Adapter() {
  if (process_) process_->let_exit();
}

os::Process::Ending Adapter::close() {
  if (!process_) return {"was not running"};
  // A leak checker takes a few seconds. A port that never exits must not cost a whole time-out.
  constexpr double max_seconds = 10;
  os::Process::Ending ending = process_->let_exit(on_the_clock(std::min(timeout_seconds_, max_seconds)));
  standard_error_ = process_->take_standard_error();
  process_.reset();
  return ending;
}

std::unique_ptr<trace::FrameSource> Adapter::play(const json::Value& request, ByteSink tap) {
  return std::make_unique<Answer>(*this, request, std::move(tap));
}

void Adapter::ask(const json::Value& request, ByteSink tap, const std::function<void(json::View)>& read) {
  const std::string& question = json::members_of(request).front().first;
  try {
    Answer(*this, request, std::move(tap)).read_single_line(read);
  } catch (const Fault& fault) {
    throw Fault(fault.trouble(), fmt::format("{} (the request was `{}`)", fault.what(), question));
  } catch (const Error& error) {
    throw Fault(diff::Trouble::protocol,
                fmt::format("gave a broken answer to `{}`: {}", question, error.what()));
  }
}

std::string Adapter::identify() {
  std::string identity;
  try {
    ask(json::Object{{"identify", 1}}, {},
        [&](json::View answer) { identity = answer.at("identity").string(); });
  } catch (const trace::Refusal&) {
    return {};
  }
  return identity;
}

}  // namespace rigproof::run
