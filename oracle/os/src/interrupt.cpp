#include "os/interrupt.h"

#include <array>
#include <csignal>
#include <map>
#include <mutex>
#include <thread>
#include <vector>

#include "event_loop.h"
#include "signals.h"

namespace rigproof::os {
namespace {

struct Undoing {
  std::mutex mutex;
  std::map<const OnInterrupt*, std::function<void()>> actions;
};

/// Never destroyed, since a signal may come as the program exits.
Undoing& undoing() {
  static auto* const instance = new Undoing;
  return *instance;
}

void undo_and_end(uv_signal_t* /*watcher*/, [[maybe_unused]] int received) {
  // The lock is never released, so that nothing new can start.
  undoing().mutex.lock();
  for (const auto& [owner, undo] : undoing().actions) undo();
#ifdef _WIN32
  TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT);
#else
  std::signal(received, SIG_DFL);
  std::raise(received);
#endif
}

std::vector<int> ending_signals() {
#ifdef _WIN32
  // To libuv, closing the console is a hang-up.
  return {SIGINT, SIGBREAK, SIGHUP};
#else
  std::vector<int> signals{SIGINT, SIGTERM, SIGQUIT};
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) signals.push_back(SIGHUP);
  return signals;
#endif
}

}  // namespace

void OnInterrupt::arm(const std::function<void()>& create, std::function<void()> undo) {
  const std::lock_guard lock(undoing().mutex);
  create();
  undoing().actions[this] = std::move(undo);
}

void OnInterrupt::disarm() {
  const std::lock_guard lock(undoing().mutex);
  undoing().actions.erase(this);
}

void without_interruption(const std::function<void()>& action) {
  const std::lock_guard lock(undoing().mutex);
  action();
}

void handle_signals() {
  static std::array<uv_signal_t, 4> watchers;
  static uv_loop_t loop;
  require(uv_loop_init(&loop), "wait for signals");
  std::size_t used = 0;
  for (const int signal : ending_signals()) {
    uv_signal_t& watcher = watchers.at(used++);
    uv_signal_init(&loop, &watcher);
    uv_signal_start(&watcher, undo_and_end, signal);
  }
  std::thread(uv_run, &loop, UV_RUN_DEFAULT).detach();
}

}  // namespace rigproof::os
