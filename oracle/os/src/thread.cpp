#include "os/thread.h"

#include "event_loop.h"

namespace rigproof::os {

struct Thread::State {
  std::function<void()> work;
  uv_thread_t thread{};
};

Thread::Thread(std::function<void()> work) : state_(new State{std::move(work)}) {
  const auto run = [](void* state) { static_cast<State*>(state)->work(); };
  require(uv_thread_create(&state_->thread, run, state_.get()), "start a thread");
}

Thread::~Thread() {
  uv_thread_join(&state_->thread);
}

}  // namespace rigproof::os
