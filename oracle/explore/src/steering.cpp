#include "steering.h"

namespace rigproof::explore {
namespace {

/// The chance of at least `hits` in `tries`, at this rate.
double chance_of_at_least(std::size_t hits, std::size_t tries, double rate) {
  std::vector<double> chances(tries + 1);
  chances[0] = 1;
  for (std::size_t done = 1; done <= tries; ++done) {
    for (std::size_t k = done; k > 0; --k) chances[k] = chances[k] * (1 - rate) + chances[k - 1] * rate;
    chances[0] *= 1 - rate;
  }
  double sum = 0;
  for (std::size_t k = hits; k <= tries; ++k) sum += chances[k];
  return sum;
}

}  // namespace

void Steering::Record::add(const std::optional<std::string>& answer) {
  ++cases;
  if (answer) ++declined[*answer];
}

void Steering::investigate(const Words& suspects, const Experiment& experiment) {
  // A port may lack only a part of a feature, which few cases can miss.
  constexpr std::size_t cases_at_a_time = 6;
  constexpr std::size_t max_cases = 24;
  constexpr std::size_t plain_cases = 64;
  // Avoiding a feature that the port has would leave it untested.
  constexpr double max_chance = 1e-4;
  std::vector<Words> recipes;
  for (const std::string_view feature : suspects) {
    if (!lacking_.contains(feature) && records_[feature].cases < max_cases)
      recipes.insert(recipes.end(), cases_at_a_time, Words{feature});
  }
  if (recipes.empty()) return;
  if (plain_.cases == 0) {
    for (const auto& answer : experiment(std::vector<Words>(plain_cases))) plain_.add(answer);
  }
  const auto answers = experiment(recipes);
  for (std::size_t i = 0; i < recipes.size(); ++i) records_[*recipes[i].begin()].add(answers[i]);
  for (const auto& [feature, record] : records_) {
    for (const auto& [answer, count] : record.declined) {
      const double plain_rate = double(plain_.declined[answer] + 1) / double(plain_.cases + 1);
      if (chance_of_at_least(count, record.cases, plain_rate) < max_chance) lacking_.emplace(feature, answer);
    }
  }
}

}  // namespace rigproof::explore
