#include "script/own_stack.h"

#ifdef RIGPROOF_QUICKJS

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#ifdef _WIN32
#include <windows.h>
#elif defined(__GLIBC__)
#include <sys/mman.h>
#include <ucontext.h>
#elif defined(__EMSCRIPTEN__)
#include <emscripten/stack.h>
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace rigproof::openbone {

#if defined(_WIN32) || defined(__GLIBC__)

namespace {

constexpr std::size_t own_stack_bytes = std::size_t{8} << 20;

/// No exception can leave a stack, so it is carried over.
struct Errand {
  void run() {
    try {
      work();
    } catch (...) {
      thrown = std::current_exception();
    }
  }

  const std::function<void()>& work;
  std::exception_ptr thrown;
};

thread_local Errand* running_errand = nullptr;

#ifdef _WIN32

/// A fiber for each call, since MinGW cannot be relied on to destroy an object when its thread ends.
void run_errand() {
  const auto start = [](void* caller) {
    running_errand->run();
    SwitchToFiber(caller);
  };
  const bool was_fiber = IsThreadAFiber() != 0;
  void* caller = was_fiber ? GetCurrentFiber() : ConvertThreadToFiberEx(nullptr, FIBER_FLAG_FLOAT_SWITCH);
  void* fiber =
      caller == nullptr ? nullptr : CreateFiberEx(0, own_stack_bytes, FIBER_FLAG_FLOAT_SWITCH, start, caller);
  if (fiber != nullptr) {
    SwitchToFiber(fiber);
    DeleteFiber(fiber);
  }
  if (!was_fiber) ConvertFiberToThread();
  if (fiber == nullptr) throw std::bad_alloc();
}

#else

/// One for each thread that runs scripts. Only the pages that a script has reached take memory.
class OwnStack {
 public:
  OwnStack()
      : memory_(mmap(nullptr, own_stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (memory_ == MAP_FAILED) throw std::bad_alloc();
    constexpr std::size_t guard_bytes = std::size_t{64} << 10;
    mprotect(memory_, guard_bytes, PROT_NONE);
  }
  OwnStack(const OwnStack&) = delete;
  OwnStack& operator=(const OwnStack&) = delete;
  ~OwnStack() { munmap(memory_, own_stack_bytes); }

  void enter() {
    getcontext(&callee_);
    callee_.uc_stack.ss_sp = memory_;
    callee_.uc_stack.ss_size = own_stack_bytes;
    callee_.uc_link = &caller_;
    makecontext(&callee_, start, 0);
#ifdef __SANITIZE_ADDRESS__
    void* frames = nullptr;
    __sanitizer_start_switch_fiber(&frames, memory_, own_stack_bytes);
    swapcontext(&caller_, &callee_);
    __sanitizer_finish_switch_fiber(frames, nullptr, nullptr);
#else
    swapcontext(&caller_, &callee_);
#endif
  }

 private:
  static void start() {
#ifdef __SANITIZE_ADDRESS__
    const void* bottom = nullptr;
    std::size_t size = 0;
    __sanitizer_finish_switch_fiber(nullptr, &bottom, &size);
    running_errand->run();
    __sanitizer_start_switch_fiber(nullptr, bottom, size);
#else
    running_errand->run();
#endif
  }

  void* memory_;
  ucontext_t caller_{};
  ucontext_t callee_{};
};

void run_errand() {
  thread_local OwnStack stack;
  stack.enter();
}

#endif

}  // namespace

void call_on_own_stack(const std::function<void()>& work) {
  if (running_errand != nullptr) return work();
  Errand errand{work, nullptr};
  running_errand = &errand;
  try {
    run_errand();
  } catch (const std::bad_alloc&) {
    errand.thrown = std::current_exception();
  }
  running_errand = nullptr;
  if (errand.thrown) std::rethrow_exception(errand.thrown);
}

std::size_t script_stack_bytes() {
  return own_stack_bytes - (std::size_t{1} << 20);
}

#else

void call_on_own_stack(const std::function<void()>& work) {
  work();
}

std::size_t script_stack_bytes() {
#ifdef __EMSCRIPTEN__
  // This counts only the part in linear memory. The browser's own stack, of 1 MB, fills up to 16 times as
  // fast.
  return std::min(std::size_t{48} << 10, emscripten_stack_get_free() / 2);
#else
  // Half of what Apple's systems give a new thread.
  return std::size_t{256} << 10;
#endif
}

#endif

}  // namespace rigproof::openbone

#endif
