#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

namespace rigproof::run {

using ByteSink = std::function<void(std::string_view)>;

/// Writes a file whole or not at all, creating its folder. `produce` hands over the bytes. Throws Error.
void write_whole(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce);
void write_whole(const std::filesystem::path& path, std::string_view content);

/// Replaces all of the files or none, so that they never describe different runs. `content_of` is asked for
/// one at a time. Throws Error.
void write_together(std::span<const std::filesystem::path> paths,
                    const std::function<std::string(std::size_t)>& content_of);

/// Throws Error if what stands at `path` is not rigproof's: a link, or a file that does not start with
/// `mark`.
void refuse_foreign_file(const std::filesystem::path& path, std::string_view mark);

}  // namespace rigproof::run
