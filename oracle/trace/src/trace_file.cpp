#include "trace/trace_file.h"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "binary_frames.h"
#include "common/json_text.h"
#include "json_frames.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "rigproof/support/text.h"
#include "trace/reader.h"

namespace rigproof::trace {
namespace {

constexpr std::size_t chunk_bytes = 1 << 16;

class FileLines final : public LineSource {
 public:
  explicit FileLines(const std::filesystem::path& path) : stream_(path, std::ios::binary) {
    if (!stream_) throw Error(path.string(), "cannot be read: " + std::generic_category().message(errno));
    std::error_code ignored;
    if (std::filesystem::is_directory(path, ignored)) throw Error(path.string(), "is a folder, not a trace");
    read_chunk();
    if (chunk_.starts_with("\x28\xB5\x2F\xFD")) {
      zstd_.reset(ZSTD_createDStream());
    } else if (chunk_.starts_with("\x1F\x8B")) {
      throw Error(path.string(), "is compressed with gzip; a trace is plain or compressed with zstd");
    } else if (is_utf16(chunk_)) {
      // UTF-16 is rare enough to be decoded in one piece.
      chunk_ = decode_text(read_file(path), path.string());
      stream_.close();
    } else {
      chunk_ = decode_text(std::move(chunk_), path.string());
    }
    lines_end_in_cr_ = chunk_.find('\n') == std::string::npos && chunk_.find('\r') != std::string::npos;
  }

 private:
  void read_chunk() {
    chunk_.resize(chunk_bytes);
    stream_.read(chunk_.data(), chunk_bytes);
    chunk_.resize(static_cast<std::size_t>(stream_.gcount()));
    used_ = 0;
  }

  bool read_more(std::string& buffer) override {
    if (used_ == chunk_.size() && !output_pending_) read_chunk();
    if (chunk_.empty()) {
      if (frame_open_) throw Error("the compressed data is cut short");
      return false;
    }
    if (zstd_) {
      decompress_into(buffer);
    } else {
      const std::size_t size = std::min(chunk_bytes, chunk_.size() - used_);
      char* const piece = chunk_.data() + used_;
      if (lines_end_in_cr_) std::replace(piece, piece + size, '\r', '\n');
      buffer.append(piece, size);
      used_ += size;
    }
    return true;
  }

  void decompress_into(std::string& buffer) {
    const std::size_t start = buffer.size();
    buffer.resize(start + chunk_bytes);
    ZSTD_inBuffer input{chunk_.data(), chunk_.size(), used_};
    ZSTD_outBuffer output{buffer.data() + start, chunk_bytes, 0};
    const std::size_t result = ZSTD_decompressStream(zstd_.get(), &output, &input);
    if (ZSTD_isError(result))
      throw Error(fmt::format("the compressed data is damaged: {}", ZSTD_getErrorName(result)));
    buffer.resize(start + output.pos);
    used_ = input.pos;
    frame_open_ = result != 0;
    output_pending_ = frame_open_ && output.pos == output.size;
  }

  std::ifstream stream_;
  std::string chunk_;
  std::size_t used_ = 0;
  std::unique_ptr<ZSTD_DStream, std::size_t (*)(ZSTD_DStream*)> zstd_{nullptr, ZSTD_freeDStream};
  bool lines_end_in_cr_ = false;
  bool frame_open_ = false;
  bool output_pending_ = false;
};

class TraceFile final : public FrameSource {
 public:
  explicit TraceFile(const std::filesystem::path& path)
      : name_(path.string()), lines_(path), reader_(lines_) {}

  const Header& header() override {
    return *naming_file([&] { return &reader_.header(); });
  }

  bool next(Frame& frame) override {
    return naming_file([&] {
      if (reader_.next(frame)) return true;
      std::string_view line;
      if (lines_.next_line(line)) throw Error("something comes after the end line: " + excerpt(line, 60));
      return false;
    });
  }

 private:
  template <class Read>
  auto naming_file(Read read) -> decltype(read()) {
    try {
      return read();
    } catch (const Error& error) {
      throw Error(name_, error.place(), error.cause());
    }
  }

  std::string name_;
  FileLines lines_;
  TraceReader reader_;
};

class Compressor {
 public:
  Compressor() {
    constexpr int level = 9;
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(zstd_.get(), ZSTD_c_checksumFlag, 1);
  }

  void write(std::string_view text, bool last, const std::function<void(std::string_view)>& sink) {
    ZSTD_inBuffer input{text.data(), text.size(), 0};
    std::size_t unflushed = 0;
    do {
      ZSTD_outBuffer output{chunk_.data(), chunk_.size(), 0};
      unflushed = ZSTD_compressStream2(zstd_.get(), &output, &input, last ? ZSTD_e_end : ZSTD_e_continue);
      if (ZSTD_isError(unflushed)) throw Error(fmt::format("zstd failed: {}", ZSTD_getErrorName(unflushed)));
      sink({chunk_.data(), output.pos});
    } while (last ? unflushed > 0 : input.pos < input.size);
  }

 private:
  std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> zstd_{ZSTD_createCCtx(), ZSTD_freeCCtx};
  std::string chunk_ = std::string(chunk_bytes, '\0');
};

std::string header_line(const Header& header, Encoding encoding) {
  json::Value line = json::Object{
      {"trace", 1}, {"format", header.format}, {"producer", header.producer}, {"fields", header.fields}};
  if (encoding == Encoding::binary) line["encoding"] = binary_encoding_name;
  if (header.sparse) line["sparse"] = true;
  if (!header.recording.is_null()) line["recording"] = header.recording;
  return json::to_text(line) + '\n';
}

}  // namespace

std::unique_ptr<FrameSource> open_trace_file(const std::filesystem::path& path) {
  return std::make_unique<TraceFile>(path);
}

void write_trace(const Header& header, FrameSource& source, Encoding encoding, Compression compression,
                 const std::function<void(std::string_view)>& sink) {
  std::optional<Compressor> compressor;
  if (compression == Compression::zstd) compressor.emplace();
  std::string text = header_line(header, encoding);
  const auto flush = [&](bool last) {
    compressor ? compressor->write(text, last, sink) : sink(text);
    text.clear();
  };
  JsonFrameWriter lines{Groups(header.fields)};
  BinaryFrameWriter records{Groups(header.fields)};
  std::size_t frames = 0;
  for (Frame frame; source.next(frame); ++frames) {
    encoding == Encoding::binary ? records.write(text, frame) : lines.write(text, frame);
    if (text.size() >= chunk_bytes) flush(false);
  }
  text += fmt::format("{{\"end\":{}}}\n", frames);
  flush(true);
}

}  // namespace rigproof::trace
