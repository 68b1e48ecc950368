#include "outside/description.h"

#include <fmt/core.h>

#include <set>

#include "adapter/fault.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "trace/header.h"

namespace rigproof::run {
namespace {

std::string name_in_quotes(std::string_view name) {
  return excerpt(name, 80);
}

void check_format_name(const std::string& name, std::span<const std::string> known_formats) {
  constexpr std::size_t max_bytes = 200;
  if (name.empty()) throw Error("it needs \"format\", the name that its traces give");
  if (name.size() > max_bytes) throw Error(fmt::format("\"format\" is longer than {} bytes", max_bytes));
  if (std::ranges::count(known_formats, ascii_lower(name)) > 0) {
    throw Error(
        fmt::format("\"format\" is {}, which rigproof knows; choose another name, or leave these files "
                    "out of --assets",
                    name_in_quotes(name)));
  }
}

void check_animations(const scenarios::RigEntry& rig) {
  constexpr double max_seconds = 1e6;
  std::set<std::string_view> names;
  for (const scenarios::AnimationEntry& animation : rig.animations) {
    const std::string which = "the animation " + name_in_quotes(rig.name + "/" + animation.name);
    if (!names.insert(animation.name).second) throw Error(which + " is listed twice");
    if (!(animation.duration >= 0 && animation.duration <= max_seconds)) {
      throw Error(fmt::format("{} has the duration {}; expected seconds from 0 to a million", which,
                              animation.duration));
    }
  }
}

void refuse_cycle_of_parents(const std::string& rig, const scenarios::Parents& parents) {
  // For each bone, the walk towards the root that first passed it.
  std::map<std::string_view, std::size_t> walks;
  std::size_t walk = 0;
  for (auto start = parents.begin(); start != parents.end(); ++start, ++walk) {
    for (auto bone = start; bone != parents.end(); bone = parents.find(bone->second)) {
      const auto [passed, is_new] = walks.try_emplace(bone->first, walk);
      if (is_new) continue;
      if (passed->second != walk) break;
      throw Error(fmt::format("the parents of the rig {} form a cycle through {}", name_in_quotes(rig),
                              name_in_quotes(bone->first)));
    }
  }
}

class DescribedTrace final : public trace::FrameSource {
 public:
  DescribedTrace(std::unique_ptr<trace::FrameSource> source, std::string_view format,
                 std::set<std::string_view> bones)
      : source_(std::move(source)), format_(format), unseen_(std::move(bones)) {}

  const trace::Header& header() override {
    const trace::Header& given = source_->header();
    if (given.format == format_) return given;
    throw Fault(diff::Trouble::protocol, fmt::format("gave a trace of the format {}, but described {}",
                                                     name_in_quotes(given.format), name_in_quotes(format_)));
  }

  bool next(trace::Frame& frame) override {
    const bool more = source_->next(frame);
    if (unseen_.empty()) return more;
    if (more) {
      for (const auto* bones : {&frame.bones, &frame.nested_bones}) {
        for (const trace::Bone& bone : *bones) unseen_.erase(bone.name);
      }
    } else if (trace::contains(header().fields, "bones")) {
      throw Fault(
          diff::Trouble::protocol,
          fmt::format("described \"parents\" with the unknown bone {}, which is in none of its frames",
                      name_in_quotes(*unseen_.begin())));
    }
    return more;
  }

 private:
  std::unique_ptr<trace::FrameSource> source_;
  std::string_view format_;
  std::set<std::string_view> unseen_;
};

}  // namespace

void check_description(const scenarios::Catalog& catalog, std::span<const std::string> known_formats) {
  check_format_name(catalog.format, known_formats);
  std::set<std::string_view> names;
  for (const scenarios::RigEntry& rig : catalog.rigs) {
    if (!names.insert(rig.name).second)
      throw Error("the rig " + name_in_quotes(rig.name) + " is listed twice");
    check_animations(rig);
    refuse_cycle_of_parents(rig.name, rig.parents);
  }
}

std::unique_ptr<trace::FrameSource> held_to_description(std::unique_ptr<trace::FrameSource> reference,
                                                        const scenarios::Catalog& catalog,
                                                        const std::string& rig) {
  if (catalog.format.empty()) return reference;
  std::set<std::string_view> bones;
  for (const auto& [bone, parent] : catalog.parents_in(rig)) {
    bones.insert(bone);
    bones.insert(parent);
  }
  return std::make_unique<DescribedTrace>(std::move(reference), catalog.format, std::move(bones));
}

}  // namespace rigproof::run
