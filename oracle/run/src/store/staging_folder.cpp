#include "store/staging_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "common/glob.h"
#include "rigproof/error.h"

namespace rigproof::run {

StagingFolder::StagingFolder(std::filesystem::path target) : target_(std::move(target)) {
  lock_target();
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(target_, ignored)) {
    if (matches_glob(".rigproof-??????", entry.path().filename().string()) && entry.is_directory(ignored))
      std::filesystem::remove_all(entry, ignored);
  }
  const auto create = [&] {
    std::string name = target_ / ".rigproof-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw Error(target_.string(), "cannot be written: " + std::generic_category().message(errno));
    path_ = name;
  };
  on_interrupt_.arm(create, [this] { remove(); });
}

void StagingFolder::lock_target() {
  // The one before may have removed the target, if it left it empty.
  for (struct stat status{}; status.st_nlink == 0;) {
    std::error_code failure;
    std::filesystem::create_directories(target_, failure);
    if (failure) throw Error(target_.string(), "cannot be written: " + failure.message());
    lock_ = FileDescriptor(open(target_.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (!lock_ && errno == ENOENT) continue;
    if (!lock_ || fstat(lock_.get(), &status) != 0)
      throw Error(target_.string(), "cannot be opened: " + std::generic_category().message(errno));
    // Some network file systems have no locks, and recording there must still work.
    flock(lock_.get(), LOCK_EX);
    fstat(lock_.get(), &status);
  }
}

void StagingFolder::publish(const std::vector<std::string>& names) {
  const auto move_all = [&] {
    for (const std::string& name : names) {
      std::error_code failure;
      std::filesystem::rename(path_ / name, target_ / name, failure);
      if (failure) throw Error((target_ / name).string(), "cannot be written: " + failure.message());
    }
  };
  on_interrupt_.arm(move_all, [this] { remove(); });
}

void StagingFolder::remove() const {
  // After a signal, other threads may still be finishing files.
  std::error_code failure;
  for (int attempt = 0; attempt < 20 && std::filesystem::exists(path_, failure); ++attempt)
    std::filesystem::remove_all(path_, failure);
  // This fails unless nothing else is there.
  rmdir(target_.c_str());
}

}  // namespace rigproof::run
