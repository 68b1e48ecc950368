#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace rigproof::run {

using ByteSink = std::function<void(std::string_view)>;

/// Writes a file whole or not at all, creating its folder. `produce` hands over the bytes. Throws Error.
void write_whole(const std::filesystem::path& path, const std::function<void(const ByteSink&)>& produce);
void write_whole(const std::filesystem::path& path, std::string_view content);

/// Throws Error if something stands at `path` that does not start with `mark`, and so is not rigproof's.
void refuse_foreign_file(const std::filesystem::path& path, std::string_view mark);

}  // namespace rigproof::run
