#pragma once

#include "pixels/drawing_rules.h"

namespace rigproof::formats::dragonbones_format {

const pixels::DrawingRules& drawing_rules();

}  // namespace rigproof::formats::dragonbones_format
