#pragma once

#include <optional>
#include <string>

#include "diff/verdict.h"

namespace rigproof::reports {

/// A texture as a data URL, if it is a PNG, JPEG or WebP image of at most `max_bytes`. The name comes from a
/// user's file, so it may only lead to a file below the asset's or an atlas's folder.
std::optional<std::string> texture_url(const diff::AssetVerdict& asset, const std::string& name,
                                       std::size_t max_bytes);

}  // namespace rigproof::reports
