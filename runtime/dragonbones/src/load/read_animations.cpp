#include <fmt/core.h>

#include <algorithm>

#include "load/bounds.h"
#include "load/graph.h"
#include "load/loader.h"
#include "rigproof/support/wording.h"

namespace rigproof::dragonbones::load {
namespace {

void sort_by_target(std::vector<model::Track>& tracks) {
  const auto before = [](const model::Track& a, const model::Track& b) { return a.target < b.target; };
  if (!std::is_sorted(tracks.begin(), tracks.end(), before))
    std::stable_sort(tracks.begin(), tracks.end(), before);
}

AnimationLoad read_animation(ArmatureLoad& load, const Fields& source) {
  AnimationLoad result;
  model::Animation& animation = result.animation;
  animation.name = source.text_or("name", "default");
  animation.frames = source.number("duration", 0);
  if (animation.frames < 0 || animation.frames > max_frames) {
    source.fail("duration",
                fmt::format("expected from 0 to {} frames, found {}", max_frames, animation.frames));
  }
  animation.duration = animation.frames / load.armature.frame_rate;
  animation.times = source.number("playTimes", 1);
  animation.fade_in = source.number("fadeInTime", 0);
  animation.stretch = source.number("scale", 1);
  const std::string blend = source.text("blendType");
  animation.blends_1d = blend == "1D" || blend == "1d";
  if (!animation.blends_1d && source.has("blendType") && is_set(*source.find("blendType")))
    (void)source.choice("blendType", {"none"});
  load.file.spend(64, source);
  load.file.packing.animation_floats.clear();
  (load.file.blocks ? read_binary_tracks : read_json_tracks)(load, source, result);
  for (auto* tracks : {&animation.bone_tracks, &animation.slot_tracks, &animation.ik_tracks})
    sort_by_target(*tracks);
  return result;
}

void link_children(const ArmatureLoad& load, AnimationLoad& parent) {
  std::vector<model::Track>& tracks = parent.animation.child_tracks;
  const std::vector<std::size_t> order = property_order(parent.child_names);
  std::vector<Index> rank(order.size());
  for (Index i = 0; i < order.size(); ++i) rank[order[i]] = i;
  for (model::Track& track : tracks) track.target = rank[track.target];
  sort_by_target(tracks);
  for (model::Track& track : tracks) {
    const std::string& name = parent.child_names[order[track.target]];
    track.target = load.armature.animation_names.find(name);
    if (track.target != none) continue;
    load.warn(fmt::format("animation {} blends the missing animation {}", quote(parent.animation.name),
                          quote(name)));
  }
  std::erase_if(tracks, [](const model::Track& track) { return track.target == none; });
}

void check_blend_trees(const model::Armature& armature, const std::vector<Fields>& sources) {
  Needs children(armature.animations.size());
  for (std::size_t i = 0, links = 0; i < children.size(); ++i) {
    links += armature.animations[i].child_tracks.size();
    if (links > max_blend_links) {
      sources[i].fail("timeline",
                      fmt::format("the blend nodes have more than the limit of {} links to children",
                                  with_commas(max_blend_links)));
    }
    for (const model::Track& track : armature.animations[i].child_tracks) children[i].push_back(track.target);
  }
  const auto refuse = [&](Index animation, const std::string& cause) {
    sources[animation].fail(
        "timeline", fmt::format("animation {} {}", quote(armature.animations[animation].name), cause));
  };
  const Ordering ordering = order_by_needs(children);
  if (ordering.in_cycle != none) refuse(ordering.in_cycle, "blends itself");
  std::vector<std::size_t> depth(children.size());
  for (const Index parent : ordering.order) {
    for (const Index child : children[parent]) depth[parent] = std::max(depth[parent], depth[child] + 1);
    if (depth[parent] > max_depth) refuse(parent, fmt::format("blends more than {} levels deep", max_depth));
  }
}

}  // namespace

void set_pace(model::Track& track, std::uint16_t stretch, std::uint16_t shift) {
  track.speed = stretch == 0 ? std::numeric_limits<double>::infinity() : 100.0 / stretch;
  track.shift = shift * 0.01;
}

void AnimationLoad::add(const ArmatureLoad& load, model::Track track, TrackTarget& target) {
  using model::Channel;
  if (track.key_count == 0) return;
  const auto file_under = [&](const model::Names& names, std::vector<model::Track>& tracks) {
    track.target = target.find_in(names);
    if (track.target != none) tracks.push_back(track);
  };
  if (track.channel == Channel::ik) {
    file_under(load.ik_names, animation.ik_tracks);
  } else if (track.channel >= Channel::display && track.channel <= Channel::slot_alpha) {
    file_under(load.armature.slot_names, animation.slot_tracks);
  } else if (track.channel >= Channel::progress && track.channel <= Channel::parameter) {
    if (child_indices.add(target.name(), child_names.size())) child_names.push_back(target.name());
    file_under(child_indices, animation.child_tracks);
  } else if (const Index bone = target.find_in(load.armature.bone_names); bone != none) {
    if (track.channel == Channel::surface && load.armature.bones[bone].surface == none) return;
    file_under(load.armature.bone_names, animation.bone_tracks);
  }
}

void read_animations(ArmatureLoad& load, const Fields& armature) {
  model::Armature& target = load.armature;
  // A binary file's keys refer to this list. Those of a JSON file carry their own actions.
  if (load.file.blocks) target.actions = read_actions(load, armature, "actions");

  std::vector<AnimationLoad> animations;
  std::vector<Fields> sources;
  const std::vector<Fields> listed = armature.objects("animation");
  animations.reserve(listed.size());
  target.animations.reserve(listed.size());
  for (const Fields& source : listed) {
    AnimationLoad animation = read_animation(load, source);
    if (!load.is_new(target.animation_names, animation.animation.name, "animation")) continue;
    animations.push_back(std::move(animation));
    sources.push_back(source);
  }
  for (AnimationLoad& animation : animations) {
    link_children(load, animation);
    target.animations.push_back(std::move(animation.animation));
  }
  check_blend_trees(target, sources);

  if (!target.animations.empty()) target.default_animation = 0;
  for (const model::Action& action : read_actions(load, armature, "defaultActions")) {
    const Index named = target.animation_names.find(action.name);
    if (action.kind == model::Action::Kind::play && named != none) target.default_animation = named;
  }
}

}  // namespace rigproof::dragonbones::load
