#include "engine.h"

#include <fmt/core.h>

#include "pose/stages.h"
#include "rigproof/error.h"

namespace rigproof::openbone {
namespace {

void require_affordable_replay(const model::Document& doc, const Tracks& tracks, double steps) {
  constexpr double max_replay_work = 200'000'000;
  double work = doc.replay_work;
  for (const Tracks::Track& track : tracks.all()) {
    if (track.current) work += doc.animations[track.current->animation].work;
  }
  if (doc.emitter_slots.empty() || steps * work <= max_replay_work) return;
  throw Error(doc.file,
              fmt::format("a seek replays the particles from 0, and for this document can go only to {:g} s",
                          std::floor(max_replay_work / work) * particle_step));
}

}  // namespace

Engine::Engine(std::shared_ptr<const model::Document> shared, const ScriptLimits& script_limits)
    : document(std::move(shared)),
      doc(*document),
      limits(script_limits),
      mixer(doc, outbox),
      rig(doc),
      hit_areas(rig),
      painter(rig),
      tracks(doc, mixer, outbox) {}

void Engine::pose_tracks(double seconds) {
  reset_pose(rig);
  tracks.apply(rig);
  overrides.apply(rig.pose);
  solve(rig, seconds);
}

void Engine::advance(double seconds) {
  sought = sought && seconds == 0;
  rig.clock += seconds;
  if (machine) {
    machine->advance(seconds);
    reset_pose(rig);
    machine->apply();
    solve(rig, seconds);
  } else {
    mixer.advance(seconds);
    tracks.advance(seconds, speed < 0);
    pose_tracks(seconds);
  }
  rig.particles.advance(rig, seconds);
  if (machine) machine->report_events();
}

void Engine::seek(double seconds) {
  const auto pose_at = [this](double time) {
    tracks.jump(time);
    std::fill(rig.springs.begin(), rig.springs.end(), std::nullopt);
    pose_tracks(0);
  };
  const double steps = whole_steps(seconds / particle_step);
  require_affordable_replay(doc, tracks, steps);
  rig.particles.reset(seconds - steps * particle_step);
  // As in the reference, a replayed step has the pose of its start, where a played one has that of its end.
  for (int step = 0; step < steps && !doc.emitter_slots.empty(); ++step) {
    pose_at(step * particle_step);
    rig.particles.step(rig);
  }
  pose_at(seconds);
  rig.clock = seconds;
  sought = true;
}

void Engine::start_machine(Index index) {
  tracks.clear();
  mixer.stop_all();
  overrides = {};
  sought = paused = false;
  painter.outdate_texts();
  machine.emplace(MachineContext{rig, overrides, hit_areas, mixer, outbox, limits}, index);
}

void Engine::end_machine() {
  if (!machine) return;
  machine.reset();
  painter.outdate_texts();
  mixer.stop_all();
  overrides = {};
}

Drawing Engine::draw() {
  if (machine && machine->inputs().take_changed()) painter.outdate_texts();
  if (!painted) painter.paint([this](std::string_view name) { return find_input(name); });
  painted = true;
  return painter.drawing();
}

const InputValue* Engine::find_input(std::string_view name) const {
  if (machine) {
    const Index input = machine->data().input_names.find(name);
    return input == none ? nullptr : &machine->inputs()[input];
  }
  const auto found = doc.input_defaults.find(name);
  return found == doc.input_defaults.end() ? nullptr : &found->second;
}

}  // namespace rigproof::openbone
