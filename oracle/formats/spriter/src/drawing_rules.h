#pragma once

#include "pixels/drawing_rules.h"

namespace rigproof::formats::spriter_parts {

const pixels::DrawingRules& drawing_rules();

}  // namespace rigproof::formats::spriter_parts
