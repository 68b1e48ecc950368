#include "rigproof/support/loading.h"

namespace rigproof::dragonbones {
namespace {

bool claims_dragonbones_text(std::string_view /*text*/, std::optional<json::View> root) {
  return root && root->find("armature");
}

}  // namespace

extern const binding::Recognition recognition{"dragonbones", "DragonBones", "DBDT", claims_dragonbones_text};

}  // namespace rigproof::dragonbones
