#pragma once

#include "explore/case.h"
#include "run/format.h"
#include "run/settings.h"

// The images that a case needs under `--fields pixels`. Without that group, both calls do nothing.
namespace rigproof::explore {

/// Adds a test card for each image that a generated case names.
void paint_textures(Case& generated, const run::Format& format, const run::Settings& settings);

/// Adds the images of a case that was read from `files`.
void gather_textures(Case& real, const run::AssetFiles& files, const run::Format& format,
                     const run::Settings& settings);

}  // namespace rigproof::explore
