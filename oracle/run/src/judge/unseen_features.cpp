#include "judge/unseen_features.h"

#include <bit>

#include "trace/groups.h"

namespace rigproof::run {
namespace {

/// Inspecting a bone may take time in proportion to the whole rig.
constexpr std::size_t max_bones_inspected = 128;

void drop_what_acts(const NativeRun& run, const char* kind, std::span<const trace::Bone> bones,
                    std::vector<std::string>& unseen) {
  const std::size_t stride = bones.size() / max_bones_inspected + 1;
  for (std::size_t i = 0; i < bones.size() && !unseen.empty(); i += stride) {
    for (const char* part : {"linear", "position"}) {
      for (const auto& influence : run.inspect({kind, bones[i].name, part}).influences)
        std::erase(unseen, influence.feature);
    }
  }
}

}  // namespace

std::vector<std::string> unseen_features(const JobSources& sources, const diff::Switches& flipped,
                                         const diff::ScenarioVerdict& verdict) {
  const trace::Groups compared(verdict.compared);
  if (!compared.bones || compared.slots) return {};
  std::vector<std::string> unseen;
  for (const diff::Feature& feature : sources.plan.format->info().features) {
    if (feature.group == "bones" && trace::contains(verdict.features, feature.name))
      unseen.emplace_back(feature.name);
  }
  if (unseen.empty()) return unseen;
  const auto played = sources.native(flipped, flipped);
  NativeRun& run = *played;
  // It looks where a feature first acts, and ever more rarely after that. What it misses is no pass.
  std::size_t known = 0;
  for (std::size_t since = 1; !unseen.empty() && run.follow(); ++since) {
    if (std::exchange(known, run.coverage().features.size()) < run.coverage().features.size()) since = 1;
    if (!std::has_single_bit(since)) continue;
    drop_what_acts(run, "bone", run.frame().bones, unseen);
    if (compared.nested_bones) drop_what_acts(run, "nested_bones", run.frame().nested_bones, unseen);
  }
  return unseen;
}

}  // namespace rigproof::run
