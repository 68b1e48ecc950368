#include "rigproof/instance.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "rigproof/support/binding.h"
#include "rigproof/support/wording.h"

namespace rigproof {
namespace {

double checked_number(double number, std::string_view what) {
  if (!std::isfinite(number)) throw Error(fmt::format("{} must be finite, not {}", what, number));
  return number;
}

Point checked_point(Point point, std::string_view what) {
  return {checked_number(point.x, what), checked_number(point.y, what)};
}

std::optional<int> checked_times(std::optional<int> times) {
  if (times && *times < 0) throw Error(fmt::format("`times` cannot be {}", *times));
  return times;
}

Instance::Name checked_animation(const RigInfo& rig, Instance::Name name) {
  const auto is_it = [&](const AnimationInfo& animation) { return animation.name == *name; };
  if (!name || std::ranges::any_of(rig.animations, is_it)) return name;
  std::vector<std::string> known;
  known.reserve(rig.animations.size());
  for (const AnimationInfo& animation : rig.animations) known.push_back(animation.name);
  throw Error(unknown_name("animation", *name, known));
}

}  // namespace

Instance::Instance(const Asset& asset, Name rig, const InstanceOptions& options)
    : bound_(asset.bound_->instantiate(asset.bound_->rig(rig), options)) {}

binding::Instance& Instance::bound() const {
  if (!bound_) throw Error("this instance has been moved from");
  return *bound_;
}

void* Instance::own(const char* type) const {
  return bound().own(type);
}

void Instance::advance(double seconds) {
  if (checked_number(seconds, "a step") < 0)
    throw Error("a step cannot be negative; set a negative speed instead");
  bound().advance(seconds);
}

ListenerId Instance::listen(std::function<void(const Event&)> listener) {
  return bound().listen(std::move(listener));
}

void Instance::remove_listener(ListenerId id) {
  bound().remove_listener(id);
}

// In OpenBone the next three may tell a listener of sounds that end, so each holds on to the instance.

void Instance::play(std::string_view animation, std::optional<int> times) {
  binding::Instance::Hold(bound())->play(animation, checked_times(times));
}

void Instance::fade(std::string_view animation, const FadeOptions& options) {
  checked_times(options.times);
  binding::Instance::Hold(bound())->fade(animation, options);
}

void Instance::stop(Name animation) {
  binding::Instance::Hold(bound())->stop(checked_animation(rig(), animation));
}

void Instance::fade(std::string_view animation, double seconds, std::optional<int> times) {
  if (seconds < 0) throw Error(fmt::format("a fade cannot take {} seconds", seconds));
  fade(animation, {.seconds = seconds, .times = times});
}

void Instance::set_paused(bool paused, Name animation) {
  bound().set_paused(paused, checked_animation(rig(), animation));
}

void Instance::set_speed(double factor, Name animation) {
  bound().set_speed(checked_number(factor, "a speed"), checked_animation(rig(), animation));
}

void Instance::set_weight(double weight, Name animation) {
  bound().set_weight(checked_number(weight, "a weight"), checked_animation(rig(), animation));
}

void Instance::seek(double seconds, Name animation) {
  bound().seek(checked_number(seconds, "a time"), checked_animation(rig(), animation));
}

std::optional<Playback> Instance::playback(Name animation) const {
  return bound().playback(checked_animation(rig(), animation));
}

void Instance::set_placement(const Placement& placement) {
  bound().set_placement({checked_point(placement.position, "a position"),
                         checked_number(placement.angle, "an angle"),
                         checked_point(placement.scale, "a scale")});
}

void Instance::set_flip(bool x, bool y) {
  bound().set_flip(x, y);
}

void Instance::set_skin(Name skin) {
  bound().set_skin(skin);
}

void Instance::set_offset(std::string_view bone, const BoneOffset& offset) {
  const auto& [position, rotation, skew, scale, mode] = offset;
  for (const double number : {position.x, position.y, rotation, skew, scale.x, scale.y})
    checked_number(number, "each number of an offset");
  if (mode > OffsetMode::none) throw Error(fmt::format("there is no offset mode {}", static_cast<int>(mode)));
  bound().set_offset(bone, offset);
}

BoneOffset Instance::offset(std::string_view bone) const {
  return bound().offset(bone);
}

Instance::Name Instance::parent(std::string_view bone) const {
  return bound().parent(bone);
}

std::vector<std::string_view> Instance::bone_names() const {
  return bound().bone_names();
}

std::vector<std::string_view> Instance::slot_names() const {
  return bound().slot_names();
}

BatchList Instance::batches() const {
  return bound().batches();
}

std::span<const TextureInfo> Instance::textures() const {
  return bound().textures();
}

std::optional<std::size_t> Instance::first_texture(const Asset& asset) const {
  return bound().first_texture(*asset.bound_);
}

std::int32_t Instance::texture_index(const DrawItem& item) const {
  return bound().texture_index(item);
}

DrawList Instance::draw_list() const {
  return bound().draw_list();
}

Matrix Instance::bone(std::string_view name) const {
  return bound().bone(name);
}

std::span<const Bone> Instance::bones() const {
  return bound().bones();
}

std::span<const Bone> Instance::points() const {
  return bound().points();
}

std::span<const Box> Instance::boxes() const {
  return bound().boxes();
}

Instance::Name Instance::hit(Point point) const {
  return bound().hit(checked_point(point, "a point"));
}

bool Instance::hits(std::string_view slot, Point point) const {
  return bound().hits(slot, checked_point(point, "a point"));
}

std::optional<Instance> Instance::nested(std::string_view slot) const {
  std::shared_ptr<binding::Instance> guest = bound().nested(slot);
  return guest ? std::optional(Instance(std::move(guest))) : std::nullopt;
}

std::uint64_t Instance::id() const {
  return bound().id();
}

const RigInfo& Instance::rig() const {
  return bound().current_rig();
}

Asset Instance::asset() const {
  return Asset(bound().asset);
}

}  // namespace rigproof
