// Loads a project from SCML or SCON, and makes any calls on an instance of it.
#include <array>
#include <optional>

#include "fuzz/checks.h"
#include "fuzz/dice.h"
#include "fuzz/target.h"
#include "rigproof/spriter/instance.h"
#include "scml_tree.h"

namespace rigproof::fuzz {
namespace {

using namespace spriter;

Defects any_defects(Dice& dice) {
  if (dice.flip()) return dice.flip() ? Defects::all() : Defects{};
  return {dice.flip(), dice.flip(), dice.flip(), dice.flip(), dice.flip(),
          dice.flip(), dice.flip(), dice.flip(), dice.flip(), dice.flip(),
          dice.flip(), dice.flip(), dice.flip(), dice.flip(), dice.flip()};
}

void touch_value(const Value& value) {
  if (const auto* text = std::get_if<std::string_view>(&value)) touch(*text);
}

void touch_event(const Event& event) {
  touch(name_of(event.type));
  touch(event.name);
  touch(event.sound.file);
  touch_value(event.value);
}

void read_frame(const Instance& instance, Dice& dice) {
  check_draw_list(instance.draw_list());
  require(instance.sprites().size() == instance.draw_list().size(), "each drawn item has a sprite");
  for (const Sprite& sprite : instance.sprites()) touch(sprite.image);
  for (const Bone& bone : instance.bones()) touch(bone.name);
  for (const ActionPoint& point : instance.points()) touch(point.name);
  for (const Event& event : instance.events()) touch_event(event);
  for (const Box& box : instance.boxes()) {
    if (box.contains({dice.coordinate(), dice.coordinate()})) touch(box.name);
  }
  for (const Variable& variable : instance.variables()) {
    touch_value(variable.value);
    require(instance.variable(variable.name, variable.object).has_value(), "a listed variable is found");
  }
  for (const Tag& tag : instance.tags())
    require(instance.has_tag(tag.name, tag.object), "a listed tag is on");
  require(instance.time() >= 0, "the time is a number, 0 or more");
  if (!instance.finished()) touch(instance.animation());
  touch(std::span(&instance.placement(), 1));
}

class SpriterGame {
 public:
  explicit SpriterGame(const Asset& asset) : asset_(asset), entities_(asset.entities()) {}

  void call(Dice& dice) {
    attempt([&] {
      if (!instance_ || dice.one_in(40)) start(dice);
      if (dice.one_in(3)) return advance(dice);
      dice.flip() ? change_playback(*instance_, dice) : change_other(*instance_, dice);
    });
  }

 private:
  void start(Dice& dice) {
    const EntityInfo& entity = dice.pick(entities_);
    const std::string name = dice.name(std::array{entity.name});
    instance_ = Instance(asset_, {dice.maybe<std::string_view>(name), any_defects(dice)});
    maps_ = entity.character_maps;
    animations_.clear();
    for (const AnimationInfo& animation : entity.animations) animations_.push_back(animation.name);
  }

  void advance(Dice& dice) {
    instance_->advance(dice.step());
    if (instance_) read_frame(*instance_, dice);
  }

  void change_playback(Instance& instance, Dice& dice) {
    const std::string animation = dice.name(animations_);
    const double number = dice.number();
    switch (dice.below(6)) {
      case 0:
        return instance.play(animation, dice.maybe(dice.integer(3)));
      case 1:
        return instance.fade(animation, number, dice.maybe(dice.integer(3)));
      case 2:
        return instance.blend(animation, number);
      case 3:
        return instance.seek(number);
      case 4:
        return instance.set_paused(dice.one_in(4));
      default:
        return instance.set_speed(dice.flip() ? 2 * number : -number);
    }
  }

  void change_other(Instance& instance, Dice& dice) {
    switch (dice.below(10)) {
      case 0:
        return instance.set_placement(
            {{dice.coordinate(), dice.coordinate()}, dice.number(360), {dice.number(2), dice.number(2)}});
      case 1:
      case 2:
        return instance.apply_character_map(dice.name(maps_));
      case 3:
        return instance.remove_character_map(dice.name(maps_));
      case 4:
        return instance.clear_character_maps();
      case 5:
        return instance.listeners().remove(static_cast<ListenerId>(dice.integer(3)));
      case 6:
        return use_moved_from(dice);
      case 7:
        return read_frame(instance, dice);
      case 8:
        return instance.set_offset(dice.name(instance.bone_names()),
                                   {.position = {dice.coordinate(), dice.coordinate()},
                                    .rotation = dice.number(4),
                                    .scale = {dice.number(2), dice.number(2)},
                                    .mode = static_cast<OffsetMode>(dice.below(3))});
      default:
        instance.listeners().add([this, dice](const Event& event) mutable { hear(event, dice); });
    }
  }

  void use_moved_from(Dice& dice) {
    Instance holder = std::move(*instance_);
    attempt([&] { change_playback(*instance_, dice); });
    instance_ = std::move(holder);
  }

  void hear(const Event& event, Dice& dice) {
    touch_event(event);
    if (callbacks_left_ == 0) return;
    --callbacks_left_;
    if (dice.one_in(16)) throw Error("the listener failed");
    dice.one_in(16) ? instance_.reset() : call(dice);
    touch_event(event);
  }

  Asset asset_;
  std::vector<EntityInfo> entities_;
  std::vector<std::string_view> animations_;
  std::vector<std::string_view> maps_;
  std::optional<Instance> instance_;
  int callbacks_left_ = 50;
};

void play_spriter(const Input& input) {
  std::vector<Source> atlases;
  atlases.reserve(input.atlases.size());
  for (const std::string& atlas : input.atlases) atlases.push_back({"sheet.json", atlas});
  const Asset asset = Asset::parse({"project", input.document}, atlases);
  for (const std::string_view texture : asset.textures()) touch(texture);
  for (const std::string& warning : asset.warnings()) touch(warning);
  SpriterGame game(asset);
  make_calls(game, input);
}

json::Value decode_scml(std::string_view bytes) {
  return tree_of_scml(bytes, "project");
}

std::vector<Input> scml_seeds() {
  std::vector<Input> seeds;
  for (const std::string_view ending : {".scml", ".xml"}) {
    for (const auto& file : fixtures("spriter", ending))
      seeds.push_back(seed_of(file, Asset::atlases_beside(file)));
  }
  return seeds;
}

std::vector<Input> scon_seeds() {
  std::vector<Input> seeds = scml_seeds();
  for (Input& seed : seeds) seed.document = json_of_tree(decode_scml(seed.document));
  for (const auto& file : fixtures("spriter", ".scon"))
    seeds.push_back(seed_of(file, Asset::atlases_beside(file)));
  return seeds;
}

}  // namespace

std::vector<Target> targets() {
  return {{"scml", scml_seeds, play_spriter, decode_scml, scml_of_tree}, {"scon", scon_seeds, play_spriter}};
}

}  // namespace rigproof::fuzz
