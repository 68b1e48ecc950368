#pragma once

#include <span>
#include <string_view>

#include "diff/verdict.h"

namespace rigproof::diff {

/// A finding, as far as it decides which hints fit.
struct Manifestation {
  const Finding& finding;
  /// Of the like differences in the whole scenario.
  double largest_error = 0;
};

/// A hint that fits only some of a feature's failures.
struct Hint {
  std::string_view feature;
  bool (*fits)(const Manifestation&);
  /// If it is empty, the feature's own hint is meant, which otherwise serves only for the feature's group.
  std::string_view text;
};

/// A format's words for what can go wrong.
struct Glossary {
  std::string_view format;
  std::span<const Feature> features;
  std::span<const Defect> defects;
  /// The reference's default version and the one before it, if it has both.
  std::string_view version;
  std::string_view earlier_version;
  std::span<const Hint> hints;
  /// The features that are kinds of timeline, and those that act alike on timelines of any kind.
  std::span<const std::string_view> timelines;
  std::span<const std::string_view> circumstances;
};

/// Looks at the run as a whole: ranks each finding's suspects, groups the failures into causes, and fills in
/// the table of features.
void explain(RunVerdict& run, std::span<const Glossary> glossaries);

}  // namespace rigproof::diff
