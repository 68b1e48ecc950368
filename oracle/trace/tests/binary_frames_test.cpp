#include "random_trace.h"
#include "testing.h"
#include "trace/reader.h"

using namespace rigproof;
using namespace std::string_literals;
using testing::has;

namespace {

/// Gives a few bytes at a time, as a pipe may.
class Trickle final : public trace::LineSource {
 public:
  explicit Trickle(std::string_view bytes) : bytes_(bytes) {}

  bool asked_past_end = false;

 private:
  bool read_more(std::string& buffer) override {
    asked_past_end = bytes_.empty();
    const std::string_view piece = bytes_.substr(0, bytes_.size() > 10'000 ? 10'000 : 7);
    buffer += piece;
    bytes_.remove_prefix(piece.size());
    return !asked_past_end;
  }

  std::string_view bytes_;
};

std::string fault_in(Trickle& source) {
  return testing::error_of([&] {
    trace::TraceReader reader(source);
    for (trace::Frame frame; reader.next(frame);) {
    }
  });
}

std::string fault_in(std::string_view bytes) {
  Trickle source(bytes);
  return fault_in(source);
}

std::string binary_header(const std::string& fields) {
  return R"({"trace":1,"format":"any","encoding":"binary-1","fields":[)" + fields + "]}\n";
}

std::string record_of(const std::string& body) {
  std::string bytes = "\xFB";
  for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(body.size() >> shift);
  return bytes + body;
}

std::string fault_in_frame(const std::string& fields, const std::string& body) {
  return fault_in(binary_header(fields) + record_of(body) + "{\"end\":1}\n");
}

const std::string zero_matrix(48, '\0');
const std::string zero_color(32, '\0');

}  // namespace

TEST_CASE("a binary trace that is cut anywhere is refused") {
  std::string bytes;
  for (std::size_t frames = 2; bytes.size() < 1000; ++frames)
    bytes = testing::encoded(testing::RandomFrames(5).make(frames), trace::Encoding::binary);
  // The last line feed may be missing.
  CHECK(fault_in(bytes.substr(0, bytes.size() - 1)) == "no error");
  for (std::size_t size = 0; size + 1 < bytes.size(); ++size)
    REQUIRE(fault_in(bytes.substr(0, size)) != "no error");
}

TEST_CASE("a record holds the declared groups, and nothing else") {
  CHECK(fault_in_frame(R"("bones","events")", "\0\0\0\0"s) == "no error");
  CHECK_THAT(fault_in_frame(R"("bones","events")", "\0\0\0"s), has("a declared group is missing"));
  CHECK_THAT(fault_in_frame(R"("bones")", "\0\0\0\0"s), has("1 byte too many"));
  CHECK_THAT(fault_in_frame(R"("sounds")", "\0\0"s), has("declares the group \"sounds\", but it is missing"));
  CHECK_THAT(fault_in_frame(R"("slots","uvs")", "\0\1\7\0"s + zero_color + "\0\0"s),
             has("slot 0 is new, but lacks \"uvs\""));
  CHECK_THAT(fault_in_frame(R"("slots")", "\0\1\x17\0"s + zero_color + "\0\0\0"s),
             has("\"uvs\", which the header does not declare"));
  CHECK_THAT(fault_in_frame(R"("bones")", "\0\1\4\0"s), has("unknown flags"));
}

TEST_CASE("a bone that has been gone for a frame must be written anew") {
  const std::string start = binary_header(R"("bones")") + record_of("\0\1\3\0"s + zero_matrix + "\0"s);
  CHECK(fault_in(start + record_of("\1\1\0\0"s) + "{\"end\":2}") == "no error");
  CHECK_THAT(fault_in(start + record_of("\1\0\0"s) + record_of("\2\1\0\0"s)),
             has("after 2 frames, byte 8 of the next record, in bones: bone 0 is new"));
}

TEST_CASE("binary frames are numbered and counted as lines are") {
  const std::string start = binary_header("") + record_of("\0\0"s);
  CHECK_THAT(fault_in(start + record_of("\2\0"s)), has("expected frame 1, found frame 2"));
  CHECK_THAT(fault_in(start + record_of("\1\0"s) + "{\"end\":3}\n"),
             has("says 3 frames, but the trace has 2"));
  CHECK_THAT(fault_in(start), has("after 1 frame, with no end line"));
  CHECK_THAT(fault_in(start + "Loading...\n"), has("after 1 frame: a stray line"));
  CHECK_THROWS_AS(fault_in(start + "{\"unsupported\":\"IK\"}\n"), trace::Refusal);
}

TEST_CASE("the header decides the encoding") {
  const std::string plain = R"({"trace":1,"format":"any","encoding":"utf-8","fields":[]})"
                            "\n";
  CHECK(fault_in(plain + "{\"frame\":0}\n{\"end\":1}") == "no error");
  CHECK_THAT(fault_in(plain + record_of("\0\0"s)), has("does not say \"encoding\": \"binary-1\""));
  CHECK_THAT(fault_in(binary_header("") + "{\"frame\":0}\n"), has("a frame in JSON"));
}

TEST_CASE("absurd sizes are refused before they are awaited or allocated") {
  const std::string claim = binary_header("") + "\xFB\x01\x00\x00\x02"s;
  Trickle source(claim);
  CHECK_THAT(fault_in(source), has("claims 33,554,433 bytes"));
  CHECK_FALSE(source.asked_past_end);

  const std::string huge = "\xFF\xFF\xFF\xFF\x7F";
  for (const char* group : {R"("bones")", R"("slots")", R"("events")", ""})
    CHECK_THAT(fault_in_frame(group, "\0"s + huge), has("is more than the remaining"));
  CHECK_THAT(fault_in_frame(R"("slots")", "\0\1\7\0"s + zero_color + huge),
             has("is more than the remaining"));
  CHECK_THAT(fault_in_frame("", "\x80\x80\x80\x80\x80\0\0"s), has("more than 5 bytes"));
  // Two million nulls fit in the record, but not in memory.
  CHECK_THAT(fault_in_frame("", "\0\1\0\5\x80\x80\x80\1"s + std::string(1 << 21, '\0')),
             has("limit of 64 MiB"));
  std::string nest = "\0\1\0"s;
  for (int depth = 0; depth < 300; ++depth) nest += "\5\1";
  CHECK_THAT(fault_in_frame("", nest + "\0"s), has("nested deeper"));
}

TEST_CASE("a record holds nothing that JSON could not") {
  CHECK_THAT(fault_in_frame("", "\0\1\1\xC0\0"s), has("not UTF-8"));
  CHECK_THAT(fault_in_frame("", "\0\2\1k\0\1k\1"s), has("the key \"k\" is repeated"));
  CHECK_THAT(fault_in_frame("", "\0\1\1k\7"s), has("unknown tag 7"));
  CHECK_THAT(fault_in_frame(R"("events","event_details")", "\0\1\0\0\1\4type\0\0"s),
             has("\"type\" is not a detail"));
}
