#include <algorithm>

#include "load/bounds.h"
#include "load/json_keys.h"

namespace rigproof::dragonbones::load {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

using Cubic = std::array<Point, 4>;

double blend_at(const Cubic& cubic, double Point::*axis, double t) {
  const double u = 1 - t;
  return u * (u * u) * cubic[0].*axis + 3 * t * (u * u) * cubic[1].*axis + 3 * u * (t * t) * cubic[2].*axis +
         t * (t * t) * cubic[3].*axis;
}

/// The search for a cubic's height at `x`.
struct Search {
  Cubic cubic;
  double x = 0;
  double t = 0.5;
};

/// By halving, and the reference stops at the same coarse step. Side by side and without a branch, the
/// searches take a fraction of the time.
void narrow_down(std::span<Search> searches) {
  constexpr int halvings = 13;
  double step = 0.25;
  for (int halving = 0; halving < halvings; ++halving, step /= 2) {
    const std::array moves{-step, step};
    for (Search& search : searches)
      search.t += moves[search.x - blend_at(search.cubic, &Point::x, search.t) > 0 ? 1 : 0];
  }
}

/// The heights at `count` even steps between 0 and 1, in ten-thousandths. `numbers` has its end points.
std::vector<std::int16_t> sample_segments(const std::vector<double>& numbers, std::size_t count,
                                          bool stretch_outer) {
  const auto at = [&](std::size_t i) { return i < numbers.size() ? numbers[i] : not_a_number; };
  std::vector<std::int16_t> samples;
  samples.reserve(count);
  std::array<Search, 8> room;
  for (std::size_t first = 0; samples.size() < count;) {
    const auto searches = std::span(room).first(std::min(room.size(), count - samples.size()));
    std::size_t number = samples.size();
    for (auto& [cubic, x, t] : searches) {
      x = static_cast<double>(++number) / static_cast<double>(count + 1);
      t = 0.5;
      while (at(first + 6) < x) first += 6;
      for (std::size_t k = 0; k < 4; ++k) cubic[k] = {at(first + k * 2), at(first + k * 2 + 1)};
      if (stretch_outer && (first == 0 || first + 8 >= numbers.size())) {
        cubic[0] = {0, 0};
        cubic[3] = {1, 1};
      }
    }
    narrow_down(searches);
    for (const Search& search : searches)
      samples.push_back(to_int16(round_half_up(blend_at(search.cubic, &Point::y, search.t) * 10000)));
  }
  return samples;
}

}  // namespace

void sample_curve(FileLoad& file, const Fields& source, double frames, model::Key& key) {
  model::Model& model = file.model;
  const auto count = static_cast<std::size_t>(std::min<double>(frames, max_frames)) + 1;
  // Each sample takes long to find, and may be stored three times.
  file.spend(count * 4, source);
  std::vector<double> numbers = source.numbers("curve");
  const bool has_ends = numbers.size() % 3 != 1;
  if (!has_ends) {
    // The reference runs the first and the last of several segments from (0, 0) all the way to (1, 1).
    if (numbers.size() > 4) key.flaws.add(Defect::curve_segments);
    numbers.insert(numbers.begin(), {0, 0});
    numbers.insert(numbers.end(), {1, 1});
  }
  const auto samples =
      sample_segments(numbers, count, !has_ends && model.defects.has(Defect::curve_segments));

  key.easing = model::Easing::curve;
  key.first_sample = static_cast<Index>(model.values.size());
  key.sample_count = static_cast<Index>(count + 2);
  model.values.push_back(0);
  model.values.insert(model.values.end(), samples.begin(), samples.end());
  model.values.push_back(10000);

  std::vector<std::int16_t>& words = file.packing.key_words;
  words.push_back(static_cast<std::int16_t>(model::Easing::curve));
  words.push_back(to_int16(static_cast<double>(count) * (has_ends ? -1 : 1)));
  if (has_ends) {
    const std::size_t known = std::min(count, words.size());
    std::vector<float> before(count - known, static_cast<float>(not_a_number));
    before.insert(before.end(), words.end() - static_cast<std::ptrdiff_t>(known), words.end());
    before.push_back(samples.front());
    misread_curve(model, before, key);
  }
  words.insert(words.end(), samples.begin(), samples.end());
}

void misread_curve(model::Model& model, std::span<const float> words, model::Key& key) {
  key.flaws.add(Defect::curve_ends);
  if (!model.defects.has(Defect::curve_ends)) return;
  key.easing = model::Easing::misread_curve;
  key.first_sample = static_cast<Index>(model.values.size());
  key.sample_count = static_cast<Index>(words.size());
  model.values.insert(model.values.end(), words.begin(), words.end());
}

}  // namespace rigproof::dragonbones::load
