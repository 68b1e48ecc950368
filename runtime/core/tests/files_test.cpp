#include "rigproof/support/files.h"

#include "testing.h"

namespace rigproof {

TEST_CASE("a path that is given as text is UTF-8, on every system") {
  const testing::ScratchFolder folder;
  std::ofstream(folder.path() / u"腕 é🦴.json") << "{}";
  const std::string path = folder.path().string() + "/腕 é🦴.json";
  CHECK(read_file(path) == "{}");
  CHECK_THAT(testing::error_of([&] { read_file(path + "ю"); }),
             testing::has("腕 é🦴.jsonю: cannot be read"));
}

}  // namespace rigproof
