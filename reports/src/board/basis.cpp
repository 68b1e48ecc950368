#include "board/basis.h"

#include <fmt/core.h>

#include <algorithm>

#include "rigproof/support/wording.h"

namespace rigproof::reports {
namespace {

/// The length of the folders with which the names of all assets of a format begin.
std::size_t shared_folders(const diff::RunVerdict& run, const diff::AssetVerdict& asset) {
  std::string_view shared = asset.asset;
  for (const diff::AssetVerdict* other : assets_of(run, asset.format))
    shared = {shared.begin(), std::ranges::mismatch(shared, other->asset).in1};
  return shared.rfind('/') + 1;
}

}  // namespace

AssetNumbers::AssetNumbers(std::span<const BoardReport> reports) {
  std::map<std::string_view, std::size_t> by_path;
  std::map<std::string, std::size_t> by_name;
  for (const BoardReport& report : reports) {
    std::map<std::string_view, std::size_t> prefixes;
    for (const diff::AssetVerdict& asset : report.run.assets) {
      if (!prefixes.contains(asset.format)) prefixes[asset.format] = shared_folders(report.run, asset);
      const std::string name = asset.format + "/" + asset.asset.substr(prefixes[asset.format]);
      const auto same_path = by_path.find(asset.path);
      const bool is_known = same_path != by_path.end();
      const std::size_t named =
          by_name.try_emplace(name, is_known ? same_path->second : numbers_.size()).first->second;
      const std::size_t number = is_known ? same_path->second : named;
      if (!asset.path.empty()) by_path.try_emplace(asset.path, number);
      numbers_[&asset] = number;
    }
  }
}

std::string_view reference_of(const diff::ScenarioVerdict& scenario) {
  constexpr std::string_view recording = "a recording of ";
  const std::string_view name = scenario.reference;
  return name.substr(name.starts_with(recording) ? recording.size() : 0);
}

bool may_be_equal(const diff::AssetVerdict& one, const diff::AssetVerdict& other) {
  return one.digest.empty() || other.digest.empty() || one.digest == other.digest;
}

Basis::Basis(const diff::RunVerdict& run, const FormatFilter& format, const AssetNumbers& numbers)
    : tolerance_(run.tolerance), judge_("--judge " + (run.judge.empty() ? "reference" : run.judge)) {
  if (run.position_tolerance > 0) tolerance_ += fmt::format(" with positions ±{}", run.position_tolerance);
  if (!run.waived.empty()) judge_ += " --waive " + join(run.waived, ",");
  for (const diff::AssetVerdict* asset : assets_of(run, format)) {
    // A port that fails after its last scenario was not given other assets.
    if (asset->index == diff::AssetVerdict::port_index) continue;
    assets_[numbers.of(*asset)] = asset;
    for (const diff::ScenarioVerdict& scenario : asset->scenarios) {
      references_[{numbers.of(*asset), scenario.name}] = reference_of(scenario);
      if (!scenario.reference.empty()) reference_names_.insert(reference_of(scenario));
    }
  }
}

std::string Basis::other_assets(const Basis& standard) const {
  std::size_t shared = 0;
  for (const auto& [key, reference] : references_) shared += standard.references_.count(key);
  std::size_t changed = 0;
  for (const auto& [number, asset] : assets_) {
    const auto other = standard.assets_.find(number);
    changed += other != standard.assets_.end() && !may_be_equal(*asset, *other->second) ? 1 : 0;
  }
  std::vector<std::string> parts;
  if (const std::size_t all = standard.scenario_count(); shared < all)
    parts.push_back(fmt::format("lacks {} of the {}", with_commas(all - shared), counted(all, "scenario")));
  if (shared < scenario_count())
    parts.push_back("has " + counted(scenario_count() - shared, "further scenario"));
  if (changed > 0) parts.push_back("has other contents in " + counted(changed, "asset"));
  return parts.empty() ? "" : "other assets: it " + join(parts, ", and ");
}

std::string Basis::other_references(const Basis& standard) const {
  std::set<std::string> names;
  for (const auto& [key, own] : references_) {
    if (own.empty() || standard.reference_names_.empty()) continue;
    const auto twin = standard.references_.find(key);
    const bool has_twin = twin != standard.references_.end() && !twin->second.empty();
    if (has_twin ? twin->second != own : !standard.reference_names_.contains(own)) names.emplace(own);
  }
  return names.empty() ? "" : "other reference: " + join(std::vector(names.begin(), names.end()), "; ");
}

std::vector<std::string> Basis::differences_from(const Basis& standard) const {
  const auto setting = [](std::string_view what, const std::string& own, const std::string& other) {
    return own == other ? "" : fmt::format("other {}: {}, not {}", what, own, other);
  };
  std::vector<std::string> phrases{other_assets(standard),
                                   setting("tolerance", tolerance_, standard.tolerance_),
                                   other_references(standard), setting("judge", judge_, standard.judge_)};
  std::erase(phrases, "");
  return phrases;
}

}  // namespace rigproof::reports
