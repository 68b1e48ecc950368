#include "play/frame_cache.h"
#include "play/stages.h"

// One run's clock and fade, and the commands that change them.
namespace rigproof::dragonbones::play {
namespace {

constexpr double tiny = 0.000001;

void advance_fade(Node& node, Run& run, double seconds) {
  Fade& fade = run.fade;
  const bool out = fade.way == Fade::Way::out;
  if (fade.phase == Phase::waiting) {
    fade.phase = Phase::running;
    announce(node, run, out ? EventType::fade_out : EventType::fade_in);
  }
  fade.elapsed += std::abs(seconds);
  const bool ended = fade.elapsed >= fade.duration;
  const double part = ended ? 1 : fade.elapsed > 0 ? fade.elapsed / fade.duration : 0;
  fade.level = out ? 1 - part : part;
  if (ended) fade.phase = Phase::done;
  if (fade.phase != Phase::done) return;
  if (!out) {
    fade.way = Fade::Way::neither;
    run.held_by_fade = false;
  }
  announce(node, run, out ? EventType::fade_out_complete : EventType::fade_in_complete);
}

void follow_z_order(Node& node, Run& run) {
  Cursor& cursor = run.z_order;
  if (cursor.track->key_count == 0 || cursor.head.phase == Phase::done) return;
  if (!sample(node, run, cursor).arrived || cursor.head.phase == Phase::waiting) return;
  const float* values = run.animation->model->values_of(*cursor.track, cursor.head.key);
  set_z_order(node, {values + 1, values[0] > 0 ? cursor.track->width - 1 : 0});
}

void drop_resets(Cursors& cursors) {
  for (auto* list : {&cursors.transforms, &cursors.bone_extras, &cursors.looks, &cursors.iks}) {
    std::erase_if(*list, [](const Cursor& cursor) { return cursor.track == nullptr; });
  }
  std::erase_if(cursors.deforms, [](const DeformCursor& deform) { return deform.cursor.track == nullptr; });
}

/// Whole turns would unwind as the weight falls.
void drop_whole_turns(Cursor& cursor) {
  if (cursor.channel != model::Channel::transform && cursor.channel != model::Channel::rotate) return;
  const std::size_t first = cursor.channel == model::Channel::transform ? 2 : 0;
  for (const std::size_t i : {first, first + 1}) cursor.value[i] = wrap_angle(cursor.value[i]);
}

}  // namespace

void advance_run(Node& node, Run& run, double seconds) {
  if (!run.fade.settled()) advance_fade(node, run, seconds);
  if (run.ticking()) run.clock += seconds * run.speed;
  if (!run.bound || run.mask_stale) bind(node, run);
  run.share = run.weight * run.fade.level * (run.parent ? run.parent->share : 1);
  // Only a playhead that moves announces its start, so a step that takes no time brings it from just before.
  if (seconds == 0 && node.total_speed != 0 && run.ticking() && run.head.phase == Phase::waiting)
    run.head.time = std::nextafter(run.head.time, -1.0);
  if (run.head.phase != Phase::done) advance_cues(node, run);
  // Quirk: at weight 0 a run leaves the pose as it was, and does not get past the end of its fade.
  if (run.weight == 0) return run.glide.reset();

  const Sampling sampling = node.cache ? consult_cache(node, run) : Sampling::all;
  run.frame = frame_at(run, run.head.time);
  follow_z_order(node, run);
  if (sampling == Sampling::all) blend_poses(node, run);
  if (sampling != Sampling::nothing) {
    if (!run.cursors.bone_extras.empty()) blend_bone_extras(node, run);
    blend_slots(node, run);
    if (!run.cursors.iks.empty()) blend_iks(node, run);
    if (!run.cursors.children.empty()) steer_children(node, run);
  }

  if (run.fade.way != Fade::Way::neither) return;
  if (run.fade.phase == Phase::done) {
    run.fade.phase = Phase::running;
    drop_resets(run.cursors);
  }
  if (run.head.phase == Phase::done && run.auto_fade_out >= 0) fade_out(run, run.auto_fade_out, true);
}

void fade_out(Run& run, double seconds, bool pause) {
  Fade& fade = run.fade;
  seconds = std::max(seconds, 0.0);
  run.held_by_fade = run.held_by_fade || pause;
  if (fade.way == Fade::Way::out) {
    if (seconds > fade.duration - fade.elapsed) return;
  } else {
    fade.way = Fade::Way::out;
    fade.phase = Phase::waiting;
    if (seconds <= 0 || fade.level <= 0) fade.level = tiny;
    for (Cursor& cursor : run.cursors.transforms) drop_whole_turns(cursor);
    for (Cursor& cursor : run.cursors.iks) cursor.changed = false;
    for (ChildCursor& link : run.cursors.children) {
      link.cursor.changed = false;
      // Children fade through their parent's share, and leave with it.
      if (Run* child = link.child.get()) fade_out(*child, 999999, true);
    }
  }
  run.controls_looks = false;
  fade.duration = fade.level > tiny ? seconds / fade.level : 0;
  fade.elapsed = fade.duration * (1 - fade.level);
}

void seek(Run& run, double seconds) {
  const double duration = run.pass_seconds();
  const double pass = run.head.passes - (run.head.phase == Phase::done ? 1 : 0);
  // Quirk: a time within the animation returns to the first pass, and only one outside it keeps the count.
  if (seconds < 0 || seconds > duration) {
    seconds = std::fmod(seconds, duration) + pass * duration;
    if (seconds < 0) seconds += duration;
  }
  if (run.times > 0 && pass == run.times - 1 && seconds == duration && run.parent == nullptr) seconds -= tiny;
  if (run.clock == seconds) return;

  run.clock = seconds;
  run.sought = true;
  run.glide.reset();
  place_playhead(run.head, run, run.animation->cues);
  run.head.key = none;
  // Quirk: tracks of the other kinds stay done, if they were.
  run.z_order.head.phase = Phase::waiting;
  for (Cursor& cursor : run.cursors.transforms) cursor.head.phase = Phase::waiting;
  for (Cursor& cursor : run.cursors.looks) cursor.head.phase = Phase::waiting;
}

void set_weight(Run& run, double weight) {
  if (run.weight == weight) return;
  run.weight = weight;
  for (auto* list : {&run.cursors.transforms, &run.cursors.bone_extras, &run.cursors.slot_extras}) {
    for (Cursor& cursor : *list) cursor.changed = true;
  }
}

}  // namespace rigproof::dragonbones::play
