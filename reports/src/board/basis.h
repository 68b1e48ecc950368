#pragma once

#include <map>
#include <set>

#include "board/ports.h"

namespace rigproof::reports {

/// Gives an asset the same number in every report, also if that was made in another folder.
class AssetNumbers {
 public:
  explicit AssetNumbers(std::span<const BoardReport> reports);

  [[nodiscard]] std::size_t of(const diff::AssetVerdict& asset) const { return numbers_.at(&asset); }

 private:
  std::map<const diff::AssetVerdict*, std::size_t> numbers_;
};

using ScenarioKey = std::pair<std::size_t, std::string_view>;

/// A recording stands for the reference that it was made from.
std::string_view reference_of(const diff::ScenarioVerdict& scenario);
/// Assets of the first release's reports have no digest, and are taken on trust.
bool may_be_equal(const diff::AssetVerdict& one, const diff::AssetVerdict& other);

/// What a run was made on. Scores can be compared only where this is the same.
class Basis {
 public:
  Basis(const diff::RunVerdict& run, const FormatFilter& format, const AssetNumbers& numbers);

  /// A phrase for each way in which it is not `standard`.
  [[nodiscard]] std::vector<std::string> differences_from(const Basis& standard) const;
  [[nodiscard]] std::size_t scenario_count() const { return references_.size(); }

 private:
  [[nodiscard]] std::string other_assets(const Basis& standard) const;
  [[nodiscard]] std::string other_references(const Basis& standard) const;

  std::string tolerance_;
  std::string judge_;
  std::map<std::size_t, const diff::AssetVerdict*> assets_;
  std::map<ScenarioKey, std::string_view> references_;
  std::set<std::string_view> reference_names_;
};

}  // namespace rigproof::reports
