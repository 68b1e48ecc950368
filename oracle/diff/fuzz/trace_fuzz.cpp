// Reads a trace file of either encoding, writes it again in both, and compares it with itself and with the
// trace that it was made from, which the input holds in place of an atlas.
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "diff/examination.h"
#include "fuzz/checks.h"
#include "fuzz/target.h"
#include "trace/trace_file.h"

namespace rigproof::fuzz {
namespace {

using trace::Compression;
using trace::Encoding;

/// A whole trace in memory.
class HeldTrace final : public trace::FrameSource {
 public:
  explicit HeldTrace(const std::filesystem::path& file, std::size_t most_frames) {
    const auto source = trace::open_trace_file(file);
    try {
      header_ = source->header();
      for (trace::Frame frame; frames_.size() < most_frames && source->next(frame);) frames_.push_back(frame);
    } catch (const trace::Refusal& refusal) {
      throw Error(file.string(), std::string("refused: ") + refusal.what());
    }
  }

  static HeldTrace parse(std::string_view bytes) {
    struct Scratch {
      std::filesystem::path path =
          std::filesystem::temp_directory_path() / ("rigproof-fuzz-" + std::to_string(getpid()));
      ~Scratch() { unlink(path.c_str()); }
    } const scratch;
    std::ofstream(scratch.path, std::ios::binary) << bytes;
    return HeldTrace(scratch.path, 100);
  }

  const trace::Header& header() override { return header_; }
  bool next(trace::Frame& frame) override {
    if (handed_out_ == frames_.size()) return false;
    frame = frames_[handed_out_++];
    return true;
  }

  std::string written(Encoding encoding, Compression compression = Compression::none) {
    std::string bytes;
    handed_out_ = 0;
    trace::write_trace(header_, *this, encoding, compression,
                       [&](std::string_view piece) { bytes += piece; });
    return bytes;
  }

  [[nodiscard]] bool agrees_with(const HeldTrace& actual, std::string_view tolerance) const {
    trace::Fields shared = header_.fields;
    std::erase_if(shared,
                  [&](const std::string& word) { return !trace::contains(actual.header_.fields, word); });
    const diff::Tolerance bounds = diff::Tolerance::parse(tolerance);
    diff::Examination examination(bounds, shared);
    for (std::size_t i = 0; i < std::min(frames_.size(), actual.frames_.size()); ++i) {
      examination.next_pair() = {frames_[i], actual.frames_[i]};
      examination.examine(nullptr);
    }
    diff::ScenarioVerdict verdict;
    examination.conclude(verdict, nullptr);
    return verdict.findings.empty();
  }

 private:
  trace::Header header_;
  std::vector<trace::Frame> frames_;
  std::size_t handed_out_ = 0;
};

void read_trace(const Input& input) {
  HeldTrace held = HeldTrace::parse(input.document);
  Dice dice(input.document.size());
  try {
    const HeldTrace again =
        HeldTrace::parse(held.written(dice.flip() ? Encoding::binary : Encoding::json_lines));
    require(held.agrees_with(again, "exact"), "a trace reads back as it was written");
  } catch (const Error& error) {
    require(false, error.what());
  }
  if (input.atlases.empty()) return;
  const HeldTrace original = HeldTrace::parse(input.atlases.front());
  (void)(dice.flip() ? original.agrees_with(held, "double") : held.agrees_with(original, "float32"));
}

bool is_binary_header(const json::Value& line) {
  return line.contains("encoding");
}

/// The lines, with `encoding` in the header if the frames were binary.
json::Value tree_of_trace(std::string_view bytes) {
  const json::Value header = tree_of_json(bytes.substr(0, bytes.find('\n')));
  std::istringstream text(is_binary_header(header) ? HeldTrace::parse(bytes).written(Encoding::json_lines)
                                                   : std::string(bytes));
  json::Array lines;
  for (std::string line; std::getline(text, line);)
    lines.push_back(lines.empty() ? header : tree_of_json(line));
  return lines;
}

std::string trace_of_tree(const json::Value& tree) {
  std::string text;
  for (json::Value line : json::items_of(tree)) {
    if (text.empty() && is_binary_header(line)) line.erase("encoding");
    text += json_of_tree(line) + '\n';
  }
  const bool binary = !text.empty() && is_binary_header(json::items_of(tree).front());
  return binary ? HeldTrace::parse(text).written(Encoding::binary) : text;
}

/// The starts of some recordings, in each form by turns.
std::vector<Input> trace_seeds() {
  constexpr std::size_t largest = 8000;
  const std::vector<std::filesystem::path> recordings = fixtures("", ".jsonl.zst");
  std::vector<Input> seeds;
  for (std::size_t i = 0; i < recordings.size(); i += 16) {
    HeldTrace start(recordings[i], 3);
    const std::string text = start.written(Encoding::json_lines);
    if (text.size() > largest) continue;
    const std::size_t turn = seeds.size();
    seeds.push_back({start.written(turn % 2 == 0 ? Encoding::json_lines : Encoding::binary,
                                   turn % 9 == 8 ? Compression::zstd : Compression::none),
                     {},
                     {text}});
  }
  return seeds;
}

}  // namespace

std::vector<Target> targets() {
  return {{"trace", trace_seeds, read_trace, tree_of_trace, trace_of_tree}};
}

}  // namespace rigproof::fuzz
