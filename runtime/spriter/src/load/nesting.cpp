#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "load/reader.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::spriter {
namespace {

struct Extent {
  /// 0 until it is measured.
  std::size_t depth = 0;
  std::size_t objects = 0;
  /// Of objects and of lines, each of which gets its host's name in front.
  std::size_t names = 0;
  std::size_t name_bytes = 0;
  std::size_t line_keys = 0;
};

Extent own_extent(const Entity& entity) {
  Extent extent{1, entity.objects.size(), entity.objects.size()};
  for (const std::string& name : entity.objects) extent.name_bytes += name.size();
  for (const Animation& animation : entity.animations) {
    std::size_t keys = 0;
    for (const Line& line : animation.lines) {
      ++extent.names;
      extent.name_bytes += line.name.size();
      for (const LineKey& key : line.keys) keys += 1 + key.tags.size();
    }
    extent.line_keys = std::max(extent.line_keys, keys);
  }
  return extent;
}

/// Each object that hosts a sub-entity at some time, with that entity.
std::set<std::pair<Index, Index>> hosted_by(const Entity& entity) {
  std::set<std::pair<Index, Index>> hosted;
  for (const Animation& animation : entity.animations) {
    for (const Timeline& timeline : animation.timelines) {
      if (timeline.kind != Kind::entity) continue;
      for (const Key& key : timeline.keys) hosted.emplace(timeline.object, key.entity);
    }
  }
  return hosted;
}

struct NestingCheck {
  const Project& project;
  std::span<const Element> elements;
  std::vector<Extent> extents;
  std::vector<Index> path;

  [[noreturn]] void fail(Index entity, const std::string& cause) const {
    elements[entity].fail(fmt::format("the entity {} {}", excerpt(project.entities[entity].name, 60), cause));
  }

  Extent measure(Index entity) {
    if (std::find(path.begin(), path.end(), entity) != path.end()) fail(entity, "contains itself");
    if (path.size() + std::max<std::size_t>(extents[entity].depth, 1) > max_nesting_depth) {
      fail(path.front(), fmt::format("nests entities more than {} deep", max_nesting_depth));
    }
    if (extents[entity].depth > 0) return extents[entity];
    path.push_back(entity);
    const std::vector<std::string>& names = project.entities[entity].objects;
    Extent extent = own_extent(project.entities[entity]);
    for (const auto& [object, guest] : hosted_by(project.entities[entity])) {
      const Extent inner = measure(guest);
      extent = {std::max(extent.depth, inner.depth + 1), extent.objects + inner.objects,
                extent.names + inner.names,
                extent.name_bytes + inner.name_bytes + inner.names * (names[object].size() + 1),
                extent.line_keys + inner.line_keys};
    }
    if (extent.objects > max_objects) {
      fail(entity, fmt::format("has {} with those of its sub-entities; the limit is {}",
                               counted(extent.objects, "object"), with_commas(max_objects)));
    }
    if (extent.line_keys > max_line_keys) {
      fail(entity,
           fmt::format("has {} of events, sounds, variables and tags in one animation, with those of its "
                       "sub-entities; the limit is {}",
                       counted(extent.line_keys, "key"), with_commas(max_line_keys)));
    }
    if (extent.name_bytes > max_total_name_bytes) {
      fail(entity,
           fmt::format("has objects whose names come to more than {} MiB", max_total_name_bytes >> 20));
    }
    path.pop_back();
    return extents[entity] = extent;
  }
};

}  // namespace

void check_nesting(const Project& project, std::span<const Element> elements) {
  NestingCheck check{project, elements, std::vector<Extent>(elements.size())};
  for (Index entity = 0; entity < elements.size(); ++entity) check.measure(entity);
}

}  // namespace rigproof::spriter
