#include <algorithm>
#include <set>

#include "inspect/activity.h"

namespace rigproof::spriter::inspection {
namespace {

std::vector<double> key_times(const Animation& animation) {
  std::set<double> times;
  const auto add_times = [&](const auto& keys) {
    for (const auto& key : keys) {
      if (key.time <= animation.length) times.insert(key.time / 1000);
    }
  };
  add_times(animation.mainline);
  for (const Timeline& timeline : animation.timelines) add_times(timeline.keys);
  for (const Line& line : animation.lines) add_times(line.keys);
  for (const Line& line : animation.object_lines) add_times(line.keys);
  return {times.begin(), times.end()};
}

/// `known` keeps each entity's count, or 0 before it is counted. The loader has ruled out cycles.
std::size_t values_per_frame(const Project& project, std::size_t entity, std::vector<std::size_t>& known) {
  if (known[entity] > 0) return known[entity];
  std::size_t most = 1;
  for (const Animation& animation : project.entities[entity].animations) {
    for (const MainlineKey& key : animation.mainline) {
      std::size_t values = 6 * key.bones.size();
      for (const Ref& ref : key.objects) {
        const Index guest = animation.timelines[ref.timeline].keys[ref.key].entity;
        values += guest == none ? 12 : values_per_frame(project, guest, known);
      }
      most = std::max(most, values);
    }
  }
  return known[entity] = most;
}

}  // namespace

std::vector<inspect::RigOutline> outlines(const Asset& asset) {
  const Project& project = Access::project(asset);
  std::vector<inspect::RigOutline> all;
  std::vector<std::size_t> counts(project.entities.size());
  for (const Entity& entity : project.entities) {
    all.push_back({values_per_frame(project, all.size(), counts)});
    for (const Animation& animation : entity.animations) all.back().key_times.push_back(key_times(animation));
  }
  return all;
}

std::vector<std::string_view> optional_groups(const Asset& asset) {
  std::vector<std::string_view> groups;
  const auto add = [&](std::string_view word, bool needed) {
    if (needed && std::ranges::count(groups, word) == 0) groups.emplace_back(word);
  };
  for (const Entity& entity : Access::project(asset).entities) {
    for (const auto& variable : entity.variables) add("object_metadata", !variable.object.empty());
    for (const Animation& animation : entity.animations) {
      for (const auto& timeline : animation.timelines) add("nested_bones", timeline.kind == Kind::entity);
      add("object_metadata", !animation.object_lines.empty());
    }
  }
  return groups;
}

}  // namespace rigproof::spriter::inspection
