#include "store/draft_file.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cerrno>
#include <random>

namespace rigproof::run {

DraftFile::DraftFile(std::filesystem::path target, std::string_view prefix, std::string_view suffix)
    : target_(std::move(target)) {
  // Runs in other containers may have the same process id.
  std::random_device random;
  path_ = target_.parent_path() / fmt::format("{}{:x}{:x}{}", prefix, random(), random(), suffix);
  std::error_code failure;
  on_interrupt_.arm(
      [&] {
        if (target_.has_parent_path()) std::filesystem::create_directories(target_.parent_path(), failure);
        if (failure) throw WriteError(target_, failure);
        file_ = FileDescriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
        if (!file_) fail();
      },
      [this] { unlink(path_.c_str()); });
  const auto earlier = std::filesystem::status(target_, failure);
  if (std::filesystem::is_regular_file(earlier))
    std::filesystem::permissions(path_, earlier.permissions(), failure);
}

DraftFile::~DraftFile() {
  if (!placed_) unlink(path_.c_str());
}

void DraftFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file_.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) fail();
    if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

void DraftFile::close() {
  if (!file_.close()) fail();
}

void DraftFile::place() {
  if (rename(path_.c_str(), target_.c_str()) != 0) fail();
  placed_ = true;
}

void DraftFile::fail() const {
  throw WriteError(target_, {errno, std::generic_category()});
}

}  // namespace rigproof::run
