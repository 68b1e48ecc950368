#include "rigs.h"

namespace rigproof::dragonbones::tests {

TEST_CASE("XML of any version is refused with what to do") {
  CHECK(error_of([] {
          Asset::parse({"a.xml", R"(<root frameRate="24"/>)"});
        }) ==
        "a.xml: is XML, which the reference does not read; import it into DragonBones Pro and export it as "
        "JSON "
        "with data version 5.5");
}

}  // namespace rigproof::dragonbones::tests
