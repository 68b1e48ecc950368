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
