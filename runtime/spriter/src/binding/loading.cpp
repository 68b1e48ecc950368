#include "rigproof/support/loading.h"

#include "binding/binding.h"

namespace rigproof::spriter {

std::shared_ptr<const binding::Asset> load_asset(const binding::LoadRequest& request) {
  const auto& [name, bytes] = request.main;
  return bind_asset(
      request.find_atlases ? Asset::load(name) : Asset::parse({name, bytes}, request.atlases_as<Source>()),
      request.reference_defects ? Defects::all() : Defects());
}

}  // namespace rigproof::spriter
