#include <utility>

#include "play/stages.h"

namespace rigproof::dragonbones::play {
namespace {

void queue_event(Node& node, const Run& run, EventType type, const model::Action* action, double time) {
  if (!node.world.heard()) return;
  node.world.events.push_back(
      {type, run.head.phase == Phase::done, node.id, &node.armature, run.animation, action, time});
}

/// One move of a run's playhead, and the cues that it passes.
class Passage {
 public:
  Passage(Node& node, Run& run, const Playhead& before)
      : node_(node),
        run_(run),
        track_(run.animation->cues),
        before_(before),
        looped_(run.head.passes != before.passes),
        loop_owed_(looped_) {}

  void fire_cues() {
    if (track_.key_count > 1) {
      const Index from = run_.head.key;
      const Index to = run_.head.key = key_at(run_, track_, run_.head.time);
      // Quirk: only the run's own speed decides the direction, not the rig's.
      if (from != to) run_.speed < 0 ? pass_backwards(from, to) : pass_forwards(from, to);
    } else if (run_.head.key == none) {
      run_.head.key = 0;
      if (track_.key_count == 1) pass_only_cue();
    }
    announce_loop();
    if (looped_ && run_.head.phase == Phase::done) announce(node_, run_, EventType::complete);
  }

 private:
  [[nodiscard]] double time_of(Index key) const {
    return run_.animation->model->keys_of(track_)[key].frame / run_.animation->frame_rate;
  }
  [[nodiscard]] Index previous(Index key) const { return (key > 0 ? key : track_.key_count) - 1; }

  // Quirk: a step passes each cue at most once, however many loops it spans.
  void pass_forwards(Index key, Index to) {
    if (key == none) {
      key = key_at(run_, track_, before_.time);
      if (!looped_ && before_.time <= time_of(key)) {
        key = previous(key);
      } else if (!looped_ && key == to) {
        return;
      }
    }
    do {
      key = (key + 1) % track_.key_count;
      fire_within_pass(key);
      // Quirk: the first frame's events come before the end of the loop that led to them.
      if (key == 0) announce_loop();
    } while (key != to);
  }

  void pass_backwards(Index key, Index to) {
    if (key == none) {
      key = key_at(run_, track_, before_.time);
      if (!looped_ && key == to) return;
    }
    do {
      fire_within_pass(key);
      if (key == 0) announce_loop();
      key = previous(key);
    } while (key != to);
  }

  void pass_only_cue() {
    if (looped_ && run_.speed >= 0) announce_loop();
    // Quirk: in the first pass, a lone cue fires even if it lies outside the interval.
    if ((looped_ ? run_.from : before_.time) <= time_of(0)) fire(0);
  }

  void fire_within_pass(Index key) {
    if (time_of(key) >= run_.from && time_of(key) <= run_.from + run_.pass_seconds()) fire(key);
  }

  void announce_loop() {
    if (loop_owed_) announce(node_, run_, EventType::loop_complete);
    loop_owed_ = false;
  }

  void fire(Index key) {
    const double time = time_of(key);
    if (!run_.fires_cues || time < 0 || time > run_.animation->duration) return;
    const float* range = run_.animation->model->values_of(track_, key);
    const std::span<const Index> all = run_.animation->cue_actions;
    for (const Index action : all.subspan(static_cast<Index>(range[0]), static_cast<Index>(range[1]))) {
      perform(run_.animation->actions[action], time);
    }
  }

  void perform(const model::Action& action, double time) {
    using Kind = model::Action::Kind;
    if (action.kind == Kind::play) {
      node_.orders.push_back({action.name, node_.slots.empty() ? none : action.slot, action.bone});
    } else {
      queue_event(node_, run_, action.kind == Kind::sound ? EventType::sound : EventType::frame, &action,
                  time);
    }
  }

  Node& node_;
  Run& run_;
  const model::Track& track_;
  Playhead before_;
  bool looped_;
  bool loop_owed_;
};

}  // namespace

Event Happening::event() const {
  Event event{.type = type,
              .source = source,
              .rig = armature->name,
              .animation = animation->name,
              .completed = completed};
  if (action == nullptr) return event;
  event.name = action->name;
  event.time = time;
  if (action->bone != none) event.bone = armature->bones[action->bone].name;
  if (action->slot != none && armature->default_skin != none) event.slot = armature->slots[action->slot].name;
  event.ints = action->ints;
  event.floats = action->floats;
  event.strings = action->strings;
  return event;
}

void announce(Node& node, const Run& run, EventType type) {
  if (run.announces()) queue_event(node, run, type, nullptr, 0);
}

void announce_start(Node& node, Run& run) {
  if (!std::exchange(run.start_told, true)) announce(node, run, EventType::start);
}

void advance_cues(Node& node, Run& run) {
  const Playhead before = run.head;
  if (!place_playhead(run.head, run, run.animation->cues)) return;
  if (before.phase == Phase::waiting) {
    if (run.head.phase == Phase::waiting) return;
    if (run.controls_looks && run.resets) set_z_order(node, {});
    announce_start(node, run);
  }
  Passage(node, run, before).fire_cues();
}

}  // namespace rigproof::dragonbones::play
