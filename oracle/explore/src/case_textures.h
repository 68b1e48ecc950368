#pragma once

#include "explore/case.h"
#include "run/format.h"
#include "run/settings.h"

// The images that a case needs under `--fields pixels`. Without that group, both calls do nothing.
namespace rigproof::explore {

/// Adds a test card for each image that a generated case names.
void paint_textures(Case& generated, const run::Format& format, const run::Settings& settings);

/// Adds the images of the case that was read from `scenario`.
void gather_textures(Case& real, const scenarios::Scenario& scenario, const run::Format& format,
                     const run::Settings& settings);

}  // namespace rigproof::explore
