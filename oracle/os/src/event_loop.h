#pragma once

#include <uv.h>

#include <string>

#include "rigproof/error.h"

namespace rigproof::os {

/// Throws Error if a libuv call has failed: "cannot ACTION: cause".
inline void require(int result, const std::string& action) {
  if (result < 0) throw Error("cannot " + action + ": " + uv_strerror(result));
}

template <class Handle>
uv_stream_t* as_stream(Handle& handle) {
  return reinterpret_cast<uv_stream_t*>(&handle);
}

template <class Handle>
void close_once(Handle& handle) {
  auto* any = reinterpret_cast<uv_handle_t*>(&handle);
  if (uv_is_closing(any) == 0) uv_close(any, nullptr);
}

/// A libuv loop, which closes its handles as it goes. So they must outlive it.
class EventLoop {
 public:
  EventLoop() { require(uv_loop_init(&loop_), "wait for a process"); }
  EventLoop(const EventLoop&) = delete;
  EventLoop& operator=(const EventLoop&) = delete;
  ~EventLoop() {
    uv_walk(
        &loop_, [](uv_handle_t* handle, void* /*unused*/) { close_once(*handle); }, nullptr);
    uv_run(&loop_, UV_RUN_DEFAULT);
    uv_loop_close(&loop_);
  }

  [[nodiscard]] uv_loop_t* get() { return &loop_; }

 private:
  uv_loop_t loop_{};
};

}  // namespace rigproof::os
