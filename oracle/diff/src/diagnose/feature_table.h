#pragma once

#include "diff/causes.h"

namespace rigproof::diff {

/// Adds a row for each feature of one format, if the run has assets of it. The causes must be known.
void fill_feature_table(RunVerdict& run, const Glossary& glossary);

}  // namespace rigproof::diff
