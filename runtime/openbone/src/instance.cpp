#include "rigproof/openbone/instance.h"

#include <fmt/core.h>

#include "engine.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace rigproof::openbone {
namespace {

[[noreturn]] void refuse_number(std::string_view what, double value, double least, double most) {
  throw Error(fmt::format("{} must be from {:g} to {:g}, not {}", what, least, most, value));
}

double within(std::string_view what, double value, double least = -max_magnitude,
              double most = max_magnitude) {
  if (!(value >= least && value <= most)) refuse_number(what, value, least, most);
  return value;
}

Index checked_animation(const Engine& engine, std::string_view animation, const Playback& playback) {
  within("a track", playback.track, 0, max_tracks - 1);
  within("a fade", playback.fade, 0);
  within("a speed", playback.speed);
  within("a weight", playback.weight);
  return engine.doc.animation_names.require(animation, "animation");
}

Tracks::Entry& playing_entry(Engine& engine, unsigned track) {
  if (Tracks::Entry* entry = engine.tracks.current(track)) return *entry;
  throw Error(fmt::format("nothing is playing on track {}", track));
}

Index machine_input(const Engine& engine, std::string_view name) {
  if (!engine.machine)
    throw Error(fmt::format("the input {} needs a running state machine", excerpt(name, 80)));
  return engine.machine->data().input_names.require(name, "input");
}

}  // namespace

Instance::Instance(const Asset& asset, const ScriptLimits& limits) {
  within("a script's time for a call", limits.call_seconds, 0);
  within("a script's time to load", limits.load_seconds, 0);
  engine_ = std::make_shared<Engine>(asset.document_, limits);
}

Engine& Instance::engine() const {
  if (!engine_) throw Error("this OpenBone instance has been moved from");
  return *engine_;
}

// The last thing that a call does, since a listener may destroy the instance.
void Instance::finish_change() {
  engine_->painted = false;
  engine_->boxes_collected = false;
  if (engine_->outbox.empty()) return;
  const std::shared_ptr<Engine> kept = engine_;
  kept->outbox.deliver();
}

void Instance::advance(double seconds) {
  const double scale = engine().paused ? 0 : std::abs(engine().speed);
  within("a step in seconds", seconds, 0, max_seconds);
  engine().advance(within("a step in seconds, times the speed,", seconds * scale, 0, max_seconds));
  finish_change();
}

void Instance::play(std::string_view animation, const Playback& playback) {
  const Index index = checked_animation(engine(), animation, playback);
  engine().end_machine();
  engine().paused = false;
  engine().tracks.play(index, playback);
  finish_change();
}

void Instance::queue(std::string_view animation, const Playback& playback, double delay) {
  const Index index = checked_animation(engine(), animation, playback);
  within("a delay", delay, 0);
  engine().end_machine();
  engine().tracks.queue(index, playback, delay);
  finish_change();
}

void Instance::stop(unsigned track) {
  engine().tracks.stop(track);
  finish_change();
}

void Instance::stop_all() {
  engine().end_machine();
  engine().tracks.clear();
  engine().mixer.stop_all();
  finish_change();
}

void Instance::set_speed(double speed) {
  engine().speed = within("a speed", speed);
}

void Instance::set_paused(bool paused) {
  engine().paused = paused;
}

void Instance::set_paused(unsigned track, bool paused) {
  playing_entry(engine(), track).playhead.paused = paused;
}

void Instance::set_speed(unsigned track, double speed) {
  playing_entry(engine(), track).playhead.speed = within("a speed", speed);
}

void Instance::set_weight(unsigned track, double weight) {
  playing_entry(engine(), track).weight = within("a weight", weight);
}

void Instance::seek(double seconds) {
  if (engine().machine) throw Error("a state machine cannot seek");
  engine().seek(within("a time to seek to", seconds, 0, max_seconds));
  finish_change();
}

std::optional<TrackState> Instance::track(unsigned track) const {
  const Tracks::Entry* entry = engine().tracks.current(track);
  if (entry == nullptr) return std::nullopt;
  const AnimationInfo& animation = engine().doc.contents.animations[entry->animation];
  return TrackState{animation.name, entry->playhead.time,
                    entry->playhead.finished(animation.duration) && !entry->end_owed};
}

void Instance::start_machine(std::string_view name) {
  const model::Names& machines = engine().doc.machine_names;
  engine().start_machine(name.empty() && machines.size() > 0 ? 0 : machines.require(name, "state machine"));
  finish_change();
}

void Instance::set_input(std::string_view name, const InputValue& value) {
  const Index index = machine_input(engine(), name);
  engine().machine->inputs().set(index, value);
  finish_change();
}

void Instance::fire(std::string_view name) {
  const Index index = machine_input(engine(), name);
  engine().machine->inputs().fire(index);
  finish_change();
}

InputValue Instance::input(std::string_view name) const {
  const Index index = machine_input(engine(), name);
  return engine().machine->inputs()[index];
}

void Instance::pointer(PointerAction action, Point at) {
  const Point checked{within("a pointer's x", at.x), within("a pointer's y", at.y)};
  if (engine().machine) engine().machine->pointer(action, checked);
}

void Instance::clear_overrides() {
  engine().overrides.bones.clear();
  engine().overrides.slots.clear();
}

std::span<const LayerState> Instance::states() const {
  return engine().machine ? engine().machine->states() : std::span<const LayerState>();
}

void Instance::set_skin(std::string_view skin) {
  engine().rig.set_skin(skin.empty() ? none : engine().doc.skin_names.require(skin, "skin"));
  finish_change();
}

void Instance::set_placement(const Placement& placement) {
  const Point scale{within("a scale", placement.scale_x), within("a scale", placement.scale_y)};
  const Point position{within("a position", placement.x), within("a position", placement.y)};
  const double angle = within("an angle", placement.angle) * (pi / 180);
  Rig& rig = engine().rig;
  rig.placement_scale = scale;
  rig.placement = {scale.x, 0, 0, scale.y, position.x, position.y};
  if (angle == 0) return;
  const auto [sine, cosine] = js::sin_cos(angle);
  rig.placement =
      Matrix{cosine, sine, -sine, cosine, position.x, position.y} * Matrix{scale.x, 0, 0, scale.y};
}

void Instance::set_offset(std::string_view bone, const BoneOffset& offset) {
  const Index index = engine().doc.bone_names.require(bone, "bone");
  for (const double number :
       {offset.position.x, offset.position.y, offset.rotation, offset.skew, offset.scale.x, offset.scale.y})
    within("each number of an offset", number);
  engine().rig.offsets.resize(engine().doc.bones.size());
  engine().rig.offsets[index] = offset;
}

BoneOffset Instance::offset(std::string_view bone) const {
  const Index index = engine().doc.bone_names.require(bone, "bone");
  return engine().rig.offsets.empty() ? BoneOffset() : engine().rig.offsets[index];
}

void Instance::set_text(std::string_view slot, std::optional<std::string_view> text) {
  engine().painter.set_text(engine().doc.slot_names.require(slot, "slot"), text);
  finish_change();
}

void Instance::set_emitting(std::string_view slot, bool emitting) {
  engine().overrides.set_emitting(engine().rig, engine().doc.slot_names.require(slot, "slot"), emitting);
}

void Instance::emit_particles(std::string_view slot, unsigned count) {
  engine().rig.particles.request(engine().doc.slot_names.require(slot, "slot"), count);
}

void Instance::reset_physics() {
  for (std::optional<Springs>& springs : engine().rig.springs) springs.reset();
}

Voice Instance::play_sound(std::string_view sound, double volume) {
  const Index index = engine().doc.find_sound(sound);
  if (index == none) throw Error(unknown_name("sound", sound, engine().doc.sound_names.all()));
  const Voice voice = engine().mixer.play({index, {}, within("a volume", volume, 0)});
  finish_change();
  return voice;
}

void Instance::stop_sound(Voice voice, std::optional<double> fade) {
  within("a fade", fade.value_or(0), 0);
  engine().mixer.stop(voice, fade);
  finish_change();
}

void Instance::fade_sound(Voice voice, double volume, double duration) {
  engine().mixer.fade(voice, within("a volume", volume, 0), within("a fade", duration, 0));
  finish_change();
}

void Instance::set_muted(std::string_view bus, bool muted) {
  const Index index = engine().doc.bus_names.require(bus, "bus");
  if (engine().machine) {
    engine().machine->inputs().set_muted(index, muted);
  } else {
    engine().mixer.set_muted(index, muted);
  }
  finish_change();
}

bool Instance::muted(std::string_view bus) const {
  return engine().mixer.muted(engine().doc.bus_names.require(bus, "bus"));
}

std::span<const Matrix> Instance::bones() const {
  return engine().rig.world;
}

const Matrix& Instance::bone(std::string_view name) const {
  return engine().rig.world[engine().doc.bone_names.require(name, "bone")];
}

std::optional<std::string_view> Instance::parent(std::string_view bone) const {
  const model::Document& doc = engine().doc;
  const Index index = doc.bones[doc.bone_names.require(bone, "bone")].parent;
  if (index == none) return std::nullopt;
  return doc.bone_names.name(index);
}

SlotState Instance::slot(std::size_t index) const {
  const Engine& parts = engine();
  if (index >= parts.doc.slots.size()) {
    throw Error(fmt::format("there is no slot {} among {}", index, counted(parts.doc.slots.size(), "slot")));
  }
  const model::SlotPose& pose = parts.rig.pose.slots[index];
  SlotState state{std::nullopt, pose.color, pose.dark};
  if (pose.label < parts.doc.labels.size()) state.attachment = parts.doc.labels[pose.label].name;
  if (pose.label == unlisted_label) {
    const auto set = parts.overrides.slots.find(static_cast<Index>(index));
    if (set != parts.overrides.slots.end()) state.attachment = set->second.unlisted_name;
  }
  return state;
}

std::optional<Matrix> Instance::point(std::string_view slot) const {
  const Index index = engine().doc.slot_names.require(slot, "slot");
  const model::Attachment* shown = engine().rig.shown(index);
  if (shown == nullptr || shown->kind != AttachmentKind::point) return std::nullopt;
  return engine().rig.slot_world(index) * std::get<model::Anchor>(shown->more).local;
}

bool Instance::hit_test(std::string_view slot, Point at) {
  return engine().hit_areas.hit(engine().doc.slot_names.require(slot, "slot"), at);
}

Drawing Instance::draw() {
  return engine().draw();
}

Bounds Instance::bounds() {
  Engine& parts = engine();
  if (!parts.boxes_collected) parts.hit_areas.collect_boxes();
  parts.boxes_collected = true;
  return parts.hit_areas.bounds();
}

ListenerId Instance::listen(std::function<void(const Notice&)> listener) {
  return engine().outbox.listeners.add(std::move(listener));
}

void Instance::remove_listener(ListenerId id) {
  engine().outbox.listeners.remove(id);
}

}  // namespace rigproof::openbone
