#include "rigproof/support/loading.h"

#include "binding/binding.h"

namespace rigproof::openbone {

std::shared_ptr<const binding::Asset> load_asset(binding::LoadRequest& request) {
  request.refuse_scales("OpenBone");
  if (!request.atlases.empty())
    throw Unsupported(request.main.name, "an OpenBone document holds its own atlas, and takes no other");
  const Asset asset = Asset::parse(request.main.bytes, request.main.name);
  request.report.unread = asset.contents().unread;
  request.report.lacks_all_regions = asset.contents().lacks_all_regions;
  return bind_asset(asset);
}

}  // namespace rigproof::openbone
