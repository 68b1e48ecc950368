#include "trace/reader.h"

#include <fmt/core.h>

#include "binary_frames.h"
#include "json_frames.h"
#include "rigproof/error.h"
#include "rigproof/support/shape.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"
#include "trace/encoding.h"

namespace rigproof::trace {
namespace {

constexpr std::int64_t max_frame_number = std::int64_t{1} << 53;

Header read_header(json::View line) {
  const auto version = line.find("trace");
  if (!version) line.fail("expected the header, which has the key \"trace\"");
  if (version->number() != 1) {
    version->fail(fmt::format("this rigproof reads version 1 of traces, not {}", version->number()));
  }
  Header header;
  header.format = line.at("format").string();
  if (const auto producer = line.find("producer")) header.producer = producer->string();
  for (const json::View word : line.at("fields").items()) header.fields.emplace_back(word.string());
  if (const auto sparse = line.find("sparse")) header.sparse = sparse->boolean();
  if (const auto recording = line.find("recording")) header.recording = json::Value(*recording);
  return header;
}

// Any other value is one more key that a port has of its own, such as "utf-8".
bool declares_binary(json::View header) {
  const auto encoding = header.find("encoding");
  return encoding && encoding->is(json::Type::string) && encoding->string() == binary_encoding_name;
}

}  // namespace

class TraceReader::State {
 public:
  explicit State(LineSource& lines) : lines_(lines) {}

  const Header& header() {
    if (header_) return *header_;
    read_line([&](json::View line) {
      header_ = read_header(line);
      if (declares_binary(line)) {
        binary_frames_.emplace(Groups(header_->fields));
      } else {
        json_frames_.emplace(Groups(header_->fields));
      }
    });
    return *header_;
  }

  bool next(Frame& frame) {
    header();
    if (ended_) return false;
    if (lines_.peek(1).starts_with(record_mark)) {
      read_record(frame);
    } else {
      read_line([&](json::View line) { line.find("end") ? read_end(line) : read_frame_line(line, frame); });
    }
    return !ended_;
  }

 private:
  [[nodiscard]] std::string progress() const { return "after " + counted(frames_read_, "frame"); }

  template <class Read>
  void read_line(Read read) {
    std::string_view text;
    if (!lines_.next_line(text)) {
      throw Error(header_ ? fmt::format("the trace ends {}, with no end line", progress())
                          : "the trace ends before its header");
    }
    const auto line_place = [&] {
      return binary_frames_ ? progress() : fmt::format("line {}", lines_.line_number());
    };
    if (text[text.find_first_not_of(" \t\r")] != '{') {
      throw Error({}, line_place(), "a stray line that is not part of a trace: " + excerpt(text, 200));
    }
    try {
      const json::View line = document_.parse(text, {});
      throw_if_refusal(line);
      read(line);
    } catch (const Error& error) {
      // The document sees one line, so its own line number is always 1.
      constexpr std::string_view first_line = "line 1, ";
      const std::string within =
          error.place().substr(error.place().starts_with(first_line) ? first_line.size() : 0);
      throw Error({}, line_place() + (within.empty() ? "" : ", " + within),
                  fmt::format("{}; the line starts {}", error.cause(), excerpt(text, 60)));
    }
  }

  void read_end(json::View line) {
    // A port that does not count may write 1. The frames are counted against the scenario either way.
    const auto count = static_cast<std::size_t>(line.at("end").integer(0, max_frame_number));
    if (count != frames_read_ && count != 1) {
      line.fail(
          fmt::format("the end line says {}, but the trace has {}", counted(count, "frame"), frames_read_));
    }
    ended_ = true;
  }

  void read_frame_line(json::View line, Frame& frame) {
    const auto number = line.find("frame");
    if (!number) line.fail("a stray line: expected a frame or the end line");
    if (!json_frames_) line.fail("a frame in JSON, although the header declares the binary encoding");
    frame.number = number->integer(0, max_frame_number);
    require_due(frame.number);
    json_frames_->read(line, frame);
    count(frame);
  }

  void read_record(Frame& frame) {
    try {
      if (!binary_frames_) {
        throw Error(fmt::format(R"(a binary frame, although the header does not say "encoding": "{}")",
                                binary_encoding_name));
      }
      binary_frames_->read(lines_, frame);
      require_due(frame.number);
      count(frame);
    } catch (const Error& error) {
      throw Error({}, progress() + (error.place().empty() ? "" : ", " + error.place()), error.cause());
    }
  }

  void require_due(std::size_t number) const {
    if (header_ && header_->sparse ? number < next_number_ : number != next_number_)
      throw Error(fmt::format("expected frame {}, found frame {}", next_number_, number));
  }

  void count(const Frame& frame) {
    next_number_ = frame.number + 1;
    ++frames_read_;
  }

  LineSource& lines_;
  json::Document document_{max_input_entries};
  std::optional<Header> header_;
  /// The header chooses one.
  std::optional<JsonFrameReader> json_frames_;
  std::optional<BinaryFrameReader> binary_frames_;
  std::size_t frames_read_ = 0;
  std::size_t next_number_ = 0;
  bool ended_ = false;
};

std::size_t relay_trace(LineSource& lines, const std::function<void(std::string_view)>& sink) {
  json::Document document(max_input_entries);
  const auto relay_line = [&] {
    std::string_view text;
    if (!lines.next_line(text)) throw Error("the trace is cut short");
    sink(text);
    sink("\n");
    const json::View line = document.parse(text, {});
    throw_if_refusal(line);
    return line;
  };
  if (!declares_binary(relay_line())) throw Error("the trace is not in the binary encoding");
  std::size_t frames = 0;
  for (; lines.peek(1).starts_with(record_mark); ++frames) sink(take_record(lines));
  if (!relay_line().find("end")) throw Error("a stray line: expected a frame or the end line");
  return frames;
}

TraceReader::TraceReader(LineSource& lines) : state_(std::make_unique<State>(lines)) {}

TraceReader::~TraceReader() = default;

const Header& TraceReader::header() {
  return state_->header();
}

bool TraceReader::next(Frame& frame) {
  return state_->next(frame);
}

}  // namespace rigproof::trace
