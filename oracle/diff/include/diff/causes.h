#pragma once

#include <span>
#include <string_view>

#include "diff/verdict.h"

namespace rigproof::diff {

/// A format's words for what can go wrong.
struct Glossary {
  std::string_view format;
  std::span<const Feature> features;
  std::span<const Defect> defects;
  /// The reference's default version and the one before it, if it has both.
  std::string_view version;
  std::string_view earlier_version;
};

/// Looks at the run as a whole: ranks each finding's suspects, groups the failures into causes, and fills in
/// the table of features.
void explain(RunVerdict& run, std::span<const Glossary> glossaries);

}  // namespace rigproof::diff
