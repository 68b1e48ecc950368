#include "steering.h"

namespace rigproof::explore {

void Steering::investigate(const Words& suspects, const Experiment& experiment) {
  // A port may lack only a part of a feature, which one case can miss.
  constexpr std::size_t cases_per_feature = 3;
  constexpr std::size_t max_investigations = 10;
  constexpr std::size_t plain_cases = 12;
  std::vector<Words> recipes;
  for (const std::string_view feature : suspects) {
    if (!lacking_.contains(feature) && investigations_[feature]++ < max_investigations)
      recipes.insert(recipes.end(), cases_per_feature, Words{feature});
  }
  if (recipes.empty()) return;
  if (!background_) {
    background_.emplace();
    for (const auto& answer : experiment(std::vector<Words>(plain_cases))) {
      if (answer) background_->insert(*answer);
    }
  }
  const auto answers = experiment(recipes);
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    if (answers[i] && !background_->contains(*answers[i])) lacking_.emplace(*recipes[i].begin(), *answers[i]);
  }
}

}  // namespace rigproof::explore
