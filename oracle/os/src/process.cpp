#include "os/process.h"

#include <optional>
#include <utility>

#include "os/interrupt.h"
#include "pipe.h"
#include "process_tree.h"

namespace rigproof::os {
namespace {

constexpr std::size_t error_tail_bytes = 4000;
constexpr std::size_t pipe_chunk_bytes = 1 << 16;
/// How often a wait looks at the clock.
constexpr std::chrono::milliseconds tick_length(50);

struct Sending {
  uv_write_t request{};
  std::string bytes;
};

}  // namespace

struct Process::State {
  void start(const std::string& command);
  void spawn(std::vector<std::string> words, const std::vector<int>& files);
  void watch(uv_pipe_t& stream, File& end);

  void wait() { uv_run(loop.get(), UV_RUN_ONCE); }
  void poll() { uv_run(loop.get(), UV_RUN_NOWAIT); }

  template <class Handle>
  static State& of(Handle* handle) {
    return *static_cast<State*>(handle->loop->data);
  }
  static void lend_chunk(uv_handle_t* handle, std::size_t /*suggested*/, uv_buf_t* buffer) {
    *buffer = uv_buf_init(of(handle).chunk.data(), pipe_chunk_bytes);
  }
  static void on_output(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer);
  static void on_errors(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer);
  static void on_end(uv_process_t* process, std::int64_t status, int signal) {
    of(process).ending = {ProcessTree::ending_in_words(status, signal), status != 0 || signal != 0};
  }

  std::array<char, pipe_chunk_bytes> chunk{};
  std::string unread;
  bool output_closed = false;
  std::string error_tail;
  bool errors_cut = false;
  Ending ending;

  uv_process_t process{};
  uv_pipe_t input{};
  uv_pipe_t output{};
  uv_pipe_t errors{};
  uv_timer_t tick{};
  EventLoop loop;
  ProcessTree tree;
  OnInterrupt on_interrupt;
};

void Process::State::start(const std::string& command) {
  loop.get()->data = this;
  uv_timer_init(loop.get(), &tick);
  uv_timer_start(
      &tick, [](uv_timer_t* /*timer*/) {}, tick_length.count(), tick_length.count());
  Pipe to_input(0, UV_NONBLOCK_PIPE);
  Pipe from_output(UV_NONBLOCK_PIPE, 0);
  Pipe from_errors(UV_NONBLOCK_PIPE, 0);
#ifdef F_SETPIPE_SZ
  // A deep pipe lets the child run ahead while rigproof reads the other side.
  fcntl(from_output.reader.number(), F_SETPIPE_SZ, 1 << 20);
#endif
  watch(input, to_input.writer);
  watch(output, from_output.reader);
  watch(errors, from_errors.reader);
  uv_read_start(as_stream(errors), lend_chunk, on_errors);

  std::vector<int> files{to_input.reader.number(), from_output.writer.number(), from_errors.writer.number()};
  for (const int file : tree.further_files()) files.push_back(file);
  // This also lets one process start at a time, so that on Windows none inherits the pipes of another.
  on_interrupt.arm([&] { spawn(tree.launcher(command), files); }, [this] { tree.kill(); });
}

void Process::State::spawn(std::vector<std::string> words, const std::vector<int>& files) {
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
  std::vector<uv_stdio_container_t> streams(files.size());
  for (std::size_t i = 0; i < files.size(); ++i) {
    streams[i].flags = UV_INHERIT_FD;
    streams[i].data.fd = files[i];
  }
  uv_process_options_t options{};
  options.exit_cb = on_end;
  options.file = arguments.front();
  options.args = arguments.data();
  options.flags = UV_PROCESS_DETACHED;
  options.stdio_count = static_cast<int>(streams.size());
  options.stdio = streams.data();
  require(uv_spawn(loop.get(), &process, &options), "start " + words.front());
  tree.note_launcher(process.pid);
}

void Process::State::watch(uv_pipe_t& stream, File& end) {
  uv_pipe_init(loop.get(), &stream, 0);
  require(uv_pipe_open(&stream, end.number()), "open a pipe");
  end.release();
}

void Process::State::on_output(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
  State& state = of(stream);
  if (size > 0) state.unread.append(buffer->base, static_cast<std::size_t>(size));
  if (size < 0) state.output_closed = true;
  // The rest of a flood stays in the pipe.
  if (size < 0 || state.unread.size() >= pipe_chunk_bytes) uv_read_stop(stream);
}

void Process::State::on_errors(uv_stream_t* stream, ssize_t size, const uv_buf_t* buffer) {
  State& state = of(stream);
  if (size < 0) uv_read_stop(stream);
  if (size <= 0) return;
  state.error_tail.append(buffer->base, static_cast<std::size_t>(size));
  if (state.error_tail.size() <= error_tail_bytes) return;
  state.error_tail.erase(0, state.error_tail.size() - error_tail_bytes);
  state.errors_cut = true;
}

Process::Process(const std::string& command) : state_(std::make_unique<State>()) {
  state_->start(command);
}

Process::~Process() {
  // Killed before it is disarmed, so that an interruption leaves nothing behind.
  state_->tree.kill();
}

void Process::send(std::string_view bytes) {
  if (uv_is_writable(as_stream(state_->input)) == 0) return;
  auto* sending = new Sending{{}, std::string(bytes)};
  sending->request.data = sending;
  const uv_buf_t buffer = uv_buf_init(sending->bytes.data(), static_cast<unsigned>(bytes.size()));
  // If it has closed its input, its output tells what went wrong.
  const auto forget = [](uv_write_t* request, int /*failure*/) {
    delete static_cast<Sending*>(request->data);
  };
  if (uv_write(&sending->request, as_stream(state_->input), &buffer, 1, forget) < 0) delete sending;
}

Process::Outcome Process::read(std::string& buffer, Clock::time_point deadline) {
  State& state = *state_;
  // Something that it started may hold the output open after it has gone.
  std::optional<Clock::time_point> last_call;
  for (bool gone = false; Clock::now() < deadline;) {
    if (!state.unread.empty()) {
      buffer += state.unread;
      state.unread.clear();
      return Outcome::data;
    }
    if (state.output_closed || gone) return Outcome::closed;
    if (!last_call && !state.ending.words.empty()) last_call = Clock::now() + tick_length;
    gone = last_call && Clock::now() >= *last_call;
    uv_read_start(as_stream(state.output), State::lend_chunk, State::on_output);
    gone ? state.poll() : state.wait();
  }
  return Outcome::timed_out;
}

Process::Ending Process::let_exit(Clock::duration patience) {
  close_once(state_->input);
  const auto deadline = Clock::now() + patience;
  for (state_->poll(); state_->ending.words.empty() && Clock::now() < deadline;) state_->wait();
  return state_->ending;
}

std::string Process::take_standard_error() {
  state_->poll();
  return (std::exchange(state_->errors_cut, false) ? "..." : "") + std::exchange(state_->error_tail, {});
}

}  // namespace rigproof::os
