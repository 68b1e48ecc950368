#include "rigproof/support/loading.h"

#include "binding/binding.h"
#include "load/reader.h"

namespace rigproof::spriter {

std::shared_ptr<const binding::Asset> load_asset(binding::LoadRequest& request) {
  request.refuse_scales("Spriter");
  Project project = read_project({request.main.name, request.main.bytes});
  if (request.folders != nullptr) {
    for (const auto& atlas : existing_beside(request.main_path, project.atlas_names))
      request.add_atlas(atlas);
  }
  apply_atlases(project, request.atlases_as<Source>());
  request.report.unread = project.unread;
  request.report.lacks_all_regions = project.lacks_all_regions;
  return bind_asset(AssetMaker::of(std::move(project)),
                    request.reference_defects ? Defects::all() : Defects());
}

}  // namespace rigproof::spriter
