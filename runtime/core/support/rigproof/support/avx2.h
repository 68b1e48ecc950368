#pragma once

// Most x86-64 processors have AVX2, but a game's build may not assume it. It brings no fused multiply-add, so
// code gives the same bits with it and without. On Windows, g++ does not align the stack for it.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_WIN32)
#define RIGPROOF_MAY_HAVE_AVX2
#endif

namespace rigproof {

#ifdef RIGPROOF_MAY_HAVE_AVX2
inline bool has_avx2() {
  return __builtin_cpu_supports("avx2");
}

template <class Work>
[[gnu::target("avx2"), gnu::flatten]] void run_with_avx2(const Work& work) {
  work();
}
#endif

/// Calls `work`, or where the processor has AVX2, a copy of it and of all that it inlines, compiled for that.
template <class Work>
void run_quickest_copy(const Work& work) {
#ifdef RIGPROOF_MAY_HAVE_AVX2
  if (has_avx2()) return run_with_avx2(work);
#endif
  work();
}

}  // namespace rigproof
