#include "formats.h"

#include <vector>

namespace rigproof::cli {

run::Formats registered_formats() {
  static const std::vector<const run::Format*> registered{};
  return registered;
}

}  // namespace rigproof::cli
