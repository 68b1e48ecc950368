#pragma once

#include "judge/job_sources.h"

namespace rigproof::run {

/// Where a port has failed against the reference's default version, marks each finding at which it gives the
/// value of the version before. It plays the port again if the two versions differ in the scenario, and
/// changes nothing if either version cannot be played.
void mark_version_changes(const JobSources& sources, diff::ScenarioVerdict& verdict);

}  // namespace rigproof::run
