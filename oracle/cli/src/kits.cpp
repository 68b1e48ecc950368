#include "kits.h"

#include <vector>

#include "formats/dragonbones_kit.h"
#include "formats/openbone_kit.h"
#include "formats/spriter_kit.h"

namespace rigproof::cli {

explore::Kits registered_kits() {
  static const std::vector<const explore::CaseKit*> kits{
      &formats::dragonbones_kit(),
      &formats::spriter_kit(),
      &formats::openbone_kit(),
  };
  return kits;
}

}  // namespace rigproof::cli
