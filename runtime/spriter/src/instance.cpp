#include "rigproof/spriter/instance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "play/state.h"
#include "rigproof/playing.h"
#include "rigproof/support/wording.h"

namespace rigproof::spriter {
namespace {

constexpr double largest_argument = 1e12;

[[noreturn]] void refuse_number(std::string_view what, double value, double least, double most) {
  throw Error(fmt::format("{} must be from {:g} to {:g}, not {}", what, least, most, value));
}

void require_within(std::string_view what, double value, double least = -largest_argument,
                    double most = largest_argument) {
  if (!(value >= least && value <= most)) refuse_number(what, value, least, most);
}

template <class Named>
const Named& find_named(const Project& project, const std::vector<Named>& items, std::string_view kind,
                        std::string_view name) {
  for (const Named& item : items) {
    if (item.name == name) return item;
  }
  std::vector<std::string> known;
  known.reserve(items.size());
  for (const Named& item : items) known.push_back(item.name);
  throw Error(project.source, unknown_name(kind, name, known));
}

/// The entity's own copy of the name.
std::string_view name_among(const std::vector<std::string>& names, std::string_view kind,
                            std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw Error(unknown_name(kind, name, names));
  return *found;
}

[[noreturn]] void refuse_absent_bone(const State& state, std::string_view name) {
  std::vector<std::string> known;
  known.reserve(state.bones.size());
  for (const Bone& bone : state.bones) known.emplace_back(bone.name);
  throw Error(unknown_name("bone", name, known));
}

Playhead playhead_for(const State& state, std::string_view animation, std::optional<int> times) {
  require_within("times", times.value_or(0), 0);
  return Playhead::start(find_named(*state.project, state.entity->animations, "animation", animation), times);
}

void remap_files(State& state) {
  state.arranged.key = nullptr;
  state.mapped_files.resize(state.character_maps.empty() ? 0 : state.project->files.size());
  std::iota(state.mapped_files.begin(), state.mapped_files.end(), 0);
  for (const CharacterMap* map : state.character_maps) {
    for (const auto [from, to] : map->swaps) state.mapped_files[from] = to;
  }
}

void compute_frame(State& state, double milliseconds) {
  advance_clocks(state, milliseconds);
  collect_events(state);
  arrange_parts(state);
  if (state.sweep.finishes) state.events.push_back({EventType::finish});
  draw_parts(state);
  read_metadata(state);
}

void notify_listeners(State& state) {
  state.notifying = true;
  try {
    for (const Event& event : state.events) state.listeners.notify(event);
  } catch (...) {
    state.notifying = false;
    throw;
  }
  state.notifying = false;
}

}  // namespace

Instance::Instance(const Asset& asset, const InstanceOptions& options) : state_(std::make_shared<State>()) {
  State& self = *state_;
  self.project = asset.project_;
  const std::vector<Entity>& entities = self.project->entities;
  self.entity =
      options.entity ? &find_named(*self.project, entities, "entity", *options.entity) : entities.data();
  self.defects = options.defects;
  self.choices = options.choices;
  self.ends_on_reaching = options.ends_on_reaching;
  if (!self.entity->animations.empty()) self.playhead = Playhead::start(self.entity->animations.front(), {});
  // It can be drawn at once, but the events at time 0 wait for the first step, when there may be listeners.
  compute_frame(self, 0);
  self.events.clear();
  self.playhead.fresh = self.jumped = true;
}

State& Instance::state() const {
  if (!state_) throw Error("this instance was moved from");
  return *state_;
}

void Instance::play(std::string_view animation, std::optional<int> times) {
  fade(animation, 0, times);
}

void Instance::fade(std::string_view animation, double seconds, std::optional<int> times) {
  State& self = state();
  require_within("a fade's duration", seconds, 0);
  const Playhead next = playhead_for(self, animation, times);
  // Of an unfinished mix, the animation with the larger share fades out.
  const Playhead& leading = self.mix.weight > 0.5 ? self.mix.playhead : self.playhead;
  self.mix = seconds > 0 && !self.stopped ? Mix{leading, 1, seconds * 1000} : Mix{};
  self.playhead = next;
  self.jumped = true;
  self.paused = self.stopped = false;
}

void Instance::stop() {
  State& self = state();
  if (!self.entity->animations.empty()) self.playhead = Playhead::start(self.entity->animations.front(), {});
  self.mix = {};
  self.jumped = self.stopped = true;
}

void Instance::blend(std::string_view animation, double weight) {
  require_within("a blend's weight", weight, 0, 1);
  state().mix = {playhead_for(state(), animation, {}), weight};
}

void Instance::seek(double seconds) {
  require_within("the time", seconds);
  state().playhead.seek(seconds * 1000);
  state().jumped = true;
}

void Instance::set_paused(bool paused) {
  state().paused = paused;
}

void Instance::set_speed(double speed) {
  require_within("the speed", speed);
  state().speed = speed;
}

void Instance::set_placement(const Placement& placement) {
  const auto& [position, angle, scale] = placement;
  for (const double value : {position.x, position.y, angle, scale.x, scale.y}) {
    require_within("each number of a placement", value);
  }
  state().placement = placement;
  state().placement_matrix = matrix_of(placement);
}

void Instance::set_offset(std::string_view bone, const BoneOffset& offset) {
  State& self = state();
  const auto& [position, rotation, skew, scale, mode] = offset;
  for (const double value : {position.x, position.y, rotation, scale.x, scale.y}) {
    require_within("each number of an offset", value);
  }
  if (skew != 0) throw Unsupported("Spriter has no skew, so `skew` must be 0");
  if (self.offsets.insert_or_assign(name_among(self.entity->bone_names, "bone", bone), offset).second)
    self.arranged.key = nullptr;
}

BoneOffset Instance::offset(std::string_view bone) const {
  const State& self = state();
  const auto found = self.offsets.find(name_among(self.entity->bone_names, "bone", bone));
  return found != self.offsets.end() ? found->second : BoneOffset{};
}

void Instance::apply_character_map(std::string_view name) {
  State& self = state();
  const CharacterMap* map = &find_named(*self.project, self.entity->character_maps, "character map", name);
  std::erase(self.character_maps, map);
  self.character_maps.push_back(map);
  remap_files(self);
}

void Instance::remove_character_map(std::string_view name) {
  State& self = state();
  std::erase(self.character_maps,
             &find_named(*self.project, self.entity->character_maps, "character map", name));
  remap_files(self);
}

void Instance::clear_character_maps() {
  state().character_maps.clear();
  remap_files(state());
}

void Instance::advance(double seconds) {
  State& self = state();
  require_within("a step", seconds, 0);
  if (self.notifying) throw Error("a listener may not advance the instance that calls it");
  compute_frame(self, self.paused || self.stopped ? 0 : seconds * 1000 * self.speed);
  if (self.stopped) self.events.clear();
  if (self.events.empty() || self.listeners.empty()) return;
  const std::shared_ptr<State> keep_alive = state_;
  notify_listeners(*keep_alive);
}

Listeners<Event>& Instance::listeners() {
  return state().listeners;
}

std::span<const Event> Instance::events() const {
  return state().events;
}

DrawList Instance::draw_list() const {
  return state().draw_list;
}

std::span<const Sprite> Instance::sprites() const {
  return state().sprites;
}

std::span<const Bone> Instance::bones() const {
  return state().bones;
}

std::span<const Box> Instance::boxes() const {
  return state().boxes;
}

std::span<const ActionPoint> Instance::points() const {
  return state().points;
}

Matrix Instance::bone(std::string_view name) const {
  const auto found = std::ranges::find(state().bones, name, &Bone::name);
  if (found == state().bones.end()) refuse_absent_bone(state(), name);
  return found->world;
}

std::optional<std::string_view> Instance::parent(std::string_view bone) const {
  const State& self = state();
  const std::vector<Part>& parts = self.parts;
  for (const Part& part : parts) {
    if (part.kind != Kind::bone || self.name_of(part) != bone) continue;
    Index above = part.parent;
    while (above != none && parts[above].kind != Kind::bone) above = parts[above].parent;
    return above == none ? std::nullopt : std::optional(self.name_of(parts[above]));
  }
  refuse_absent_bone(state(), bone);
}

bool Instance::hits(std::string_view object, Point point) const {
  name_among(state().entity->object_names, "object", object);
  return std::ranges::any_of(boxes(),
                             [&](const Box& box) { return box.name == object && box.contains(point); });
}

std::vector<std::string_view> Instance::bone_names() const {
  return {state().entity->bone_names.begin(), state().entity->bone_names.end()};
}

std::vector<std::string_view> Instance::object_names() const {
  return {state().entity->object_names.begin(), state().entity->object_names.end()};
}

std::span<const Variable> Instance::variables() const {
  return state().variables;
}

std::span<const Tag> Instance::tags() const {
  return state().tags;
}

std::optional<Value> Instance::variable(std::string_view name, std::string_view object) const {
  for (const Variable& variable : variables()) {
    if (variable.name == name && variable.object == object) return variable.value;
  }
  return std::nullopt;
}

bool Instance::has_tag(std::string_view name, std::string_view object) const {
  const std::vector<Tag>& on = state().tags;
  return std::find(on.begin(), on.end(), Tag{object, name}) != on.end();
}

std::string_view Instance::animation() const {
  const Animation* current = state().playhead.animation;
  return current != nullptr && !state().stopped ? std::string_view(current->name) : std::string_view();
}

double Instance::time() const {
  return state().playhead.time / 1000;
}

bool Instance::finished() const {
  return state().playhead.finished;
}

const Placement& Instance::placement() const {
  return state().placement;
}

}  // namespace rigproof::spriter
