#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string_view>

#include "trace/encoding.h"
#include "trace/source.h"

namespace rigproof::trace {

/// Streams a trace file of either encoding, plain or compressed with zstd. Its errors name the file.
std::unique_ptr<FrameSource> open_trace_file(const std::filesystem::path& path);

enum class Compression : std::uint8_t { none, zstd };

/// Writes `header` and all of the source's frames, handing the bytes to `sink` piece by piece.
void write_trace(const Header& header, FrameSource& source, Encoding encoding, Compression compression,
                 const std::function<void(std::string_view)>& sink);

}  // namespace rigproof::trace
