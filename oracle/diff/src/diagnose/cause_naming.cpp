#include "diagnose/cause_naming.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "diagnose/origins.h"
#include "diagnose/patterns.h"
#include "rigproof/support/wording.h"

namespace rigproof::diff {
namespace {

/// The group, and in `slots` the part of it: `nested_bones`, `slots/color`.
std::string aspect_of(const Difference& origin) {
  const std::string channel = channel_of(origin);
  return origin.group == "nested_bones" ? "nested_" + channel : channel;
}

std::string what_is_wrong(const Finding& finding) {
  static const std::map<EventFault, std::string> of_events{
      {EventFault::missing, "Events are lost"},
      {EventFault::extra, "Events are added"},
      {EventFault::moved, "Events come in the wrong frame"},
      {EventFault::reordered, "Events come in the wrong order"}};
  static const std::map<std::string, std::string> of_aspects{
      {"bones", "Bones are wrong"},
      {"bones/presence", "Bones are missing or extra"},
      {"nested_bones", "Nested bones are wrong"},
      {"nested_bones/presence", "Nested bones are missing or extra"},
      {"slots/vertices", "Vertices are wrong"},
      {"slots/color", "Colours are wrong"},
      {"slots/order", "The draw order is wrong"},
      {"slots/presence", "Slots are missing or extra"},
      {"pixels", "Pictures are wrong"}};
  if (const auto words = of_events.find(finding.event_fault); words != of_events.end()) return words->second;
  const auto words = of_aspects.find(aspect_of(finding.origin));
  return words != of_aspects.end() ? words->second
                                   : fmt::format("The group {} is wrong", finding.origin.group);
}

double largest_error_of(const Finding& finding, const ScenarioVerdict& scenario) {
  double largest = finding.origin.error;
  for (const Symptom& symptom : scenario.symptoms) {
    if (symptom.kind.starts_with(aspect_of(finding.origin))) largest = std::max(largest, symptom.error);
  }
  return largest;
}

/// A feature's own hint says how the things of its group are computed. What moves bones moves all numbers.
bool is_subject_of(const Feature& feature, const Difference& origin) {
  if (feature.group == "events" || origin.group == "events") return feature.group == origin.group;
  return !origin.subject.is_one_sided() && (feature.group == origin.group || feature.group == "bones");
}

/// What an experiment showed, and then the hints that fit the difference.
std::string hint_for(const Manifestation& seen, const Glossary* glossary) {
  if (seen.finding.suspects.empty() || glossary == nullptr) return {};
  const Suspect& suspect = seen.finding.suspects.front();
  const auto feature = std::ranges::find(glossary->features, suspect.feature, &Feature::name);
  std::vector<std::string> sentences{suspect.experiment, {}};
  bool own_fits = feature != glossary->features.end() && is_subject_of(*feature, seen.finding.origin);
  for (const Hint& hint : glossary->hints) {
    if (hint.feature != suspect.feature || !hint.fits(seen)) continue;
    own_fits = own_fits || hint.text.empty();
    sentences.emplace_back(hint.text);
  }
  if (own_fits && feature != glossary->features.end()) sentences[1] = feature->hint;
  std::erase(sentences, "");
  return join(sentences, " ");
}

void name_switch(const Finding& finding, const Glossary* glossary, Cause& cause) {
  const auto defects = glossary != nullptr ? glossary->defects : std::span<const Defect>();
  if (const auto own = std::ranges::find(defects, cause.suspect, &Defect::name); own != defects.end())
    cause.hint = own->summary;
  if (finding.pattern == Pattern::choice) {
    cause.title = "A choice, not a bug";
    cause.hint += " To go the other way, pass --waive " + cause.suspect + ".";
  } else if (finding.has_defect) {
    cause.title = "It has a defect of the reference";
  } else {
    cause.title = "A defect of the reference";
    cause.hint += " --judge either accepts a port that lacks it throughout.";
  }
}

/// Lower-case words with hyphens between them.
std::string slug_of(std::string_view text) {
  std::string slug;
  for (const unsigned char c : text) {
    const bool is_gap = c < 0x80 && std::isalnum(c) == 0;
    if (!is_gap || (!slug.empty() && slug.back() != '-'))
      slug += is_gap ? '-' : static_cast<char>(std::tolower(c));
  }
  return slug.ends_with('-') ? slug.substr(0, slug.size() - 1) : slug;
}

}  // namespace

Cause cause_of(const Finding& finding, const ScenarioVerdict& scenario, const std::string& format,
               const Glossary* glossary) {
  const std::string& group = finding.origin.group;
  Cause cause{.group = group, .kind = std::string(name_of(finding.pattern))};
  cause.id = group + "/" + cause.kind;
  if (finding.pattern == Pattern::noise) {
    cause.title = "Noise just over the limit";
    cause.hint = "Compare the order of operations and the precision of intermediate values.";
  } else if (finding.pattern == Pattern::boundary) {
    cause.title = "Frames on a key or a loop's end fall on its other side";
    cause.hint = "Compare < with <= there, and the precision in which time is kept.";
  } else if (finding.pattern == Pattern::clock) {
    cause.title = "The clock drifts";
    cause.hint =
        "These steps do not add up exactly in a float32 clock. Keep the time "
        "in a double, or give the scenario steps that are multiples of 1/1024 s.";
  } else if (finding.pattern == Pattern::lag && !finding.is_ranked) {
    const bool of_events = group == "events";
    cause.id = group + "/" + slug_of(describe_lag(finding.lag));
    cause.title =
        fmt::format("{} {}", of_events ? "Events come" : "The pose comes", describe_lag(finding.lag));
    cause.hint = of_events && finding.lag > 0
                     ? "Events are delivered at the end of the advance that raises them."
                     : "Compare the order of advancing the clock, posing and reading the result.";
  } else if (finding.pattern == Pattern::version && glossary != nullptr) {
    cause.id = format + "/" + cause.id;
    cause.title = fmt::format("Behaviour that changed in {}", glossary->version);
    cause.hint = fmt::format(
        "The port gives the values of {0} here. If it follows {0}, pass --reference {1}={0}. "
        "docs/references.md lists the changes.",
        glossary->earlier_version, format);
  } else {
    if (!finding.suspects.empty()) cause.suspect = finding.suspects.front().feature;
    const bool is_picture = group == "pixels";
    if (finding.pattern == Pattern::defect || finding.pattern == Pattern::choice) {
      name_switch(finding, glossary, cause);
    } else {
      cause.id = aspect_of(finding.origin);
      cause.title = what_is_wrong(finding);
      cause.hint =
          is_picture ? finding.note : hint_for({finding, largest_error_of(finding, scenario)}, glossary);
    }
    if (cause.suspect.empty()) return cause;
    cause.title += ": " + cause.suspect;
    // One renderer draws every format.
    cause.id = (is_picture ? "" : format + "/") + cause.id + "/" + cause.suspect;
  }
  return cause;
}

Cause cause_of(const ScenarioVerdict& scenario) {
  static const std::map<Trouble, std::string> titles{
      {Trouble::crash, "The port crashed or exited"},
      {Trouble::timeout, "The runtime under test ran out of time"},
      {Trouble::protocol, "The trace breaks the protocol"},
      {Trouble::refused, "The runtime under test refused a valid asset or step"},
      {Trouble::catalog, "The two sides see different rigs or animations"}};
  const std::string kind(name_of(scenario.trouble));
  if (const auto title = titles.find(scenario.trouble); title != titles.end())
    return {.id = kind, .title = title->second, .kind = kind};
  std::string words = scenario.message;
  if (!words.empty())
    words.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(words.front())));
  const std::size_t own_words = words.find(kind + ": ");
  const std::string reason = own_words != std::string::npos ? words.substr(own_words + kind.size()) : words;
  return {.id = kind + "/" + slug_of(reason), .title = words, .kind = kind};
}

}  // namespace rigproof::diff
