#include "adapter/interrupt.h"

#include <csignal>
#include <map>
#include <mutex>
#include <thread>

#include "run/signals.h"

namespace rigproof::run {
namespace {

struct Undoing {
  std::mutex mutex;
  std::map<const OnInterrupt*, std::function<void()>> actions;
};

Undoing& undoing() {
  static Undoing instance;
  return instance;
}

void await_signal(sigset_t signals) {
  int received = 0;
  sigwait(&signals, &received);
  // The lock is never released, so that nothing new can start.
  undoing().mutex.lock();
  for (const auto& [owner, undo] : undoing().actions) undo();
  std::signal(received, SIG_DFL);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
  std::raise(received);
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
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) sigaddset(&signals, signal);
  // Under nohup, a hang-up stays ignored.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) {
    std::signal(SIGHUP, SIG_DFL);
    sigaddset(&signals, SIGHUP);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(await_signal, signals).detach();
}

}  // namespace rigproof::run
