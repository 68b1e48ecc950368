#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>
#include <system_error>
#include <utility>

// What std::filesystem lacks, or does differently from one system to the next.
namespace rigproof::os {

struct FileStatus {
  /// Seconds and nanoseconds.
  using Time = std::array<std::int64_t, 2>;

  bool is_regular = false;
  /// The device and the inode.
  std::array<std::uint64_t, 2> identity{};
  std::uint64_t size = 0;
  Time modified{};
  /// Of the content or the attributes. Tools that set times leave this one alone.
  Time changed{};

  friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

std::optional<FileStatus> status_of(const std::filesystem::path& path);
/// Of a link itself.
std::optional<FileStatus> own_status_of(const std::filesystem::path& path);

/// An open file. Even on Windows, others may remove it meanwhile.
class File {
 public:
  explicit File(int number = -1) : number_(number) {}
  File(File&& other) noexcept : number_(other.release()) {}
  File& operator=(File&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~File() { close(); }

  /// Empty if it cannot be read. It waits for no writer of a named pipe.
  static File open_to_read(const std::filesystem::path& path);
  /// Fails if something stands there.
  static File create(const std::filesystem::path& path, std::error_code& failure);

  explicit operator bool() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }
  int release() { return std::exchange(number_, -1); }

  [[nodiscard]] std::optional<FileStatus> status() const;
  /// Whether all `size` bytes were there.
  bool read_at(std::uint64_t offset, char* bytes, std::size_t size) const;
  [[nodiscard]] std::error_code append(std::string_view bytes) const;
  std::error_code close();

 private:
  int number_;
};

/// Sets the time of modification to now, where that is allowed.
void touch(const std::filesystem::path& file);
void remove_file(const std::filesystem::path& file);
/// Puts `file` in the place of `target` in one step.
std::error_code replace_file(const std::filesystem::path& file, const std::filesystem::path& target);
/// Makes a folder for this user alone, named `start` and six random characters.
std::filesystem::path make_unique_folder(const std::filesystem::path& start, std::error_code& failure);

/// One holder's claim on a folder, which ends with its process at the latest. On Windows it is a file
/// there.
class FolderLock {
 public:
  FolderLock() = default;

  /// Empty if another holds it, or if there are no locks.
  static FolderLock try_to_take(const std::filesystem::path& folder);
  /// Makes the folder if need be, and waits for its turn. Where there are no locks, it does not wait.
  static FolderLock take(const std::filesystem::path& folder, std::error_code& failure);

  explicit operator bool() const { return static_cast<bool>(file_); }
  void release() { file_.close(); }
  /// Also removes the folder if nothing is in it.
  void release_and_tidy(const std::filesystem::path& folder);

 private:
  explicit FolderLock(File file) : file_(std::move(file)) {}

  File file_;
};

}  // namespace rigproof::os
