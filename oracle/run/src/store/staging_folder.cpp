#include "store/staging_folder.h"

#include "common/glob.h"
#include "store/draft_file.h"

namespace rigproof::run {

StagingFolder::StagingFolder(std::filesystem::path target) : target_(std::move(target)) {
  std::error_code failure;
  lock_ = os::FolderLock::take(target_, failure);
  if (failure) throw WriteError(target_, failure);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(target_, ignored)) {
    if (matches_glob(".rigproof-??????", entry.path().filename().string()) && entry.is_directory(ignored))
      std::filesystem::remove_all(entry, ignored);
  }
  const auto create = [&] {
    path_ = os::make_unique_folder(target_ / ".rigproof-", failure);
    if (failure) throw WriteError(target_, failure);
  };
  on_interrupt_.arm(create, [this] { remove(); });
}

StagingFolder::~StagingFolder() {
  os::without_interruption([this] { remove(); });
}

void StagingFolder::publish(const std::vector<std::string>& names) {
  const auto move_all = [&] {
    for (const std::string& name : names) {
      if (const auto failure = os::replace_file(path_ / name, target_ / name))
        throw WriteError(target_ / name, failure);
    }
  };
  on_interrupt_.arm(move_all, [this] { remove(); });
}

void StagingFolder::remove() {
  // After a signal, other threads may still be finishing files.
  std::error_code failure;
  for (int attempt = 0; attempt < 20 && std::filesystem::exists(path_, failure); ++attempt)
    std::filesystem::remove_all(path_, failure);
  lock_.release_and_tidy(target_);
}

}  // namespace rigproof::run
