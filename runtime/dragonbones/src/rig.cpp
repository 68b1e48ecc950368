#include "rigproof/dragonbones/rig.h"

#include <algorithm>

#include "node_lookup.h"
#include "play/stages.h"
#include "rigproof/support/wording.h"

namespace rigproof::dragonbones {
namespace {

const model::Animation& animation_named(const play::Node& node, std::string_view name) {
  if (const model::Animation* animation = play::find_animation(node, name)) return *animation;
  std::vector<std::string> names;
  for (const model::Animation* known : play::animations_of(node)) names.push_back(known->name);
  throw Error(node.armature.model->file, unknown_name("animation", name, names));
}

/// An animation that the rig has given up may still run.
const play::Run* latest_run(const play::Node& node, std::optional<std::string_view> animation,
                            std::optional<int> layer, bool with_children) {
  for (auto place = node.active.rbegin(); place != node.active.rend(); ++place) {
    const play::Run& run = **place;
    if ((!animation || run.animation->name == *animation) && (!layer || run.layer == *layer) &&
        (with_children || run.parent == nullptr))
      return &run;
  }
  if (animation) animation_named(node, *animation);
  return nullptr;
}

double seconds_at(const model::Animation& animation, Position place) {
  require_finite(place.value, "a position");
  if (place.unit == Position::Unit::seconds) return place.value;
  if (place.unit == Position::Unit::progress) return animation.duration * std::max(place.value, 0.0);
  return animation.frames > 0 ? animation.duration * place.value / animation.frames : 0;
}

}  // namespace

std::string_view name_of(EventType type) {
  static constexpr std::array<std::string_view, 9> names{"start",           "loopComplete",   "complete",
                                                         "fadeIn",          "fadeInComplete", "fadeOut",
                                                         "fadeOutComplete", "frameEvent",     "soundEvent"};
  return names.at(static_cast<std::size_t>(type));
}

Rig::Rig(const Asset& asset, std::optional<std::string_view> armature)
    : world_(std::make_shared<play::World>(asset.model_)) {
  const model::Model& model = *asset.model_;
  node_ = play::build_node(*world_, armature ? armature_named(model, *armature) : model.armatures.front());
  world_->root = node_;
  play::set_scheduled(*node_, true);
}

Rig::Rig(std::shared_ptr<play::World> world, std::shared_ptr<play::Node> node)
    : world_(std::move(world)), node_(std::move(node)) {}

play::Node& Rig::node() const {
  if (!node_) throw Error("this rig has been moved from");
  return *node_;
}

Playback Rig::play(std::string_view animation, std::optional<int> times) {
  return fade_in(animation, {.duration = 0, .times = times, .others = FadeOut::all});
}

Playback Rig::fade_in(std::string_view animation, const FadeDef& def) {
  require_finite(def.duration.value_or(0), "a fade's duration");
  require_finite(def.speed.value_or(0), "a speed");
  require_finite(def.weight, "a weight");
  require_finite(def.start, "a start");
  require_finite(def.length, "a length");
  require_finite(def.auto_fade_out.value_or(0), "a fade's duration");
  for (const std::string& bone : def.mask) bone_named(node(), bone);
  const model::Animation& found = animation_named(node(), animation);
  world_->paused = false;
  return {node_, play::start_run(node(), found, def).serial};
}

Playback Rig::play_default(std::optional<int> times) {
  play::start_default(node(), times);
  world_->paused = false;
  if (node_->latest != nullptr) node_->latest->redirected = true;
  return handle_of(node_->latest);
}

Playback Rig::play_from(std::string_view animation, Position start, std::optional<int> times) {
  const double seconds = seconds_at(animation_named(node(), animation), start);
  return fade_in(animation, {.duration = 0, .times = times, .others = FadeOut::all, .start = seconds});
}

Playback Rig::stop_at(std::string_view animation, Position place) {
  Playback run = play_from(animation, place, 1);
  run.stop();
  return run;
}

void Rig::reset() {
  play::release_all(node());
  node_->was_reset = true;
}

Playback Rig::handle_of(const play::Run* run) const {
  return run ? Playback(node_, run->serial) : Playback();
}

Playback Rig::playback(std::optional<std::string_view> animation, std::optional<int> layer) const {
  return handle_of(animation || layer ? latest_run(node(), animation, layer, false) : node().latest);
}

Playback Rig::any_playback(std::string_view animation, std::optional<int> layer) const {
  return handle_of(latest_run(node(), animation, layer, true));
}

std::vector<AnimationInfo> Rig::animations() const {
  std::vector<AnimationInfo> infos;
  for (const model::Animation* animation : play::animations_of(node())) infos.push_back(info_of(*animation));
  return infos;
}

void Rig::set_inherit_animation(bool inherit) {
  node().inherits_animation = inherit;
}

void Rig::stop() {
  for (play::Run* run : node().active) run->stopped = true;
}

void Rig::set_paused(bool paused) {
  node().world.paused = paused;
}

void Rig::set_speed(double factor) {
  node().speed = require_finite(factor, "a speed");
}

void Rig::advance(double seconds) {
  if (require_finite(seconds, "a step") < 0)
    throw Error("a step cannot be negative; set a negative speed instead");
  // Quirk: a step of 0 does nothing, so it does not show a new animation's first pose.
  step(seconds == 0 ? std::nullopt : std::optional(seconds));
}

void Rig::pose() {
  step(0.0);
}

void Rig::step(std::optional<double> seconds) {
  if (node().world.delivering) throw Error("a listener cannot advance the rig that it listens to");
  // A listener may destroy this object.
  const std::shared_ptr<play::World> kept = world_->heard() ? world_ : nullptr;
  play::advance_world(*world_, seconds);
}

DrawList Rig::draw_list() {
  return play::draw_list_of(node().world);
}

ListenerId Rig::on_event(std::function<void(const Event&)> listener) {
  return node().world.listeners.add([call = std::move(listener)](const play::Notice& notice) {
    if (call && !notice.for_sound_listeners) call(notice.event);
  });
}

ListenerId Rig::on_sound(std::function<void(const Event&)> listener) {
  return node().world.listeners.add([call = std::move(listener)](const play::Notice& notice) {
    if (call && notice.for_sound_listeners) call(notice.event);
  });
}

void Rig::remove_listener(ListenerId id) {
  node().world.listeners.remove(id);
}

void Rig::set_flip(bool x, bool y) {
  play::Node& target = node();
  if (target.flip_x == x && target.flip_y == y) return;
  target.flip_x = x;
  target.flip_y = y;
  for (play::BoneState& bone : target.bones) bone.stale = bone.reposed = true;
}

void Rig::set_placement(const Matrix& placement) {
  for (const double number : {placement.a, placement.b, placement.c, placement.d, placement.x, placement.y})
    require_finite(number, "a placement");
  node().world.placement = placement == Matrix{} ? std::nullopt : std::optional(placement);
  world_->forget_output();
}

const Matrix* Rig::placement() const {
  return node().world.placement && node_ == world_->root ? &*world_->placement : nullptr;
}

void Rig::set_offset(std::string_view bone, const BoneOffset& offset) {
  for (const double number :
       {offset.position.x, offset.position.y, offset.rotation, offset.skew, offset.scale.x, offset.scale.y})
    require_finite(number, "an offset");
  play::set_offset(node(), bone_named(node(), bone), offset);
}

BoneOffset Rig::offset(std::string_view bone) const {
  const model::Index found = bone_named(node(), bone);
  return node_->extras->offsets.empty() ? BoneOffset{} : node_->extras->offsets[found];
}

void Rig::set_bone_visible(std::string_view bone, bool visible) {
  const model::Index found = bone_named(node(), bone);
  std::vector<bool>& hidden = node_->extras.edit().hidden_bones;
  hidden.resize(node_->bones.size());
  hidden[found] = !visible;
  world_->drawing.items_current = false;
}

bool Rig::bone_visible(std::string_view bone) const {
  return !node().hides_bone(bone_named(node(), bone));
}

std::optional<Rig> Rig::nested(std::string_view slot) const {
  const model::Index found = slot_named(node(), slot);
  const std::shared_ptr<play::Node>& guest = node_->slots[found].extras->guest;
  return guest ? std::optional(Rig(world_, guest)) : std::nullopt;
}

Asset Rig::asset() const {
  const model::Model* own = node().armature.model;
  return Asset(*std::ranges::find_if(world_->files, [&](const auto& file) { return file.get() == own; }));
}

std::string_view Rig::name() const {
  return node().armature.name;
}

RigId Rig::id() const {
  return node().id;
}

Matrix Rig::bone(std::string_view name) const {
  const Matrix& own = node().bones[bone_named(node(), name)].matrix;
  return placement() ? compose(*placement(), own) : own;
}

}  // namespace rigproof::dragonbones
