#include "common/glob.h"
#include "common/shell.h"
#include "testing.h"

using namespace rigproof;

TEST_CASE("globs") {
  CHECK(matches_glob("hero/*", "hero/walk/fast"));
  CHECK(matches_glob("*a?c", "xxa龙c"));
  CHECK_FALSE(matches_glob("hero", "hero/walk"));
  CHECK(matches_glob(glob_for("a*?\\"), "a*?\\"));
  CHECK_FALSE(matches_glob(glob_for("a*"), "ab"));
}

TEST_CASE("a word stays one word in a shell") {
  CHECK(shell_quoted("it's $(x)") == "'it'\\''s $(x)'");
  CHECK(shell_quoted("hero/walk") == "hero/walk");
}
