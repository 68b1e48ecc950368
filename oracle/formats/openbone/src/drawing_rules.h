#pragma once

#include "pixels/drawing_rules.h"

namespace rigproof::openbone::harness {

const pixels::DrawingRules& drawing_rules();

}  // namespace rigproof::openbone::harness
