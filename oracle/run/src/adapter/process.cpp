#include "adapter/process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "rigproof/error.h"

namespace rigproof::run {
namespace {

constexpr std::size_t error_tail_bytes = 4000;
constexpr std::size_t pipe_chunk_bytes = 1 << 16;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
      throw Error("cannot open a pipe: " + std::generic_category().message(errno));
    reader = FileDescriptor(ends[0]);
    writer = FileDescriptor(ends[1]);
  }
  FileDescriptor reader;
  FileDescriptor writer;
};

FileDescriptor non_blocking(FileDescriptor end) {
  fcntl(end.get(), F_SETFL, O_NONBLOCK);
  return end;
}

pid_t spawn_shell(std::string command, const std::array<int, 4>& streams) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 4; ++stream)
    posix_spawn_file_actions_adddup2(&actions, streams.at(stream), stream);

  // The child must not inherit the signals that rigproof blocks or ignores.
  sigset_t none;
  sigset_t ignored;
  sigemptyset(&none);
  sigemptyset(&ignored);
  sigaddset(&ignored, SIGPIPE);
  sigaddset(&ignored, SIGXFSZ);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &ignored);

  std::string shell = "/bin/sh";
  std::string flag = "-c";
  // A watcher kills the group once the lifeline closes. It is no child of the command, which may wait for all
  // of its own.
  std::string script =
      R"sh(( (read -r _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec /bin/sh -c "$0" 3<&-)sh";
  const std::array<char*, 5> arguments{shell.data(), flag.data(), script.data(), command.data(), nullptr};
  pid_t pid = 0;
  const int failure = posix_spawn(&pid, shell.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) throw Error("cannot start /bin/sh: " + std::generic_category().message(failure));
  return pid;
}

void kill_group(pid_t group) {
  kill(-group, SIGKILL);
  while (waitpid(-group, nullptr, 0) > 0 || errno == EINTR) {
  }
}

std::string signal_words(int signal) {
  return fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
}

}  // namespace

Process::Process(const std::string& command) {
  // Orphans of the group then fall to rigproof, which can wait until they are gone.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe lifeline;
  // A deep pipe lets the child run ahead while rigproof reads the other side.
  fcntl(output.reader.get(), F_SETPIPE_SZ, 1 << 20);
  on_interrupt_.arm(
      [&] {
        pid_ = spawn_shell(
            command, {input.reader.get(), output.writer.get(), errors.writer.get(), lifeline.reader.get()});
      },
      [this] { kill_group(pid_); });
  input_ = non_blocking(std::move(input.writer));
  output_ = non_blocking(std::move(output.reader));
  errors_ = non_blocking(std::move(errors.reader));
  lifeline_ = std::move(lifeline.writer);
}

Process::~Process() {
  kill(-pid_, SIGKILL);
  on_interrupt_.disarm();
  kill_group(pid_);
}

void Process::feed_input() {
  if (unsent_.empty()) return;
  const ssize_t written = write(input_.get(), unsent_.data(), unsent_.size());
  if (written >= 0) unsent_.erase(0, static_cast<std::size_t>(written));
  // If it has closed its input, its output tells what went wrong.
  if (written < 0 && errno != EAGAIN && errno != EINTR) unsent_.clear();
}

void Process::drain_errors() {
  std::array<char, pipe_chunk_bytes> chunk;
  const ssize_t size = errors_ ? ::read(errors_.get(), chunk.data(), chunk.size()) : -1;
  if (size == 0) errors_.close();
  if (size <= 0) return;
  error_tail_.append(chunk.data(), static_cast<std::size_t>(size));
  if (error_tail_.size() <= error_tail_bytes) return;
  error_tail_.erase(0, error_tail_.size() - error_tail_bytes);
  errors_cut_ = true;
}

Process::Outcome Process::read(std::string& buffer, Clock::time_point deadline) {
  constexpr int slice_ms = 50;
  feed_input();
  // Something that it started may hold the output open after it has gone.
  for (bool gone = false; Clock::now() < deadline;) {
    std::array<char, pipe_chunk_bytes> chunk;
    const ssize_t size = ::read(output_.get(), chunk.data(), chunk.size());
    if (size > 0) {
      buffer.append(chunk.data(), static_cast<std::size_t>(size));
      return Outcome::data;
    }
    if (size == 0 || gone) return Outcome::closed;
    std::array<pollfd, 3> waits{{{output_.get(), POLLIN, 0},
                                 {errors_.get(), POLLIN, 0},
                                 {unsent_.empty() ? -1 : input_.get(), POLLOUT, 0}}};
    gone = poll(waits.data(), waits.size(), slice_ms) == 0 && !ending().words.empty();
    if (waits[1].revents != 0) drain_errors();
    feed_input();
  }
  return Outcome::timed_out;
}

Process::Ending Process::ending() const {
  siginfo_t info{};
  if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return {};
  if (info.si_code != CLD_EXITED) return {signal_words(info.si_status), true};
  constexpr int shell_signal_base = 128;
  const std::string words = fmt::format("exited with status {}", info.si_status);
  const int signal = info.si_status - shell_signal_base;
  if (signal > 0 && signal < 32)
    return {fmt::format("{}, which means that it {}", words, signal_words(signal)), true};
  return {words, info.si_status != 0};
}

Process::Ending Process::let_exit(Clock::duration patience) {
  input_.close();
  const auto deadline = Clock::now() + patience;
  while (ending().words.empty() && Clock::now() < deadline) {
    pollfd wait{errors_.get(), POLLIN, 0};
    poll(&wait, 1, 2);
    drain_errors();
  }
  return ending();
}

std::string Process::take_standard_error() {
  drain_errors();
  return (std::exchange(errors_cut_, false) ? "..." : "") + std::exchange(error_tail_, {});
}

}  // namespace rigproof::run
