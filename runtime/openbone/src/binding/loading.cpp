#include "rigproof/support/loading.h"

#include "binding/binding.h"

namespace rigproof::openbone {

std::shared_ptr<const binding::Asset> load_asset(const binding::LoadRequest& request) {
  if (!request.atlases.empty())
    throw Unsupported(request.main.name, "an OpenBone document holds its own atlas, and takes no other");
  return bind_asset(Asset::parse(request.main.bytes, request.main.name));
}

}  // namespace rigproof::openbone
