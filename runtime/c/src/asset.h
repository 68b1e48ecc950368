#pragma once

#include <array>
#include <string_view>

#include "arena.h"
#include "boundary.h"
#include "rigproof/asset.h"

namespace rigproof::c_api {

/// The common API's name of each rigproof_format. That of AUTO is empty.
inline constexpr std::array<std::string_view, 4> format_names{"", "dragonbones", "spriter", "openbone"};

/// It views `from`.
rigproof_texture_info describe_texture(const TextureInfo& from);

/// An asset, its description for C, and the options that its instances get.
class AssetHandle {
 public:
  AssetHandle(const Asset& loaded, const rigproof_load_options& options);

  const Asset asset;
  const InstanceOptions instance_options;
  rigproof_asset_info info{};

 private:
  Arena arena_;
};

}  // namespace rigproof::c_api
