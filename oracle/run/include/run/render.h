#pragma once

#include <optional>
#include <set>

#include "pixels/image.h"
#include "run/format.h"
#include "run/settings.h"

namespace rigproof::run {

struct Rendering {
  pixels::Image image;
  /// Those that it shows, row by row.
  std::vector<std::size_t> frames;
  /// What is left out, such as `text`.
  std::set<std::string> not_drawn;
};

/// Draws one frame of the one scenario in `settings.paths`, or else a contact sheet. Throws Error.
Rendering render(const Settings& settings, Formats formats, bool with_reference,
                 std::optional<std::size_t> frame);

/// The time that it takes to draw a picture of a check: the mean over the camera's frames, in the quickest of
/// the passes that fit into `seconds`.
double milliseconds_per_picture(const Settings& settings, Formats formats, double seconds);

}  // namespace rigproof::run
