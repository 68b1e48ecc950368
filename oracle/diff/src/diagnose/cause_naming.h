#pragma once

#include "diff/causes.h"

// The cause that one finding or one trouble stands for: its id, title and hint, but no counts.
namespace rigproof::diff {

/// `glossary` is null for a format that rigproof does not know.
Cause cause_of(const Finding& finding, const ScenarioVerdict& scenario, const std::string& format,
               const Glossary* glossary);
/// That of the scenario's trouble.
Cause cause_of(const ScenarioVerdict& scenario);

}  // namespace rigproof::diff
