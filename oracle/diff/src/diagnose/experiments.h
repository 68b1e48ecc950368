#pragma once

#include <functional>

#include "diff/verdict.h"
#include "diff/witness.h"

namespace rigproof::diff {

/// Tries the witness's experiments on the finding's suspects, and notes those that give the actual value.
void run_experiments(Finding& finding, const Witness& witness,
                     const std::function<bool(const Variation&)>& is_explained);

/// Tells the experiment's feature, which becomes a suspect if it is none, that it gave the actual value.
void note_outcome(Finding& finding, const Experiment& experiment);

/// Plays on up to `frame`. Returns false if it cannot.
bool follow_to(Witness& witness, std::size_t frame);

}  // namespace rigproof::diff
