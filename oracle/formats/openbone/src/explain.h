#pragma once

#include <string>
#include <vector>

#include "diff/insight.h"
#include "rigproof/openbone/inspector.h"

namespace rigproof::openbone::harness {

/// What the runtime knows of a thing in a trace. The names are those that the trace has.
diff::Insight explain(const Inspector& inspector, const diff::Subject& subject,
                      const std::vector<std::string>& bones, const std::vector<std::string>& slots);

}  // namespace rigproof::openbone::harness
