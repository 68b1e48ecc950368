#pragma once

#include "rigproof/support/inspection.h"

// A diagnosis speaks in the runtimes' own terms.
namespace rigproof::diff {

using inspect::Defect;
using inspect::Fact;
using inspect::Feature;
using inspect::Influence;
using inspect::Inspection;
using inspect::Subject;

}  // namespace rigproof::diff
