#include "run/folders.h"

#include <fmt/core.h>

#include <cerrno>
#include <cstdio>

#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "run/output.h"
#include "store/digest.h"

namespace rigproof::run {
namespace {

constexpr std::string_view owned_list_mark = "The files that rigproof wrote here, and may replace:\n";

void put_in_file(const std::filesystem::path& path, const char* mode, std::string_view content) {
  std::FILE* file = std::fopen(path.string().c_str(), mode);
  const bool written =
      file != nullptr && std::fwrite(content.data(), 1, content.size(), file) == content.size();
  if (file == nullptr || std::fclose(file) != 0 || !written)
    throw Error(path.string(), "cannot be written: " + std::generic_category().message(errno));
}

bool stands(const std::filesystem::path& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::filesystem::symlink_status(path, ignored));
}

void remove_tree(const std::filesystem::path& folder) {
  // After a signal, other threads may still be adding files.
  std::error_code failure;
  for (int attempt = 0; attempt < 20 && stands(folder); ++attempt)
    std::filesystem::remove_all(folder, failure);
}

/// Its presence says that the folder is a scratch folder, and that its owner has locked it.
constexpr const char* scratch_mark = ".rigproof-scratch";

void remove_abandoned_scratch_folders() {
  std::error_code ignored;
  for (const auto& entry :
       std::filesystem::directory_iterator(std::filesystem::temp_directory_path(), ignored)) {
    const bool is_scratch =
        entry.path().filename().string().starts_with("rigproof-") && stands(entry.path() / scratch_mark);
    // The lock is let go first, since on Windows it would keep the folder.
    const bool is_abandoned = is_scratch && os::FolderLock::try_to_take(entry);
    if (is_abandoned) remove_tree(entry);
  }
}

}  // namespace

ScratchFolder::ScratchFolder() {
  remove_abandoned_scratch_folders();
  on_interrupt_.arm(
      [&] {
        const auto start = std::filesystem::absolute(std::filesystem::temp_directory_path()) / "rigproof-";
        std::error_code failure;
        path_ = os::make_unique_folder(start, failure);
        if (failure) throw Error(start.string() + "XXXXXX", "cannot be made: " + failure.message());
        lock_ = os::FolderLock::try_to_take(path_);
      },
      [this] { remove(); });
  if (lock_) write(scratch_mark, "");
}

ScratchFolder::~ScratchFolder() {
  os::without_interruption([this] { remove(); });
}

void ScratchFolder::remove() {
  lock_.release();
  remove_tree(path_);
}

void ScratchFolder::write(const std::filesystem::path& name, std::string_view content) const {
  // One level at a time, so that a scratch folder which a signal has removed does not come back.
  std::filesystem::path folder = path_;
  std::error_code ignored;
  for (const auto& part : name.parent_path()) std::filesystem::create_directory(folder /= part, ignored);
  put_in_file(path_ / name, "wb", content);
}

OwnedFolder::OwnedFolder(const std::filesystem::path& folder, std::string_view command)
    : folder_(std::filesystem::weakly_canonical(std::filesystem::absolute(folder))),
      list_(folder_ / fmt::format(".rigproof-{}", command)) {
  if (stands(folder_) && !std::filesystem::is_directory(folder_))
    throw Error(folder_.string(), "is not a folder, and will not be overwritten");
  refuse_foreign_file(list_, owned_list_mark);
  if (!stands(list_)) return;
  const std::string text = read_file(list_);
  for (std::size_t at = owned_list_mark.size(), end = 0; (end = text.find('\n', at)) != text.npos;
       at = end + 1) {
    const std::size_t blank = text.find(' ', at);
    if (blank < end) hashes_[text.substr(blank + 1, end - blank - 1)] = text.substr(at, blank - at);
  }
}

bool OwnedFolder::owns(const std::filesystem::path& file) const {
  std::error_code failure;
  const auto real = std::filesystem::canonical(file, failure);
  const auto listed = hashes_.find(real.lexically_relative(folder_));
  return !failure && listed != hashes_.end() && *listed->first.begin() != ".." &&
         std::filesystem::is_regular_file(real) && sha256(read_file(real)) == listed->second;
}

void OwnedFolder::refuse_foreign(const std::filesystem::path& name) const {
  const std::filesystem::path file = folder_ / name;
  if (!stands(file) || owns(file)) return;
  throw Error(file.string(),
              "was not written by rigproof, or has been changed, and will not be overwritten; move it or "
              "choose another folder");
}

void OwnedFolder::clear() {
  std::error_code ignored;
  for (const auto& [name, hash] : hashes_) {
    if (!owns(folder_ / name)) continue;
    std::filesystem::path at = std::filesystem::canonical(folder_ / name);
    while (at != folder_ && std::filesystem::remove(at, ignored)) at = at.parent_path();
  }
  hashes_.clear();
  std::filesystem::remove(list_, ignored);
}

void OwnedFolder::write(const std::filesystem::path& name, std::string_view content) {
  refuse_foreign(name);
  if (!stands(list_)) write_whole(list_, owned_list_mark);
  // Listed first, so that an interruption leaves no file that looks foreign.
  put_in_file(list_, "ab", fmt::format("{} {}\n", sha256(content), name.generic_string()));
  write_whole(folder_ / name, content);
}

}  // namespace rigproof::run
