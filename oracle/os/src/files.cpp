#include "os/files.h"

#include <uv.h>
#ifndef _WIN32
#include <sys/file.h>
#endif

#include <algorithm>
#include <cerrno>
#include <chrono>

namespace rigproof::os {
namespace {

/// Makes one of libuv's file calls, and holds its outcome.
class FileCall {
 public:
  template <class Function, class... Arguments>
  explicit FileCall(Function function, Arguments... arguments)
      : result_(function(nullptr, &request_, arguments..., nullptr)) {}
  FileCall(const FileCall&) = delete;
  FileCall& operator=(const FileCall&) = delete;
  ~FileCall() { uv_fs_req_cleanup(&request_); }

  /// Negative for a failure.
  [[nodiscard]] int result() const { return result_; }
  [[nodiscard]] const char* path() const { return request_.path; }
  [[nodiscard]] std::error_code failure() const {
    if (result_ >= 0) return {};
    // Never 0, which libuv leaves there when it refuses the arguments.
    const int code = uv_fs_get_system_error(&request_);
    return code != 0 ? std::error_code(code, std::system_category())
                     : std::make_error_code(std::errc::invalid_argument);
  }
  [[nodiscard]] std::optional<FileStatus> status() const {
    if (result_ < 0) return std::nullopt;
    const uv_stat_t& found = request_.statbuf;
    return FileStatus{(found.st_mode & S_IFMT) == S_IFREG,
                      {found.st_dev, found.st_ino},
                      found.st_size,
                      {found.st_mtim.tv_sec, found.st_mtim.tv_nsec},
                      {found.st_ctim.tv_sec, found.st_ctim.tv_nsec}};
  }

 private:
  uv_fs_t request_{};
  int result_;
};

FileCall open_file(const std::filesystem::path& path, int flags) {
  return FileCall(uv_fs_open, path.string().c_str(), flags, 0666);
}

/// libuv counts bytes in an int.
uv_buf_t buffer_of(const char* bytes, std::size_t size) {
  return uv_buf_init(const_cast<char*>(bytes), static_cast<unsigned>(std::min<std::size_t>(size, 1 << 30)));
}

#ifdef _WIN32
/// Windows refuses a file for a moment while a virus scanner reads it, or while it is being deleted.
constexpr int tries_of_a_refused_call = 20;

/// A folder cannot be locked, so this is a file that is shared with nobody and deleted as it is closed.
FileCall open_lock(const std::filesystem::path& folder) {
  return open_file(folder / ".rigproof-lock",
                   UV_FS_O_RDWR | UV_FS_O_CREAT | UV_FS_O_EXLOCK | UV_FS_O_TEMPORARY);
}
#else
constexpr int tries_of_a_refused_call = 1;
#endif

constexpr unsigned pause_ms = 50;

}  // namespace

std::optional<FileStatus> status_of(const std::filesystem::path& path) {
  return FileCall(uv_fs_stat, path.string().c_str()).status();
}

std::optional<FileStatus> own_status_of(const std::filesystem::path& path) {
  return FileCall(uv_fs_lstat, path.string().c_str()).status();
}

File File::open_to_read(const std::filesystem::path& path) {
  return File(open_file(path, UV_FS_O_RDONLY | UV_FS_O_NOFOLLOW | UV_FS_O_NONBLOCK).result());
}

File File::create(const std::filesystem::path& path, std::error_code& failure) {
  const FileCall call = open_file(path, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_EXCL);
  failure = call.failure();
  return File(call.result());
}

std::optional<FileStatus> File::status() const {
  return *this ? FileCall(uv_fs_fstat, number_).status() : std::nullopt;
}

bool File::read_at(std::uint64_t offset, char* bytes, std::size_t size) const {
  const uv_buf_t buffer = buffer_of(bytes, size);
  const int count = FileCall(uv_fs_read, number_, &buffer, 1U, static_cast<std::int64_t>(offset)).result();
  return count >= 0 && static_cast<std::size_t>(count) == size;
}

std::error_code File::append(std::string_view bytes) const {
  while (!bytes.empty()) {
    const uv_buf_t buffer = buffer_of(bytes.data(), bytes.size());
    const FileCall call(uv_fs_write, number_, &buffer, 1U, -1);
    if (call.result() < 0) return call.failure();
    bytes.remove_prefix(static_cast<std::size_t>(call.result()));
  }
  return {};
}

std::error_code File::close() {
  return *this ? FileCall(uv_fs_close, release()).failure() : std::error_code();
}

void touch(const std::filesystem::path& file) {
  const double now =
      std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  const FileCall call(uv_fs_utime, file.string().c_str(), now, now);
}

void remove_file(const std::filesystem::path& file) {
  const FileCall call(uv_fs_unlink, file.string().c_str());
}

std::error_code replace_file(const std::filesystem::path& file, const std::filesystem::path& target) {
  for (int tries = 1;; ++tries) {
    const FileCall call(uv_fs_rename, file.string().c_str(), target.string().c_str());
    const bool is_refused = call.result() == UV_EPERM || call.result() == UV_EBUSY;
    if (!is_refused || tries == tries_of_a_refused_call) return call.failure();
    uv_sleep(pause_ms);
  }
}

std::filesystem::path make_unique_folder(const std::filesystem::path& start, std::error_code& failure) {
  const std::string pattern = start.string() + "XXXXXX";
  const FileCall call(uv_fs_mkdtemp, pattern.c_str());
  failure = call.failure();
  return failure ? "" : call.path();
}

#ifdef _WIN32

FolderLock FolderLock::try_to_take(const std::filesystem::path& folder) {
  return FolderLock(File(open_lock(folder).result()));
}

FolderLock FolderLock::take(const std::filesystem::path& folder, std::error_code& failure) {
  for (int tries = 1;; uv_sleep(pause_ms)) {
    std::filesystem::create_directories(folder, failure);
    if (failure) return {};
    const FileCall call = open_lock(folder);
    failure = call.failure();
    if (call.result() == UV_EBUSY) continue;
    // The one before may be removing its lock, or the folder.
    if (!failure || tries++ == tries_of_a_refused_call) return FolderLock(File(call.result()));
  }
}

void FolderLock::release_and_tidy(const std::filesystem::path& folder) {
  release();
  const FileCall call(uv_fs_rmdir, folder.string().c_str());
}

#else

FolderLock FolderLock::try_to_take(const std::filesystem::path& folder) {
  File file(open_file(folder, UV_FS_O_RDONLY | UV_FS_O_DIRECTORY | UV_FS_O_NOFOLLOW).result());
  return file && flock(file.number(), LOCK_EX | LOCK_NB) == 0 ? FolderLock(std::move(file)) : FolderLock();
}

FolderLock FolderLock::take(const std::filesystem::path& folder, std::error_code& failure) {
  // The one before may have removed the folder, if it left it empty.
  for (;;) {
    std::filesystem::create_directories(folder, failure);
    if (failure) return {};
    const FileCall call = open_file(folder, UV_FS_O_RDONLY | UV_FS_O_DIRECTORY);
    if (call.result() == UV_ENOENT) continue;
    failure = call.failure();
    if (failure) return {};
    File file(call.result());
    // Some network file systems have no locks, and recording there must still work.
    while (flock(file.number(), LOCK_EX) != 0 && errno == EINTR) {
    }
    const auto held = file.status();
    const auto standing = status_of(folder);
    if (!held || (standing && standing->identity == held->identity)) return FolderLock(std::move(file));
  }
}

void FolderLock::release_and_tidy(const std::filesystem::path& folder) {
  const FileCall call(uv_fs_rmdir, folder.string().c_str());
  release();
}

#endif

}  // namespace rigproof::os
