#include "judge/experiments.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "rigproof/error.h"
#include "run/diagnostics.h"

namespace rigproof::run {
namespace {

/// Each experiment reads and keeps a copy, which for a larger file would cost more than the check.
constexpr std::uintmax_t max_altered_bytes = std::uintmax_t{8} << 20;

std::span<const AssetEdit> edits_of(const Format& format) {
  return format.diagnostics() != nullptr ? format.diagnostics()->edits : std::span<const AssetEdit>();
}

/// Without its only atlas a rig shows nothing, which says nothing about that atlas.
std::span<const std::filesystem::path> several_atlases(const scenarios::Scenario& scenario) {
  if (!scenario.atlases || scenario.atlases->size() < 2) return {};
  return *scenario.atlases;
}

std::string feature_like(std::string word) {
  std::ranges::replace(word, '_', '-');
  return word;
}

std::vector<std::string> words_of_steps(const Format& format, const scenarios::Scenario& scenario) {
  std::set<std::string> words;
  for (const scenarios::Step& step : scenario.steps) {
    for (const json::Member& member : json::members_of(step.fields)) words.insert(member.first);
  }
  std::erase_if(words, [&](const std::string& word) {
    return std::ranges::count(format.info().features, feature_like(word), &diff::Feature::name) == 0;
  });
  return {words.begin(), words.end()};
}

}  // namespace

std::vector<diff::Experiment> experiments_on(const Format& format, const scenarios::Scenario& scenario) {
  std::vector<diff::Experiment> all;
  for (const AssetEdit& edit : edits_of(format))
    all.push_back({std::string(edit.feature), fmt::format("Your value is what results {}.", edit.words)});
  for (const std::filesystem::path& atlas : several_atlases(scenario))
    all.push_back({"atlas", fmt::format("Every region of {} is missing.", atlas.filename().string()), true});
  for (const std::string& word : words_of_steps(format, scenario)) {
    all.push_back(
        {feature_like(word), fmt::format("Your value is what results without the scenario's `{}`.", word)});
  }
  return all;
}

std::optional<Altered> Laboratory::prepare(const Format& format,
                                           const std::shared_ptr<const NativeAsset>& asset,
                                           const scenarios::Scenario& scenario, std::size_t index) {
  const std::size_t on_files = edits_of(format).size() + several_atlases(scenario).size();
  if (index >= on_files) return Altered{asset, words_of_steps(format, scenario).at(index - on_files)};
  if (original_.lock() != asset) altered_.clear();
  original_ = asset;
  const auto [place, is_new] = altered_.try_emplace(index);
  try {
    if (is_new)
      place->second = alter(format, {scenario.asset, scenario.atlases.value_or(AssetFiles().atlases)}, index);
  } catch (const Error&) {
    return std::nullopt;  // An edit may leave the asset invalid. The verdict stands without the experiment.
  }
  return place->second ? std::optional(Altered{place->second}) : std::nullopt;
}

std::shared_ptr<const NativeAsset> Laboratory::alter(const Format& format, AssetFiles files,
                                                     std::size_t index) {
  std::error_code ignored;
  if (std::filesystem::file_size(files.asset, ignored) > max_altered_bytes) return nullptr;
  const std::span<const AssetEdit> edits = edits_of(format);
  if (index >= edits.size()) {
    files.atlases.erase(files.atlases.begin() + static_cast<std::ptrdiff_t>(index - edits.size()));
    return format.load(files);
  }
  if (!folder_) folder_ = std::make_unique<ScratchFolder>();
  const auto edited =
      format.diagnostics()->write_edited(files, edits[index], *folder_, std::to_string(index));
  return edited ? format.load(*edited) : nullptr;
}

}  // namespace rigproof::run
