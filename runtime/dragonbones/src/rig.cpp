#include "rigproof/dragonbones/rig.h"

#include "load/bounds.h"
#include "lookup.h"
#include "play/stages.h"
#include "rigproof/support/wording.h"

namespace rigproof::dragonbones {
namespace {

const model::Animation& animation_named(const play::Node& node, std::string_view name) {
  const model::Armature& armature = node.armature;
  return armature.animations[look_up(armature.animation_names, armature.animations, "animation", name,
                                     node.world.model)];
}

model::Index bone_named(const play::Node& node, std::string_view name) {
  return look_up(node.armature.bone_names, node.armature.bones, "bone", name, node.world.model);
}

model::Index slot_named(const play::Node& node, std::string_view name) {
  const model::Index slot =
      look_up(node.armature.slot_names, node.armature.slots, "slot", name, node.world.model);
  if (node.slots.empty()) throw Error(node.world.model.file, "a rig without a skin has no slots");
  return slot;
}

void require_finite_point(Point point) {
  require_finite(point.x, "x");
  require_finite(point.y, "y");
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
  const model::Model& model = world_->model;
  node_ =
      play::build_node(*world_, armature ? armature_named(model, *armature) : model.armatures.front(), {}, 0);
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
  require_finite(def.auto_fade_out.value_or(0), "a fade's duration");
  for (const std::string& bone : def.mask) bone_named(node(), bone);
  const model::Animation& found = animation_named(node(), animation);
  world_->paused = false;
  return {node_, play::start_run(node(), found, def).serial};
}

Playback Rig::playback(std::optional<std::string_view> animation) const {
  const play::Run* run =
      animation ? play::find_run(node(), animation_named(node(), *animation)) : node().latest;
  return run ? Playback(node_, run->serial) : Playback();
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
  play::update_draw_list(node().world);
  return world_->drawing.items;
}

std::span<const BoxItem> Rig::boxes() {
  if (!node().world.boxes.current) play::build_boxes(*world_);
  return world_->boxes.items;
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

void Rig::set_skin(std::string_view skin) {
  const model::Armature& armature = node().armature;
  play::change_skin(node(), look_up(armature.skin_names, armature.skins, "skin", skin, world_->model));
  world_->forget_output();
}

void Rig::set_display(std::string_view slot, int index) {
  const model::Index found = slot_named(node(), slot);
  play::choose_display(*node_, found, index);
  play::update_slot(*node_, found);
  world_->forget_output();
}

void Rig::nest(std::string_view slot, std::optional<std::string_view> armature) {
  const model::Index found = slot_named(node(), slot);
  if (node_->depth >= load::max_depth)
    throw Error("rigs cannot nest more than " + counted(load::max_depth, "level"));
  play::change_guest(*node_, found, armature ? &armature_named(world_->model, *armature) : nullptr);
}

std::optional<Rig> Rig::nested(std::string_view slot) const {
  const model::Index found = slot_named(node(), slot);
  const std::shared_ptr<play::Node>& guest = node_->slots[found].guest;
  return guest ? std::optional(Rig(world_, guest)) : std::nullopt;
}

Asset Rig::asset() const {
  return Asset(node().world.asset);
}

std::string_view Rig::name() const {
  return node().armature.name;
}

RigId Rig::id() const {
  return node().id;
}

Matrix Rig::bone(std::string_view name) const {
  const Matrix& own = node().matrices[bone_named(node(), name)];
  return placement() ? compose(*placement(), own) : own;
}

std::optional<std::string_view> Rig::hit(Point point) {
  require_finite_point(point);
  if (placement() && placement()->determinant() == 0) return std::nullopt;
  const model::Index slot = play::hit_point(node(), placement() ? inverse(*placement()).apply(point) : point);
  return slot == model::none ? std::nullopt
                             : std::optional<std::string_view>(node_->armature.slots[slot].name);
}

std::optional<SegmentHit> Rig::hit(Point from, Point to) {
  require_finite_point(from);
  require_finite_point(to);
  if (!placement()) return play::hit_segment(node(), from, to);
  const Matrix& out = *placement();
  if (out.determinant() == 0) return std::nullopt;
  const Matrix in = inverse(out);
  const auto hit = play::hit_segment(node(), in.apply(from), in.apply(to));
  if (!hit) return std::nullopt;
  const auto normal = [&](Point own) { return unit_vector(direction_of(apply_linear(out, own))); };
  return SegmentHit{hit->slot, out.apply(hit->first), out.apply(hit->last), normal(hit->first_normal),
                    normal(hit->last_normal)};
}

}  // namespace rigproof::dragonbones
