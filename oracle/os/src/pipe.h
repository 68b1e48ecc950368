#pragma once

#include <array>

#include "event_loop.h"
#include "os/files.h"

namespace rigproof::os {

/// A true pipe. Left to itself libuv would give a child sockets, which cannot be opened as /dev/stdin.
struct Pipe {
  /// The end that a loop is to watch needs UV_NONBLOCK_PIPE.
  explicit Pipe(int reader_flags = 0, int writer_flags = 0) {
    std::array<uv_file, 2> ends{};
    require(uv_pipe(ends.data(), reader_flags, writer_flags), "open a pipe");
    reader = File(ends[0]);
    writer = File(ends[1]);
  }

  File reader;
  File writer;
};

}  // namespace rigproof::os
