#pragma once

#include "diff/causes.h"

namespace rigproof::diff {

/// Orders each finding's suspects by how well they separate the run's failing scenarios from its passing
/// ones. What looked like noise or a boundary flip becomes logic if it shares its suspect with clear
/// failures. A lag so common that it is the port's habit, and no feature's fault, is left unranked.
void rank_suspects(RunVerdict& run, std::span<const Glossary> glossaries);

/// Whether a ranked finding has the same first suspect when its scenario is checked alone.
bool stands_alone(const Finding& finding, const std::string& format, std::span<const Glossary> glossaries);

}  // namespace rigproof::diff
