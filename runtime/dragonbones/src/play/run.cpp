#include "play/frame_cache.h"
#include "play/scratch.h"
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

void follow_z_order(Node& node, const Run& run, Cursor& cursor) {
  if (cursor.head.phase == Phase::done) return;
  if (!sample(node, run, cursor).arrived || cursor.head.phase == Phase::waiting) return;
  const float* values = run.animation->model->values_of(*cursor.track, cursor.head.key);
  set_z_order(node, {values + 1, values[0] > 0 ? cursor.track->width - 1 : 0});
}

void blend_others(Node& node, const Run& run, OtherCursors& cursors, bool only_order) {
  for (Cursor& cursor : cursors.z_order) follow_z_order(node, run, cursor);
  if (only_order) return;
  if (!cursors.bone_extras.empty()) blend_bone_extras(node, run, cursors.bone_extras);
  blend_slots(node, run, cursors);
  if (!cursors.iks.empty()) blend_iks(node, run, cursors.iks);
}

void drop_resets(Cursors& cursors) {
  const auto drop = [](auto& list) {
    std::erase_if(list, [](const auto& entry) { return cursor_of(entry).track == nullptr; });
  };
  drop(cursors.transforms);
  if (cursors.others) OtherCursors::for_each_list(cursors.others.edit(), drop);
}

void take_turn(Node& node, Run& run, double seconds) {
  if (!run.fade.settled()) advance_fade(node, run, seconds);
  if (run.ticking()) run.clock += seconds * run.speed;
  const bool common = node.world.common_conventions;
  if (!run.bound || run.mask_stale) {
    bind(node, run);
    // The reference waits until the playhead moves.
    if (common && run.fade.way != Fade::Way::out) announce_start(node, run);
  }
  run.share = run.weight * run.fade.level * (run.parent ? run.parent->share : 1);
  // Only a playhead that moves starts, so a step that takes no time brings it from just before.
  if (run.head.phase == Phase::waiting && run.ticking() &&
      (common ? seconds * run.speed == 0 : seconds == 0 && node.total_speed != 0))
    run.head.time = std::nextafter(run.head.time, -1.0);
  if (run.head.phase != Phase::done) advance_cues(node, run);
  // Quirk: at weight 0 a run leaves the pose as it was, and does not get past the end of its fade.
  if (run.weight == 0) {
    run.glides = false;
    return;
  }

  const Sampling sampling = node.world.frame_cache ? consult_cache(node, run) : Sampling::all;
  run.frame = frame_at(run, run.head.time);
  if (sampling == Sampling::all) blend_poses(node, run);
  if (run.cursors.others) blend_others(node, run, run.cursors.others.edit(), sampling == Sampling::nothing);
  if (sampling != Sampling::nothing && run.extras && !run.extras->children.empty()) steer_children(node, run);

  if (run.fade.way != Fade::Way::neither) return;
  if (run.fade.phase == Phase::done) {
    run.fade.phase = Phase::running;
    drop_resets(run.cursors);
  }
  if (run.head.phase == Phase::done && run.auto_fade_out >= 0) fade_out(run, run.auto_fade_out, true);
}

void set_clock(Run& run, double seconds) {
  run.clock = seconds;
  run.sought = true;
  run.glides = false;
  place_playhead(run.head, run, run.animation->cues);
  run.head.key = none;
  // Quirk: tracks of the other kinds stay done, if they were.
  for (Cursor& cursor : run.cursors.transforms) cursor.head.phase = Phase::waiting;
  if (!run.cursors.others) return;
  OtherCursors& others = run.cursors.others.edit();
  for (Cursor& cursor : others.z_order) cursor.head.phase = Phase::waiting;
  for (Cursor& cursor : others.looks) cursor.head.phase = Phase::waiting;
}

/// Lends a run the thread's cursors. It then keeps room only for those that outlast its first turn.
[[gnu::noinline]] void take_first_turn(Node& node, Run& run, double seconds) {
  Cursors& lent = scratch().cursors;
  lent.clear();
  std::swap(run.cursors, lent);
  take_turn(node, run, seconds);
  std::swap(run.cursors, lent);
  run.cursors.transforms = lent.transforms;
  bool has_others = false;
  OtherCursors::for_each_list(lent.others.edit(),
                              [&](const auto& list) { has_others = has_others || !list.empty(); });
  if (has_others) run.cursors.others.edit() = lent.others.edit();
}

}  // namespace

void advance_run(Node& node, Run& run, double seconds) {
  run.bound ? take_turn(node, run, seconds) : take_first_turn(node, run, seconds);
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
    // Whole turns would unwind as the weight falls.
    for (Cursor& cursor : run.cursors.transforms)
      cursor.unwound =
          cursor.channel == model::Channel::transform || cursor.channel == model::Channel::rotate;
    if (run.cursors.others) {
      for (IkCursor& ik : run.cursors.others.edit().iks) ik.cursor.changed = false;
    }
    for (ChildCursor& link : run.extras ? run.extras.edit().children : std::span<ChildCursor>()) {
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
  if (run.clock != seconds) set_clock(run, seconds);
}

void seek_through_passes(Run& run, double seconds) {
  const double duration = run.pass_seconds();
  if (duration <= 0) return;
  if (seconds < 0) seconds = std::fmod(duration + std::fmod(seconds, duration), duration);
  // A run completes only by getting to its end.
  if (run.times > 0) seconds = std::min(seconds, std::max(run.times * duration - tiny, 0.0));
  const Phase phase = run.head.phase == Phase::done ? Phase::running : run.head.phase;
  set_clock(run, seconds);
  run.head.phase = phase;
  if (!run.cursors.others) return;
  OtherCursors::for_each_list(run.cursors.others.edit(), [](auto& list) {
    for (auto& entry : list) cursor_of(entry).head.phase = Phase::waiting;
  });
}

void set_weight(Run& run, double weight) {
  if (run.weight == weight) return;
  run.weight = weight;
  for (Cursor& cursor : run.cursors.transforms) cursor.changed = true;
  if (!run.cursors.others) return;
  OtherCursors& others = run.cursors.others.edit();
  for (Cursor& cursor : others.bone_extras) cursor.changed = true;
  for (Cursor& cursor : others.slot_extras) cursor.changed = true;
}

}  // namespace rigproof::dragonbones::play
