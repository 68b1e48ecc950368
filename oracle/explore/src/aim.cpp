#include "aim.h"

#include <algorithm>

namespace rigproof::explore {

PairSet::PairSet(std::vector<std::string_view> features)
    : features_(std::move(features)), has_(features_.size() * features_.size()) {}

void PairSet::add(const std::vector<std::string>& together) {
  std::vector<std::size_t> places;
  for (const std::string& feature : together) {
    const auto found = std::find(features_.begin(), features_.end(), feature);
    if (found != features_.end()) places.push_back(found - features_.begin());
  }
  for (const std::size_t one : places) {
    for (const std::size_t other : places) has_[one * features_.size() + other] = true;
  }
}

std::vector<std::pair<std::string_view, std::string_view>> PairSet::missing(const Words& ignored) const {
  std::vector<std::pair<std::string_view, std::string_view>> pairs;
  for (std::size_t one = 0; one < features_.size(); ++one) {
    for (std::size_t other = one + 1; other < features_.size(); ++other) {
      if (has_[one * features_.size() + other]) continue;
      if (!ignored.contains(features_[one]) && !ignored.contains(features_[other]))
        pairs.emplace_back(features_[one], features_[other]);
    }
  }
  return pairs;
}

std::vector<Words> Aim::next_round(Random& random, std::size_t count) {
  // Some pairs exclude each other.
  constexpr std::size_t max_attempts = 40;
  constexpr std::size_t pairs_per_case = 3;
  auto open = acted_.missing(avoided_);
  std::erase_if(open, [&](const auto& pair) { return attempts_[pair] >= max_attempts; });
  random.shuffle(open);
  std::stable_sort(open.begin(), open.end(),
                   [&](const auto& one, const auto& other) { return attempts_[one] < attempts_[other]; });

  std::vector<Words> round(count);
  for (std::size_t i = 0; i < std::min(open.size(), count * pairs_per_case); ++i) {
    round[i % count].insert({open[i].first, open[i].second});
    ++attempts_[open[i]];
  }
  // Swarm testing: lean cases let a feature act undisturbed, and rich ones combine more than two.
  for (Words& features : round) {
    const double density = random.pick({0.05, 0.1, 0.2, 0.35});
    for (const std::string_view feature : features_) {
      if (random.chance(density) && !avoided_.contains(feature)) features.insert(feature);
    }
  }
  return round;
}

}  // namespace rigproof::explore
