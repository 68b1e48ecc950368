#pragma once

#include <vector>

#include "rigproof/support/json_view.h"
#include "scenarios/step_rule.h"

// The steps of an outside format are its driver's business, except those that all formats share.
namespace rigproof::run {

/// `play` and `fade`.
std::vector<scenarios::StepRule> shared_step_rules();

/// Those, and rules that let every further step and option of `steps` through. A further step goes by its
/// first key. The rules last as long as the document.
std::vector<scenarios::StepRule> rules_that_admit(json::View steps);

}  // namespace rigproof::run
