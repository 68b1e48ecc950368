#include "binding/binding.h"
#include "load/atlas_folder.h"
#include "load/skeleton.h"

namespace rigproof::dragonbones {

std::shared_ptr<const binding::Asset> load_asset(binding::LoadRequest& request) {
  const auto supply = [&](const std::string& name, std::set<std::string> regions) {
    if (request.folders != nullptr) load::find_atlases(request, name, std::move(regions));
    return request.atlases_as<Source>();
  };
  const Asset asset = load::AssetReader::read({request.main.name, request.main.bytes}, supply,
                                              request.reference_defects ? Defects::all() : Defects(),
                                              request.scale, request.atlas_scale);
  request.report.unread = asset.unread();
  request.report.lacks_all_regions = asset.lacks_all_regions();
  return bind_asset(asset);
}

}  // namespace rigproof::dragonbones
