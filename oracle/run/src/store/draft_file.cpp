#include "store/draft_file.h"

#include <fmt/core.h>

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
        require(failure);
        file_ = os::File::create(path_, failure);
        require(failure);
      },
      [this] { os::remove_file(path_); });
  const auto earlier = std::filesystem::status(target_, failure);
  if (std::filesystem::is_regular_file(earlier))
    std::filesystem::permissions(path_, earlier.permissions(), failure);
}

DraftFile::~DraftFile() {
  if (!placed_) os::remove_file(path_);
}

void DraftFile::append(std::string_view bytes) {
  require(file_.append(bytes));
}

void DraftFile::close() {
  require(file_.close());
}

void DraftFile::place() {
  require(os::replace_file(path_, target_));
  placed_ = true;
}

void DraftFile::require(std::error_code failure) const {
  if (failure) throw WriteError(target_, failure);
}

}  // namespace rigproof::run
