#include "rigproof/support/shape.h"

#include "testing.h"

namespace rigproof {
namespace {

std::string times_over(std::string_view piece, std::size_t count) {
  std::string text(piece);
  while (text.size() < piece.size() * count) text += text;
  text.resize(piece.size() * count);
  return text;
}

std::string shape_error(std::string_view bytes) {
  return testing::error_of([&] { check_shape(bytes, "f"); });
}

TEST_CASE("a list may be as long as the limit and no longer") {
  const std::string items = "\n[" + times_over("0,", max_list_entries - 1);
  CHECK(shape_error(items + "0]") == "no error");
  CHECK(shape_error(items + "0,0]") ==
        "f: line 2, column 2097153: a list has more than the limit of 1,048,576 entries");
  CHECK_THAT(shape_error("<a>" + times_over("<b/>", max_list_entries + 1)),
             testing::has("1,048,576 entries"));
}

TEST_CASE("deep nesting is found in every encoding") {
  const std::string cause = "the JSON is nested deeper than 256 levels";
  CHECK(shape_error(times_over("[", 255)) == "no error");
  CHECK(shape_error(times_over("[", 256)) == "f: line 1, column 256: " + cause);
  CHECK_THAT(shape_error("\xEF\xBB\xBF " + times_over("{\"a\":", 300)), testing::has(cause));
  CHECK_THAT(shape_error("\xFF\xFE" + times_over({"[\0", 2}, 300)), testing::has(cause));
  CHECK_THAT(shape_error(times_over({"\0[", 2}, 300)), testing::has(cause));
  CHECK(shape_error(times_over("<a>", 300)) ==
        "f: line 1, column 766: the XML is nested deeper than 256 levels");
}

TEST_CASE("what only looks like nesting is not counted") {
  CHECK(shape_error(R"(["\")" + times_over("[", 300) + "\"]") == "no error");
  CHECK(shape_error("{}\n" + times_over("[", 300)) == "no error");
  CHECK(shape_error(std::string("[\0", 2) + times_over("[\x4E", 300)) == "no error");
  CHECK(shape_error("<r>" + times_over("<a b='>'/><c d=\"'\"></c><?e?>", 300)) == "no error");
  CHECK(shape_error("<!--" + times_over("<a>", 300) + "--><![CDATA[" + times_over("<a>", 300)) == "no error");
  for (const char* cut : {"<", "<a b='", "[\"\\", "<!--", "</", "</a></a><a/>"})
    CHECK(shape_error(cut) == "no error");
}

}  // namespace
}  // namespace rigproof
