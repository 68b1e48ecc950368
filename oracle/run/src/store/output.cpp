#include "run/output.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <deque>

#include "adapter/file_descriptor.h"
#include "adapter/interrupt.h"
#include "rigproof/error.h"
#include "run/candidate.h"

namespace rigproof::run {

namespace {

/// A hidden file beside its target, which is removed unless it takes the target's place.
class Draft {
 public:
  explicit Draft(std::filesystem::path target) : target_(std::move(target)) {
    std::error_code failure;
    static std::atomic<unsigned> drafts = 0;
    on_interrupt_.arm(
        [&] {
          if (target_.has_parent_path()) std::filesystem::create_directories(target_.parent_path(), failure);
          if (failure) fail(failure.value());
          // A run that was killed outright may have left a draft, and in a container it had our number.
          do {
            path_ = target_.parent_path() / fmt::format(".rigproof-{}-{}.part", getpid(), drafts++);
            file_ = FileDescriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
          } while (!file_ && errno == EEXIST);
          if (!file_) fail(errno);
        },
        [this] { unlink(path_.c_str()); });
    const auto earlier = std::filesystem::status(target_, failure);
    if (std::filesystem::is_regular_file(earlier))
      std::filesystem::permissions(path_, earlier.permissions(), failure);
  }

  ~Draft() {
    if (!placed_) unlink(path_.c_str());
  }

  void fill(const std::function<void(const ByteSink&)>& produce) {
    produce([&](std::string_view bytes) {
      while (!bytes.empty()) {
        const ssize_t written = write(file_.get(), bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail(errno);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
      }
    });
    if (!file_.close()) fail(errno);
  }

  void place() {
    if (rename(path_.c_str(), target_.c_str()) != 0) fail(errno);
    placed_ = true;
  }

 private:
  [[noreturn]] void fail(int code) const {
    throw Error(target_.string(), "cannot be written: " + std::generic_category().message(code));
  }

  std::filesystem::path target_;
  std::filesystem::path path_;
  FileDescriptor file_;
  bool placed_ = false;
  OnInterrupt on_interrupt_;
};

}  // namespace

void write_whole(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce) {
  Draft draft(path);
  draft.fill(produce);
  without_interruption([&] { draft.place(); });
}

void write_together(std::span<const std::filesystem::path> paths,
                    const std::function<std::string(std::size_t)>& content_of) {
  std::deque<Draft> drafts;
  for (std::size_t i = 0; i < paths.size(); ++i)
    drafts.emplace_back(paths[i]).fill([&](const ByteSink& sink) { sink(content_of(i)); });
  without_interruption([&] {
    for (Draft& draft : drafts) draft.place();
  });
}

void write_whole(const std::filesystem::path& path, std::string_view content) {
  write_whole(path, [&](const ByteSink& sink) { sink(content); });
}

void refuse_foreign_file(const std::filesystem::path& path, std::string_view mark) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  if (!std::filesystem::exists(status)) return;
  if (std::filesystem::is_regular_file(status) && Candidate(path).head().starts_with(mark)) return;
  throw Error(path.string(),
              "was not written by rigproof and will not be overwritten; move it or choose another folder");
}

}  // namespace rigproof::run
