#include <algorithm>
#include <utility>

#include "play/frame_cache.h"
#include "play/stages.h"

// Which animations run on a node, and in what order.
namespace rigproof::dragonbones::play {
namespace {

bool makes_way(const Run& run, const FadeDef& def) {
  switch (def.others) {
    case FadeOut::same_layer_and_group:
      return run.layer == def.layer && run.extras->group == def.group;
    case FadeOut::same_layer:
      return run.layer == def.layer;
    case FadeOut::same_group:
      return run.extras->group == def.group;
    default:
      return def.others == FadeOut::all;
  }
}

bool is_idle(const Node& node) {
  // The reference still counts what has been stopped since the latest tick but one.
  const auto stopped = [](const Run* run) {
    return run->fade.way == Fade::Way::out && run->fade.elapsed >= run->fade.duration;
  };
  return node.world.common_conventions ? std::ranges::all_of(node.active, stopped) : node.active.empty();
}

/// A spare run, best one that had this animation and so has room for its cursors.
Run& take_run(Node& node, const model::Animation& animation) {
  Run* spare = node.first_run.serial == 0 ? &node.first_run : nullptr;
  for (const auto& run : node.further_runs) {
    if (run->serial == 0 && (spare == nullptr || run->animation == &animation)) spare = run.get();
  }
  if (spare == nullptr) spare = node.further_runs.emplace_back(std::make_unique<Run>()).get();
  spare->cursors.clear();
  if (spare->extras) {
    RunExtras& extras = spare->extras.edit();
    extras.mask.clear();
    extras.children.clear();
    extras = {.mask = std::move(extras.mask), .children = std::move(extras.children)};
  }
  *spare = {.serial = ++node.world.last_serial,
            .animation = &animation,
            .cursors = std::move(spare->cursors),
            .extras = std::move(spare->extras)};
  return *spare;
}

void release(Run& run) {
  for (const ChildCursor& link : run.extras->children) {
    Run* child = link.child.get();
    if (child == nullptr || child->parent != &run) continue;
    child->fade.way = Fade::Way::out;
    child->fade.phase = Phase::done;
    child->parent = nullptr;
  }
  run.serial = 0;
}

void set_start(Run& run, double start, double length) {
  constexpr double instant = 0.000001;
  const double duration = run.animation->duration;
  if (run.animation->frames == 0) {
    start = 0;
  } else if (start < 0) {
    // Quirk: this lands past the end, not before it.
    start = duration - std::fmod(start, duration);
  } else {
    start = start == duration ? start - instant : std::fmod(start, duration);
  }
  run.length = std::max(start + length > duration ? duration - start : length, 0.0);
  if (length > 0 && run.length > 0) {
    run.from = std::exchange(start, 0);
  } else {
    run.length = 0;
  }
  run.clock = start == 0 || run.speed >= 0 ? start : start - duration;
  run.head.time = start;
  run.sought = start != 0;
  if (run.speed < 0 && run.clock == 0) {
    run.clock = -instant;
    run.head.time = run.pass_seconds() + instant;
  }
}

Run& make_run(Node& node, const model::Animation& animation, const FadeDef& def, double fade_seconds) {
  Run& run = take_run(node, animation);
  run.times = animation.frames == 0 ? 1 : def.times.value_or(-1) < 0 ? animation.times : *def.times;
  run.speed = def.speed ? *def.speed : 1 / animation.stretch;
  run.weight = def.weight;
  run.auto_fade_out = def.auto_fade_out.value_or(-1);
  run.layer = def.layer;
  if (!def.group.empty()) run.extras.edit().group = def.group;
  run.additive = def.additive;
  run.controls_looks = def.display_control;
  run.resets = def.reset_to_pose;
  run.fade.duration = fade_seconds;
  // Just short of whole, which a fade out that comes before the first frame can see.
  run.fade.level = fade_seconds <= 0 ? 0.999999 : 0;
  set_start(run, def.start, def.length);
  if (!def.mask.empty()) run.extras.edit().mask.resize(node.bones.size());
  for (const std::string& bone : def.mask) run.extras.edit().mask[node.armature.bone_names.find(bone)] = true;
  return run;
}

void adopt(Node& node, Run& parent, Run& child, const model::Track& track) {
  child.fires_cues = false;
  child.resets = false;
  child.stopped = true;
  parent.extras.edit().children.push_back({{.track = &track, .channel = track.channel}, child.ref()});
  if (track.channel == model::Channel::progress) {
    if (parent.animation->blends_1d) {
      child.position = track.position;
      set_weight(child, 0);
    }
    parent.resets = false;
  }
  if (track.channel == model::Channel::progress || child.parent == nullptr) child.parent = &parent;

  const auto parent_place = std::find(node.active.begin(), node.active.end(), &parent);
  const auto child_place = std::find(node.active.begin(), parent_place, &child);
  if (child_place != parent_place) std::rotate(child_place, parent_place, parent_place + 1);
}

void fade_in_by_name(Node& node, std::string_view name) {
  const model::Animation* animation = find_animation(node, name);
  if (animation == nullptr) return;
  start_run(node, *animation, {});
  node.was_ordered = true;
}

void pass_on_to_guests(Node& node, std::string_view name) {
  for (const SlotState& slot : node.slots) {
    Node* guest = slot.guest();
    if (guest == nullptr || !guest->inherits_animation) continue;
    const model::Animation* animation = find_animation(*guest, name);
    if (animation && find_run(*guest, name) == nullptr) start_run(*guest, *animation, {});
  }
}

}  // namespace

const model::Animation* find_animation(const Node& node, std::string_view name) {
  const bool replaced = node.extras->borrowed && node.extras->borrowed->animations;
  const Index index =
      (replaced ? node.extras->borrowed->animation_names : node.armature.animation_names).find(name);
  if (index == none) return nullptr;
  return replaced ? (*node.extras->borrowed->animations)[index] : &node.armature.animations[index];
}

std::vector<const model::Animation*> animations_of(const Node& node) {
  if (node.extras->borrowed && node.extras->borrowed->animations) return *node.extras->borrowed->animations;
  std::vector<const model::Animation*> own;
  own.reserve(node.armature.animations.size());
  for (const model::Animation& animation : node.armature.animations) own.push_back(&animation);
  return own;
}

Run& start_run(Node& node, const model::Animation& animation, const FadeDef& def) {
  if (def.others == FadeOut::single) {
    for (Run* run : node.active) {
      if (run->fade.way != Fade::Way::out && run->layer == def.layer && run->animation == &animation)
        return *run;
    }
  }
  const double asked = def.duration.value_or(-1);
  const double fade_seconds = is_idle(node) ? 0 : asked < 0 ? animation.fade_in : asked;
  for (Run* other : node.active) {
    if (other->parent == nullptr && makes_way(*other, def)) fade_out(*other, fade_seconds, true);
  }
  Run& run = make_run(node, animation, def, fade_seconds);
  const auto below = [&](const Run* other) { return other->layer < run.layer; };
  node.active.insert(std::find_if(node.active.begin(), node.active.end(), below), &run);

  if (CacheUse* cache = node.extras->cache.get()) {
    cache->frame = -1;
    cache->animation = nullptr;
  }

  if (node.has_hosted) pass_on_to_guests(node, animation.name);
  for (const model::Track& track : animation.child_tracks) {
    const FadeDef as_child{.duration = 0, .times = 1, .layer = run.layer, .others = FadeOut::single};
    // A donor's animations come all together, so the child is there.
    const model::Animation& child = *find_animation(node, animation.owner->animations[track.target].name);
    adopt(node, run, start_run(node, child, as_child), track);
  }
  node.latest = &run;
  return run;
}

void start_default(Node& node, std::optional<int> times) {
  if (node.latest != nullptr && node.latest->stopped && node.latest->head.phase != Phase::done) {
    node.latest->stopped = false;
    node.latest->resumed = true;
    node.latest->held_by_fade = false;
  } else if (node.latest != nullptr || node.armature.default_animation != none) {
    const model::Animation& named =
        node.latest ? *node.latest->animation : node.armature.animations[node.armature.default_animation];
    if (const model::Animation* animation = find_animation(node, named.name))
      start_run(node, *animation, {.duration = 0, .times = times, .others = FadeOut::all});
  }
}

Run* find_run(const Node& node, std::string_view animation) {
  const auto found = std::find_if(node.active.rbegin(), node.active.rend(),
                                  [&](const Run* run) { return run->animation->name == animation; });
  return found == node.active.rend() ? nullptr : *found;
}

void advance_runs(Node& node, double seconds) {
  node.has_claims = false;
  std::size_t kept = 0;
  for (Run* run : node.active) {
    if (run->fade.gone()) {
      node.leaving.push_back(run);
      node.world.any_leaving = true;
      if (node.latest == run) node.latest = nullptr;
    } else {
      node.active[kept++] = run;
      advance_run(node, *run, seconds);
    }
  }
  node.active.resize(kept);
  if (node.latest == nullptr && kept > 0) node.latest = node.active.back();
}

void release_leaving(Node& node) {
  for (Run* run : node.leaving) release(*run);
  node.leaving.clear();
}

void release_all(Node& node) {
  release_leaving(node);
  for (Run* run : node.active) release(*run);
  node.active.clear();
  node.latest = nullptr;
}

void carry_out_orders(Node& node) {
  for (const Order& order : node.orders) {
    if (order.slot != none) {
      if (Node* guest = node.slots[order.slot].guest()) fade_in_by_name(*guest, order.animation);
    } else if (order.bone != none) {
      for (Index slot = 0; slot < node.slots.size(); ++slot) {
        const bool hangs_there = node.armature.slots[slot].bone == order.bone;
        if (hangs_there && node.slots[slot].guest())
          fade_in_by_name(*node.slots[slot].guest(), order.animation);
      }
    } else {
      fade_in_by_name(node, order.animation);
    }
  }
  node.orders.clear();
}

}  // namespace rigproof::dragonbones::play
