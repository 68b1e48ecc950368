#pragma once

#ifdef __MINGW32__
#include <pthread.h>
#endif

namespace rigproof {

/// This thread's own `Object`. Use it in place of `thread_local` for a type with a destructor, which MinGW
/// would call only after it has freed the object's memory.
template <class Object>
Object& per_thread() {
#ifdef __MINGW32__
  static const pthread_key_t key = [] {
    pthread_key_t made{};
    pthread_key_create(&made, [](void* object) { delete static_cast<Object*>(object); });
    return made;
  }();
  if (void* object = pthread_getspecific(key)) return *static_cast<Object*>(object);
  auto* object = new Object();
  pthread_setspecific(key, object);
  return *object;
#else
  thread_local Object object;
  return object;
#endif
}

}  // namespace rigproof
