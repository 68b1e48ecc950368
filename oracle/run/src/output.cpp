#include "run/output.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "descriptor.h"
#include "interrupt.h"
#include "rigproof/error.h"
#include "run/candidate.h"

namespace rigproof::run {

void write_whole(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce) {
  const auto fail = [&](int code) {
    throw Error(path.string(), "cannot be written: " + std::generic_category().message(code));
  };
  std::error_code failure;
  if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path(), failure);
  if (failure) fail(failure.value());

  static std::atomic<unsigned> drafts = 0;
  const std::filesystem::path draft =
      path.parent_path() / fmt::format(".rigproof-{}-{}.part", getpid(), drafts++);
  Descriptor file;
  OnInterrupt on_interrupt;
  on_interrupt.arm(
      [&] {
        file = Descriptor(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file) fail(errno);
      },
      [&] { unlink(draft.c_str()); });
  try {
    produce([&](std::string_view bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(file.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail(errno);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
      }
    });
    if (!file.close() || rename(draft.c_str(), path.c_str()) != 0) fail(errno);
  } catch (...) {
    unlink(draft.c_str());
    throw;
  }
}

void write_whole(const std::filesystem::path& path, std::string_view content) {
  write_whole(path, [&](const ByteSink& sink) { sink(content); });
}

void refuse_foreign_file(const std::filesystem::path& path, std::string_view mark) {
  std::error_code ignored;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return;
  if (Candidate(path).head().starts_with(mark)) return;
  throw Error(path.string(),
              "was not written by rigproof and will not be overwritten; move it or choose another folder");
}

}  // namespace rigproof::run
