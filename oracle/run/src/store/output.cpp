#include "run/output.h"

#include <deque>

#include "rigproof/support/candidate.h"
#include "store/draft_file.h"

namespace rigproof::run {
namespace {

constexpr std::string_view draft_prefix = ".rigproof-";
constexpr std::string_view draft_suffix = ".part";

}  // namespace

void write_whole(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce) {
  DraftFile draft(path, draft_prefix, draft_suffix);
  produce([&](std::string_view bytes) { draft.append(bytes); });
  draft.close();
  os::without_interruption([&] { draft.place(); });
}

void write_together(std::span<const std::filesystem::path> paths,
                    const std::function<std::string(std::size_t)>& content_of) {
  std::deque<DraftFile> drafts;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    drafts.emplace_back(paths[i], draft_prefix, draft_suffix).append(content_of(i));
    drafts.back().close();
  }
  os::without_interruption([&] {
    for (DraftFile& draft : drafts) draft.place();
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
