#pragma once

#include <map>
#include <string>
#include <vector>

#include "explore/case_kit.h"

namespace rigproof::explore {

/// A set of unordered pairs of a kit's features.
class PairSet {
 public:
  explicit PairSet(std::vector<std::string_view> features);

  /// Adds every pair among those of `together` that the kit has.
  void add(const std::vector<std::string>& together);
  /// The pairs that it lacks, leaving out those with a feature of `ignored`.
  [[nodiscard]] std::vector<std::pair<std::string_view, std::string_view>> missing(
      const Words& ignored) const;

 private:
  std::vector<std::string_view> features_;
  std::vector<bool> has_;
};

/// Chooses what the next cases should combine. It learns only which features acted and which the port lacks,
/// never a verdict, so all ports that lack nothing get the same cases.
class Aim {
 public:
  explicit Aim(const std::vector<std::string_view>& features) : features_(features), acted_(features) {}

  /// Pairs that have not acted together come first, the least tried of them before the others.
  std::vector<Words> next_round(Random& random, std::size_t count);

  void note_acted(const std::vector<std::string>& features) { acted_.add(features); }
  void avoid(std::string_view feature) { avoided_.insert(feature); }
  [[nodiscard]] const Words& avoided() const { return avoided_; }

 private:
  std::vector<std::string_view> features_;
  PairSet acted_;
  Words avoided_;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> attempts_;
};

}  // namespace rigproof::explore
