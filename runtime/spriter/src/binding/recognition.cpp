#include "rigproof/support/loading.h"

namespace rigproof::spriter {
namespace {

bool claims_spriter_text(std::string_view /*text*/, std::optional<json::View> root) {
  return !root || root->find("entity") || root->find("scon_version");
}

}  // namespace

extern const binding::Recognition recognition{"spriter", "Spriter", "", claims_spriter_text};

}  // namespace rigproof::spriter
