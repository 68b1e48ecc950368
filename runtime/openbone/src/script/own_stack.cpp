#include "script/own_stack.h"

#ifdef RIGPROOF_QUICKJS

#include <sys/mman.h>
#include <ucontext.h>

#include <exception>
#include <new>
#include <utility>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

namespace rigproof::openbone {
namespace {

/// One for each thread that runs scripts. Only the pages that a script has reached take memory.
class OwnStack {
 public:
  static OwnStack& of_this_thread() {
    thread_local OwnStack stack;
    return stack;
  }

  OwnStack(const OwnStack&) = delete;
  OwnStack& operator=(const OwnStack&) = delete;
  ~OwnStack() { munmap(memory_, own_stack_bytes); }

  void call(const std::function<void()>& work) {
    if (work_ != nullptr) return work();
    work_ = &work;
    getcontext(&callee_);
    callee_.uc_stack.ss_sp = memory_;
    callee_.uc_stack.ss_size = own_stack_bytes;
    callee_.uc_link = &caller_;
    makecontext(
        &callee_, [] { of_this_thread().run(); }, 0);
#ifdef __SANITIZE_ADDRESS__
    void* frames = nullptr;
    __sanitizer_start_switch_fiber(&frames, memory_, own_stack_bytes);
    swapcontext(&caller_, &callee_);
    __sanitizer_finish_switch_fiber(frames, nullptr, nullptr);
#else
    swapcontext(&caller_, &callee_);
#endif
    work_ = nullptr;
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
  }

 private:
  OwnStack()
      : memory_(mmap(nullptr, own_stack_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
    if (memory_ == MAP_FAILED) throw std::bad_alloc();
    constexpr std::size_t guard_bytes = std::size_t{64} << 10;
    mprotect(memory_, guard_bytes, PROT_NONE);
  }

  void run() {
#ifdef __SANITIZE_ADDRESS__
    const void* bottom = nullptr;
    std::size_t size = 0;
    __sanitizer_finish_switch_fiber(nullptr, &bottom, &size);
#endif
    try {
      (*work_)();
    } catch (...) {
      thrown_ = std::current_exception();
    }
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_start_switch_fiber(nullptr, bottom, size);
#endif
  }

  void* memory_;
  ucontext_t caller_{};
  ucontext_t callee_{};
  const std::function<void()>* work_ = nullptr;
  std::exception_ptr thrown_;
};

}  // namespace

void call_on_own_stack(const std::function<void()>& work) {
  OwnStack::of_this_thread().call(work);
}

}  // namespace rigproof::openbone

#endif
