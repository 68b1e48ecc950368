#include "patterns.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

#include "origins.h"
#include "rigproof/support/json_writer.h"
#include "rigproof/support/wording.h"
#include "switch_blame.h"

namespace rigproof::diff {
namespace {

using Numbers = std::vector<double>;

// A guess explains an error if it leaves less than this share of it.
constexpr double residue = 0.05;
constexpr double max_noise_usage = 2;
constexpr int max_lag = 8;
constexpr std::size_t frames_to_convince = 3;

double distance(const Numbers& one, const Numbers& other) {
  constexpr double apart = std::numeric_limits<double>::max();
  if (one.size() != other.size()) return apart;
  double largest = 0;
  for (std::size_t i = 0; i < one.size(); ++i) {
    if (one[i] == other[i] || (std::isnan(one[i]) && std::isnan(other[i]))) continue;
    const double gap = std::abs(one[i] - other[i]);
    largest = std::max(largest, std::isfinite(gap) ? gap : apart);
  }
  return largest;
}

bool explains(const Numbers& guess, const Sample& sample) {
  return guess.size() == sample.actual.size() &&
         distance(guess, sample.actual) < residue * distance(sample.expected, sample.actual);
}

Numbers digest_of(std::string_view text) {
  constexpr std::size_t exact_in_a_double = std::size_t{1} << 52;
  return {static_cast<double>(std::hash<std::string_view>()(text) % exact_in_a_double)};
}

void collect_numbers(const json::Value& value, Numbers& numbers) {
  if (value.is(json::Type::array)) {
    for (const json::Value& item : value.items()) collect_numbers(item, numbers);
  } else if (value.is(json::Type::object)) {
    for (const json::Member& member : value.members()) collect_numbers(member.value, numbers);
  } else {
    numbers.push_back(value.is(json::Type::number) ? value.number()
                                                   : digest_of(json::to_text(value)).front());
  }
}

Numbers numbers_of_slot(const std::string& part, const trace::Slot& slot) {
  const Color& color = part == "color" ? slot.color : slot.color_offset;
  if (part == "color" || part == "color_offset") return {color.r, color.g, color.b, color.a};
  if (part == "texture" || part == "blend") return digest_of(part == "texture" ? slot.texture : slot.blend);
  if (part == "missing" || part == "extra") return {1};
  if (part != "slot_details")
    return part == "uvs" ? slot.uvs : part == "indices" ? slot.indices : slot.vertices;
  Numbers numbers;
  collect_numbers(slot.details, numbers);
  return numbers;
}

/// Whether our runtime, played with a change, gives what the runtime under test gave.
bool replay_explains(const Witness& witness, const Variation& variation, const Difference& origin,
                     const Sample& sample) {
  const auto replayed = witness.replay(origin.frame, variation);
  return replayed && explains(numbers_of(origin, replayed->frame()), sample);
}

// Two nudges of different size both give the actual value only if the value jumps there.
bool is_boundary_flip(const Witness& witness, const Difference& origin, const Sample& sample) {
  const auto both_explain = [&](double nudge) {
    return replay_explains(witness, {.nudge = nudge}, origin, sample) &&
           replay_explains(witness, {.nudge = 2 * nudge}, origin, sample);
  };
  return !replay_explains(witness, {}, origin, sample) && (both_explain(1) || both_explain(-1));
}

/// Whether the actual values are the expected ones of `lag` frames earlier, wherever they are clearly wrong.
bool lags_by(int lag, const std::vector<Sample>& samples) {
  double largest = 0;
  for (const Sample& sample : samples) largest = std::max(largest, distance(sample.expected, sample.actual));
  std::size_t explained = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const std::size_t source = i - static_cast<std::size_t>(lag);
    if (source >= samples.size() || samples[source].frame + lag != samples[i].frame) continue;
    if (distance(samples[source].expected, samples[i].actual) > residue * largest) return false;
    if (explains(samples[source].expected, samples[i])) ++explained;
  }
  return explained >= frames_to_convince;
}

bool stands_still(const std::vector<Sample>& samples, std::size_t origin) {
  const Sample& first = samples[origin];
  double expected_travel = 0;
  double actual_travel = 0;
  for (std::size_t i = origin > 0 ? origin - 1 : 0; i < samples.size(); ++i) {
    expected_travel = std::max(expected_travel, distance(samples[i].expected, first.expected));
    actual_travel = std::max(actual_travel, distance(samples[i].actual, first.actual));
  }
  return samples.size() - origin >= frames_to_convince && expected_travel > 0 && actual_travel == 0;
}

/// How a list of x, y pairs may be mirrored. A matrix is three such pairs.
std::string mirroring(const Sample& sample, bool is_matrix) {
  struct Guess {
    const char* words;
    std::function<double(const Numbers&, std::size_t)> value;
    bool needs_matrix;
  };
  const auto negating = [](unsigned mask, std::size_t period) {
    return [=](const Numbers& from, std::size_t i) {
      return (mask >> (i % period) & 1U) != 0 ? -from[i] : from[i];
    };
  };
  const std::vector<Guess> guesses{
      {"y is negated", negating(0b10, 2), false},
      {"x is negated", negating(0b01, 2), false},
      {"x and y are negated", negating(0b11, 2), false},
      {"x and y are swapped", [](const Numbers& from, std::size_t i) { return from[i ^ 1U]; }, false},
      {"b and c are negated: the angle turns the other way", negating(0b000110, 6), true},
      {"b, c and y are negated: the y axis points the other way", negating(0b100110, 6), true},
      {"b, c and x are negated: the x axis points the other way", negating(0b010110, 6), true},
      {"the y of the position is negated", negating(0b100000, 6), true},
      {"the x of the position is negated", negating(0b010000, 6), true},
      {"a and b are negated: the bone's x axis is mirrored", negating(0b000011, 6), true},
      {"c and d are negated: the bone's y axis is mirrored", negating(0b001100, 6), true},
      {"b and c are swapped",
       [](const Numbers& from, std::size_t i) { return from[i == 1 || i == 2 ? 3 - i : i]; }, true},
  };
  for (const Guess& guess : guesses) {
    if ((guess.needs_matrix && !is_matrix) || sample.expected.size() % 2 != 0) continue;
    Numbers guessed(sample.expected.size());
    for (std::size_t i = 0; i < guessed.size(); ++i) guessed[i] = guess.value(sample.expected, i);
    if (explains(guessed, sample)) return guess.words;
  }
  return {};
}

Numbers relative_to(const Matrix& parent, const Numbers& world) {
  const double det = parent.determinant();
  const Matrix inverse{parent.d / det, -parent.b / det, -parent.c / det, parent.a / det, 0, 0};
  const Matrix local =
      inverse * Matrix{world[0], world[1], world[2], world[3], world[4] - parent.x, world[5] - parent.y};
  return {local.a, local.b, local.c, local.d, local.x, local.y};
}

std::string sign_note(const Difference& origin, const Sample& sample, const std::optional<Matrix>& parent) {
  const std::string channel = channel_of(origin);
  if (channel != "bones" && channel != "slots/vertices") return {};
  if (std::string words = mirroring(sample, channel == "bones"); !words.empty()) return words;
  if (channel != "bones" || !parent || parent->determinant() == 0) return {};
  const std::string words =
      mirroring({0, relative_to(*parent, sample.expected), relative_to(*parent, sample.actual)}, true);
  return words.empty() ? words : "seen from its parent, " + words;
}

}  // namespace

Numbers numbers_of(const Difference& origin, const trace::Frame& frame) {
  const Subject& subject = origin.subject;
  if (origin.group == "bones" || origin.group == "nested_bones") {
    for (const auto& [name, m] : origin.group == "bones" ? frame.bones : frame.nested_bones) {
      if (name == subject.name) return {m.a, m.b, m.c, m.d, m.x, m.y};
    }
  } else if (subject.kind == "order") {
    std::string names;
    for (const trace::Slot& slot : frame.slots) names += slot.name + '\n';
    return digest_of(names);
  } else if (trace::holder_of(origin.group) == "slots") {
    Numbers numbers;
    for (const trace::Slot& slot : frame.slots) {
      if (slot.name != subject.name) continue;
      const Numbers own = numbers_of_slot(subject.part, slot);
      numbers.insert(numbers.end(), own.begin(), own.end());
    }
    return numbers;
  } else if (const json::Value* group = frame.groups.find(origin.group)) {
    Numbers numbers;
    collect_numbers(*group, numbers);
    return numbers;
  }
  return {};
}

std::string describe_lag(int frames) {
  return counted(static_cast<std::size_t>(std::abs(frames)), "frame") + (frames > 0 ? " late" : " early");
}

void classify(Finding& finding, const Evidence& evidence, const Witness* witness) {
  const Difference& origin = finding.origin;
  const auto& samples = evidence.samples;
  const auto at_origin =
      std::find_if(samples.begin(), samples.end(), [&](const Sample& s) { return s.frame == origin.frame; });
  const auto position = static_cast<std::size_t>(at_origin - samples.begin());
  const Sample& sample = samples.at(position);
  const auto conclude = [&](Pattern pattern, std::string note) {
    finding.pattern = pattern;
    finding.note = std::move(note);
  };

  const auto is_explained = [&](const Variation& variation) {
    return replay_explains(*witness, variation, origin, sample);
  };
  if (witness != nullptr && !witness->switches_met().empty() && !is_explained({}) &&
      blame_switches(finding, *witness, is_explained))
    return;
  if (witness != nullptr && is_boundary_flip(*witness, origin, sample)) {
    return conclude(Pattern::boundary,
                    "the frame is on a key or a loop's end, and the value is that of its other side");
  }
  for (int frames = 1; frames <= max_lag; ++frames) {
    for (const int lag : {frames, -frames}) {
      if (!lags_by(lag, samples)) continue;
      finding.lag = lag;
      return conclude(Pattern::lag, "the right values come " + describe_lag(lag));
    }
  }
  if (origin.subject.part == "missing")
    return conclude(Pattern::missing, "the runtime under test does not have it");
  if (origin.subject.part == "extra") return conclude(Pattern::logic, "the reference does not have it");
  if (evidence.peak_usage <= max_noise_usage) {
    return conclude(Pattern::noise,
                    fmt::format("the error never exceeds {:.2f} times the tolerance", evidence.peak_usage));
  }
  if (std::string note = sign_note(origin, sample, evidence.parent); !note.empty()) {
    return conclude(Pattern::sign, std::move(note));
  }
  if (stands_still(samples, position))
    conclude(Pattern::missing, "it does not change, while the reference's does");
}

}  // namespace rigproof::diff
