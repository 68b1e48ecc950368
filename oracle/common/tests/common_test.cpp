#include <cmath>

#include "common/glob.h"
#include "common/json_text.h"
#include "common/shell.h"
#include "testing.h"

using namespace rigproof;

TEST_CASE("globs") {
  CHECK(matches_glob("hero/*", "hero/walk/fast"));
  CHECK(matches_glob("*a?c", "xxa龙c"));
  CHECK_FALSE(matches_glob("hero", "hero/walk"));
  CHECK(matches_glob(glob_for("a*?\\"), "a*?\\"));
  CHECK_FALSE(matches_glob(glob_for("a*"), "ab"));
  CHECK_FALSE(matches_glob("??", "é"));
  CHECK(matches_glob("[ab]*\\", "[ab]/.\xFF\\"));
  CHECK_FALSE(matches_glob("[ab]", "a"));
  CHECK(matches_glob("a*b*c**", "abxbcbc"));
  CHECK_FALSE(matches_glob("*a*?", "bba"));
  CHECK_FALSE(matches_glob("*\xBE\x99", "龙"));
  CHECK_FALSE(matches_glob("*a", std::string_view("a\0b", 3)));
}

TEST_CASE("JSON for people breaks only the containers that do not fit a line") {
  const std::string wide(100, 'x');
  CHECK(json::to_pretty_text(json::Object{{"a", json::Array{1, 2}}, {"b", json::Array{wide}}}) ==
        "{\n \"a\": [1,2],\n \"b\": [\n  \"" + wide + "\"\n ]\n}\n");
}

TEST_CASE("a tree is written in its own order, with whole numbers alike whatever their type") {
  const json::Value tree = json::Object{{"z", json::Array{1, 1.0, 1e6, 0.5F, std::nan("")}},
                                        {"a", json::Array{true, nullptr, "\xFF"}}};
  CHECK(json::to_text(tree) == R"({"z":[1,1,1000000,0.5,"NaN"],"a":[true,null,"�"]})");
}

TEST_CASE("a copy keeps the last of repeated keys, in the place of the first") {
  json::Document document;
  const json::View root = document.parse(R"({"a": 1, "b": [{}, [], "x", null, false], "a": 2})", "");
  CHECK(json::to_text(json::Value(root)) == R"({"a":2,"b":[{},[],"x",null,false]})");
}

TEST_CASE("a copy over another tree leaves nothing of that") {
  const std::vector<std::string> texts{R"({"a":[1,"x"],"b":{}})",
                                       R"({"a":["y"],"b":{"c":null}})",
                                       R"({"b":1,"a":2})",
                                       R"({"a":[null,"y",[]]})",
                                       "[true]",
                                       "null"};
  json::Document document;
  for (const std::string& before : texts) {
    for (const std::string& after : texts) {
      json::Value tree(document.parse(before, ""));
      json::to_json(tree, document.parse(after, ""));
      CHECK(json::to_text(tree) == after);
    }
  }
}

TEST_CASE("trees are the same whatever the order of their members") {
  const json::Value one = json::Array{json::Object{{"a", 1}, {"b", "x"}}};
  CHECK(json::same(one, json::Array{json::Object{{"b", "x"}, {"a", 1.0}}}));
  CHECK_FALSE(json::same(one, json::Array{json::Object{{"b", "x"}, {"a", 2}}}));
  CHECK_FALSE(json::same(one, json::Array{json::Object{{"b", "x"}, {"c", 1}}}));
  CHECK_FALSE(json::same(one, json::Array{json::Object{{"a", 1}, {"b", "x"}, {"c", 1}}}));
  CHECK_FALSE(json::same(1, true));
}

TEST_CASE("a value of the wrong type is an Error") {
  using testing::error_of;
  CHECK(error_of([] { (void)json::Value(true).get<double>(); }) == "type must be number, but is boolean");
  CHECK(error_of([] { (void)json::items_of(json::Value(1)); }) == "type must be an array, but is number");
  CHECK(json::member(json::Value(json::Array{"a"}), "a") == nullptr);
}

TEST_CASE("a number that is not finite reads back") {
  json::Document document;
  CHECK(json::read_number(document.parse(json::to_text(-HUGE_VAL), "")) == -HUGE_VAL);
}

TEST_CASE("a word stays one word in a shell") {
  CHECK(sh_quoted("it's $(x)") == "'it'\\''s $(x)'");
  CHECK(sh_quoted("hero/walk") == "hero/walk");
}

TEST_CASE("a word stays one word in cmd") {
  CHECK(cmd_quoted(R"(C:\rigs\hero.json)") == R"(C:\rigs\hero.json)");
  CHECK(cmd_quoted("") == R"("")");
  CHECK(cmd_quoted(R"(C:\a & b\)") == R"("C:\a & b\\")");
  CHECK(cmd_quoted(R"("a & b" c)") == R"("\"a ^& b\" c")");
  CHECK(cmd_quoted(R"(a\"|)") == R"("a\\\"^|^")");
  CHECK(cmd_quoted("%PATH%") == R"(""^%"PATH"^%"")");
  CHECK(cmd_quoted("two\nlines") == R"("two?lines")");
}
