#include <cmath>

#include "rigproof/support/json_writer.h"
#include "testing.h"

using namespace rigproof;
using testing::error_of;
using testing::has;

TEST_CASE("a wrong type names the file and the path") {
  json::Document document;
  const json::View root = document.parse(R"({"rig": [{"x": 1}, {"x": "one"}]})", "a.json");
  CHECK(error_of([&] {
          for (const json::View item : root.at("rig").items()) (void)item.at("x").number();
        }) == "a.json: rig[1].x: expected a number, found a string");
  CHECK(error_of([&] { (void)root.at("skin"); }) == "a.json: the key \"skin\" is missing");
}

TEST_CASE("a syntax error names the line and the column") {
  const auto error_in = [](const std::string& text) {
    return error_of([&] { json::Document().parse(text, "a.json"); });
  };
  CHECK_THAT(error_in("{\"a\": 1,\n \"b\": nope}"), has("a.json: line 2, column 7: not valid JSON"));
  CHECK_THAT(error_in("{\"a\": [1, 2"), has("ends too early"));
  CHECK_THAT(error_in(""), has("ends too early"));
  CHECK_THAT(error_in("{\"a\": \"\xE9\"}"), has("not UTF-8"));
  CHECK_THAT(error_in("[1e999]"), has("column 2: the number is too large"));
  CHECK_THAT(error_in("[1.8e308]"), has("column 2: the number is too large"));
  CHECK_THAT(error_in("[\"a\n\"]"), has("line 1, column 4: not valid JSON: expected a closing quote"));
  CHECK_THAT(error_in("[\"a\\q\"]"), has("column 4: not valid JSON: expected an escape"));
  CHECK_THAT(error_in("{\"a\": 1,}"), has("column 9: not valid JSON: expected a key"));
  CHECK_THAT(error_in(std::string("{}\0", 3)), has("column 3: not valid JSON: expected the end"));
  CHECK_THAT(error_in("{} {}"), has("expected the end of the text"));
  CHECK_THAT(error_in(std::string(1000, '[') + std::string(1000, ']')), has("nested deeper than 256"));
}

TEST_CASE("JSON is read as JavaScript reads it") {
  json::Document document;
  const json::View root = document.parse(R"({"a": 1, "a": 2, "big": 100000000000000000000})", "");
  CHECK(root.at("a").number() == 2);
  CHECK(root.at("big").number() == 1e20);
  CHECK(json::to_text(root) == R"({"a":2,"big":1e+20})");
}

TEST_CASE("numbers read back exactly") {
  for (const double number : {0.1, 1.0 / 3, -1e-320, 1.7976931348623157e308, 123456789012345678901.0}) {
    std::string text;
    json::append_number(text, number);
    CHECK(json::Document().parse(text, "").number() == number);
  }
  std::string text;
  for (const double number : {1e6, std::nan("")}) json::append_number(text, number);
  CHECK(text == R"(1000000"NaN")");
}

TEST_CASE("any bytes become a valid JSON string") {
  CHECK(testing::json_string("a\"\\\n\x01\xFF龙") == R"("a\"\\\n\u0001�龙")");
}

TEST_CASE("every kind of value is found again, also past nested ones") {
  json::Document document;
  const json::View root = document.parse(
      R"({"a": [[], {"a": 0}, -3, 18446744073709551615, 0.5], "": null, "t": true, "f": false, "s": "x\u0000y"})",
      "");
  const std::string written =
      R"({"a":[[],{"a":0},-3,18446744073709551616,0.5],"":null,"t":true,"f":false,"s":"x\u0000y"})";
  CHECK(json::to_text(root) == written);
  CHECK(root.size() == 5);
  CHECK(root.at("a").size() == 5);
  CHECK(root.at("").is(json::Type::null));
  CHECK_FALSE(root.find("b"));
  std::vector<double> numbers;
  CHECK_FALSE(document.parse("[1, 2.5, null, 4]", "").append_numbers(numbers));
  CHECK(document.parse("[-7]", "").append_numbers(numbers));
  CHECK_FALSE(document.parse("[-9, 1]", "").append_numbers(numbers, 8));
  CHECK(numbers == std::vector<double>{1, 2.5, -7});
}

TEST_CASE("a document can be given a lower limit on its entries") {
  const std::string five = R"({"a,[": [-1.5e+3, true, null], "b": "[1, 2, 3]"})";
  CHECK(json::Document(5).parse(five, "a.json").size() == 2);
  CHECK_THAT(error_of([&] { json::Document(4).parse(five, "a.json"); }),
             has("a.json: line 1, column 30: the JSON has more than the limit of 4 entries"));
}

TEST_CASE("a huge text loses only its blanks, and keeps the places of its faults") {
  const std::string blanks(17 << 20, ' ');
  const std::string valid = R"({"a b": ["\" c", )" + blanks + "100000000000000000000]}";
  const std::string broken = "[1 2" + blanks + "]";
  json::Document document;
  CHECK(json::to_text(document.parse(valid, "")) == R"({"a b":["\" c",1e+20]})");
  CHECK_THAT(error_of([&] { document.parse(broken, "a.json"); }),
             has("a.json: line 1, column 4: not valid JSON"));
}

TEST_CASE("half of a surrogate pair is read as U+FFFD, and a whole pair as its character") {
  json::Document document;
  const std::string text = R"(["\ud83c", "\udf89x", "\ud83c\udf89", "\\ud83c", "\ud83c\ud83c\udf89"])";
  const std::vector<std::string> expected{"\uFFFD", "\uFFFDx", "\U0001F389", "\\ud83c", "\uFFFD\U0001F389"};
  std::vector<std::string> found;
  for (const json::View item : document.parse(text, "").items()) found.emplace_back(item.string());
  CHECK(found == expected);
}
