#include "store/staging_folder.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>

#include "rigproof/error.h"

namespace rigproof::run {

StagingFolder::StagingFolder(std::filesystem::path target) : target_(std::move(target)) {
  const auto create = [&] {
    std::error_code failure;
    std::filesystem::create_directories(target_, failure);
    std::string name = target_ / ".rigproof-XXXXXX";
    if (!failure && mkdtemp(name.data()) == nullptr) failure.assign(errno, std::generic_category());
    if (failure) throw Error(target_.string(), "cannot be written: " + failure.message());
    path_ = name;
  };
  on_interrupt_.arm(create, [this] { remove(); });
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
