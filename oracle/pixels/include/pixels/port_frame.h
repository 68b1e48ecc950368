#pragma once

#include "trace/frame.h"
#include "trace/header.h"

namespace rigproof::pixels {

/// The frame that a port's own slots describe, to tell a fault of its core from one of its renderer. The
/// groups that are not `written` come from the expected slot of the same name.
trace::Frame port_frame(const trace::Frame& expected, const trace::Frame& actual,
                        const trace::Fields& written);

}  // namespace rigproof::pixels
