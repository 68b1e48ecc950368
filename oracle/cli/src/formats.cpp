#include "formats.h"

#include <vector>

#include "formats/dragonbones.h"
#include "formats/openbone.h"
#include "formats/spriter.h"

namespace rigproof::cli {

run::Formats registered_formats() {
  static const std::vector<const run::Format*> registered{&formats::dragonbones(), &formats::spriter(),
                                                          &formats::openbone()};
  return registered;
}

}  // namespace rigproof::cli
