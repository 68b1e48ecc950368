#include "diagnose/geometry_guesses.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "diagnose/experiments.h"
#include "diagnose/origins.h"

namespace rigproof::diff {
namespace {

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
      {"a and b are negated: its x axis is mirrored", negating(0b000011, 6), true},
      {"c and d are negated: its y axis is mirrored", negating(0b001100, 6), true},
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

Matrix inverse_of(const Matrix& m) {
  const double det = m.determinant();
  return Matrix{m.d / det, -m.b / det, -m.c / det, m.a / det, 0, 0} * Matrix{.x = -m.x, .y = -m.y};
}

Matrix matrix_of(const Numbers& n) {
  return {n.at(0), n.at(1), n.at(2), n.at(3), n.at(4), n.at(5)};
}

/// Where a parent's scale stays on the child's own axes, only this much of it turns the child.
Matrix with_unit_axes(const Matrix& m) {
  return m * Matrix{.a = 1 / std::hypot(m.a, m.b), .d = 1 / std::hypot(m.c, m.d)};
}

/// The matrix whose axes lead from the first vertex to two others.
Matrix spanned_by(const Numbers& points, std::size_t one, std::size_t other) {
  const double x = points[0];
  const double y = points[1];
  return {
      points[2 * one] - x, points[2 * one + 1] - y, points[2 * other] - x, points[2 * other + 1] - y, x, y};
}

Numbers moved_by(const Matrix& matrix, const Numbers& points) {
  Numbers moved;
  for (std::size_t i = 0; i + 1 < points.size(); i += 2) {
    const Point point = matrix.apply({points[i], points[i + 1]});
    moved.insert(moved.end(), {point.x, point.y});
  }
  return moved;
}

/// The matrix that places a thing, on both sides.
struct Axes {
  Matrix expected;
  Matrix actual;
};

/// Those of a parallelogram are its edges, and those of a mesh its bone's. There are none if the port's
/// vertices are bent, and not just placed otherwise.
std::optional<Axes> axes_of_slot(const Sample& sample, const std::optional<Matrix>& bone) {
  const std::size_t count = sample.expected.size() / 2;
  if (count < 3 || sample.actual.size() != sample.expected.size()) return std::nullopt;
  const auto area = [&](std::size_t i) { return std::abs(spanned_by(sample.expected, 1, i).determinant()); };
  std::size_t far = 2;
  for (std::size_t i = 3; i < count; ++i) far = area(i) > area(far) ? i : far;
  const Matrix change = spanned_by(sample.actual, 1, far) * inverse_of(spanned_by(sample.expected, 1, far));
  if (!explains(moved_by(change, sample.expected), sample)) return std::nullopt;
  for (const std::size_t side : {3, 2}) {
    if (count != 4) break;
    const Matrix edges = spanned_by(sample.expected, 1, side);
    const Point corner = edges.apply({1, 1});
    const std::size_t opposite = 2 * (5 - side);
    const double gap =
        std::hypot(corner.x - sample.expected[opposite], corner.y - sample.expected[opposite + 1]);
    if (gap < 1e-4 * std::hypot(edges.a, edges.b)) return Axes{edges, change * edges};
  }
  return bone ? std::optional(Axes{*bone, change * *bone}) : std::nullopt;
}

/// With `is_placed` false, the position does not count.
std::string mirroring_within(const Matrix& frame, const Axes& axes, bool is_placed) {
  const auto seen = [&](const Matrix& world) -> Numbers {
    const Matrix m = inverse_of(frame) * world;
    return {m.a, m.b, m.c, m.d, is_placed ? m.x : 0, is_placed ? m.y : 0};
  };
  const Sample within{0, seen(axes.expected), seen(axes.actual)};
  const bool differs = distance(within.expected, within.actual) > 1e-6;
  return differs && frame.determinant() != 0 ? mirroring(within, true) : "";
}

}  // namespace

std::string sign_note(const Difference& origin, const Sample& sample, const std::optional<Matrix>& parent) {
  const std::string channel = channel_of(origin);
  const bool is_bone = channel == "bones";
  if (!is_bone && channel != "slots/vertices") return {};
  if (std::string words = mirroring(sample, is_bone); !words.empty() || !parent) return words;
  const auto axes =
      is_bone ? Axes{matrix_of(sample.expected), matrix_of(sample.actual)} : axes_of_slot(sample, parent);
  if (!axes) return {};
  for (const Matrix& frame : {*parent, with_unit_axes(*parent)}) {
    const std::string words = mirroring_within(frame, *axes, is_bone);
    if (!words.empty()) return (is_bone ? "seen from its parent, " : "seen from its bone, ") + words;
  }
  return {};
}

void blame_lost_shape(Finding& finding, const Sample& sample, const std::optional<Matrix>& parent) {
  const auto is_shown = [](const Suspect& suspect) { return !suspect.experiment.empty(); };
  if (channel_of(finding.origin) != "slots/vertices" || std::ranges::any_of(finding.suspects, is_shown))
    return;
  const auto axes = axes_of_slot(sample, parent);
  if (!axes) return;
  const auto lean = [](const Matrix& axes_of_side) {
    const Matrix unit = with_unit_axes(axes_of_side);
    return std::abs(unit.a * unit.c + unit.b * unit.d);
  };
  if (lean(axes->expected) > 1e-6 && lean(axes->actual) < residue * lean(axes->expected)) {
    return note_outcome(finding, {"skew",
                                  "Your value is what results without the skew: the slot's axes are at "
                                  "right angles, and should not be."});
  }
  if (!parent || parent->determinant() >= 0) return;
  for (const Matrix& mirror : {Matrix{.a = -1}, Matrix{.d = -1}}) {
    if (explains(moved_by(*parent * mirror * inverse_of(*parent), sample.expected), sample))
      note_outcome(finding,
                   {"mirroring", "Your value is what results if the slot is not mirrored with its bone."});
  }
}

}  // namespace rigproof::diff
