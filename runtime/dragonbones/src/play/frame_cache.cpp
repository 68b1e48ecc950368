#include "play/frame_cache.h"

#include <algorithm>
#include <utility>

#include "play/placer.h"
#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

double cache_rate_of(const World& world, const model::Armature& armature) {
  const auto found = world.frame_cache->rates.find(&armature);
  return found == world.frame_cache->rates.end() ? 0 : found->second;
}

FrameCache::Frame no_entries(const Node& node) {
  return {std::vector(node.bones.size(), none), std::vector(node.slots.size(), none)};
}

Index store_entry(FrameCache& cache, const FrameCache::Entry& entry) {
  cache.entries.push_back(entry);
  return static_cast<Index>(cache.entries.size() - 1);
}

void load_bone(Node& node, Index index, const FrameCache::Entry& entry) {
  const Index surface = node.armature.bones[index].surface;
  node.bones[index].set_matrix(entry.matrix, entry.placed);
  if (surface == none) return;
  bend_surface(node, index);
  node.extras.edit().surfaces[surface].ring = entry.matrix;
}

void compute_bone(Node& node, Placer& placer, Index index) {
  BoneState& state = node.bones[index];
  const bool was_stale = state.angles_stale;
  const bool constrained = state.constrained;
  state.stale = state.reposed = true;
  placer.visit({&index, 1});
  placer.finish();
  if (constrained || state.shape != Shape::composed || node.armature.bones[index].surface != none) return;
  state.set_placed(decompose(state.matrix, state.placed()));
  state.angles_stale = was_stale;
}

void pose_cached_bone(Node& node, Index index, Index& stored) {
  const model::Bone& bone = node.armature.bones[index];
  FrameCache& cache = *node.world.frame_cache;
  BoneState& state = node.bones[index];
  Index& shown = node.extras->cache->shown.bones[index];
  bool moves = stored != shown;
  if (stored == none) {
    Placer placer(node);
    for (const Index& ik : bone.iks) solve_iks(node, placer, {&ik, 1});
    placer.finish();
    for (const Index path : bone.paths) solve_path(node, path);
    moves = state.stale || (bone.parent != none && node.bones[bone.parent].moved) || shown == none;
    if (moves) compute_bone(node, placer, index);
    stored = moves ? store_entry(cache, {state.matrix, state.placed()}) : shown;
  } else if (moves) {
    load_bone(node, index, cache.entries[stored]);
  }
  shown = stored;
  state.moved = state.replaced = moves;
  state.stale = state.constrained = false;
  state.reposed = true;
}

/// `stored` is null where the slot is not cached.
void pose_cached_slot(Node& node, Index index, Index* stored) {
  if (!update_look(node, index)) return;
  FrameCache& cache = *node.world.frame_cache;
  SlotState& slot = node.slots[index];
  Index& shown = node.extras->cache->shown.slots[index];
  const bool moves = slot.matrix_stale || node.bones[node.armature.slots[index].bone].moved;
  slot.matrix_stale = false;
  Matrix& matrix = slot.extras.edit().matrix;
  if (stored != nullptr && *stored != none) {
    if (*stored != shown) matrix = cache.entries[*stored].matrix;
    shown = *stored;
    return;
  }
  if (moves || (stored != nullptr && shown == none)) {
    matrix = slot_matrix(node, index);
    shown = stored ? store_entry(cache, {matrix}) : none;
  }
  if (stored != nullptr) *stored = shown;
}

}  // namespace

void set_cache_rate(Node& node, double rate) {
  World& world = node.world;
  if (!world.frame_cache) world.frame_cache = std::make_shared<FrameCache>();
  if (cache_rate_of(world, node.armature) == rate) return;
  world.frame_cache->rates.emplace(&node.armature, rate);
  for (const SlotState& slot : node.slots) {
    if (Node* guest = slot.guest()) set_cache_rate(*guest, rate);
  }
}

void pass_cache_rate_on(const Node& host, Node& guest) {
  const double rate = cache_rate_of(host.world, host.armature);
  if (rate != 0 && cache_rate_of(host.world, guest.armature) == 0) set_cache_rate(guest, rate);
}

void begin_cached_tick(Node& node) {
  if (!node.extras->cache) {
    node.extras.edit().cache = std::make_shared<CacheUse>(CacheUse{.shown = no_entries(node)});
    for (Index slot = 0; slot < node.slots.size(); ++slot) hold_matrix(node, slot);
  }
  CacheUse& use = *node.extras->cache;
  if (node.active.size() != 1) use.frame = -1;
  // Quirk: while a lone run fades out or has no weight, the cached frame stays on show.
  use.holds = use.frame >= 0;
  if (node.active.size() != 1 || use.animation != nullptr) return;
  const model::Animation& animation = *node.active.front()->animation;
  if (cache_rate_of(node.world, *animation.owner) == 0) return;
  use.animation = &animation;
  use.caches_slot.clear();
  for (Index index = 0; index < node.slots.size(); ++index) {
    const SlotState& slot = node.slots[index];
    const std::vector<Index>* defaults = displays_in(node.armature, node.armature.default_skin, index);
    const Index first = slot.display_count > 0 ? slot.displays.front().original : none;
    use.caches_slot.push_back(first != none && defaults && defaults->front() == first);
  }
}

Sampling consult_cache(Node& node, Run& run) {
  CacheUse& use = *node.extras->cache;
  if (node.active.size() != 1 || use.animation == nullptr || run.fade.way != Fade::Way::neither)
    return Sampling::all;
  const model::Animation& animation = *run.animation;
  const double rate =
      std::max(std::ceil(cache_rate_of(node.world, *animation.owner) * animation.stretch), 1.0);
  run.head.time = std::floor(run.head.time * (rate * 2)) / (rate * 2);
  const double frame = std::floor(run.head.time * rate);
  if (frame == use.frame || std::isnan(frame)) return Sampling::nothing;
  use.frame = frame;
  use.holds = false;
  const bool is_new = node.world.frame_cache->frames.try_emplace({&animation, frame}).second;
  return is_new ? Sampling::all : Sampling::all_but_poses;
}

void pose_from_cache(Node& node) {
  CacheUse& use = *node.extras->cache;
  if (use.holds) return;
  FrameCache::Frame* frame =
      use.frame < 0 ? nullptr : &node.world.frame_cache->frames[{use.animation, use.frame}];
  if (frame == nullptr) solve_bones(node);
  if (frame != nullptr && frame->bones.empty()) *frame = no_entries(node);
  for (Index bone = 0; bone < node.bones.size(); ++bone) {
    if (frame != nullptr) pose_cached_bone(node, bone, frame->bones[bone]);
    if (frame == nullptr && node.bones[bone].moved) use.shown.bones[bone] = none;
  }
  for (const Index slot : node.draw_order)
    pose_cached_slot(node, slot, frame && use.caches_slot[slot] ? &frame->slots[slot] : nullptr);
}

}  // namespace rigproof::dragonbones::play
