#include "rigproof/support/loading.h"

namespace rigproof::openbone {
namespace {

bool claims_openbone_text(std::string_view /*text*/, std::optional<json::View> root) {
  return root && root->find("format") && root->find("skeleton");
}

}  // namespace

extern const binding::Recognition recognition{"openbone", "OpenBone", "OBNB", claims_openbone_text};

}  // namespace rigproof::openbone
