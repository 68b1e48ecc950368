#include <array>
#include <string>
#include <vector>

#include "instance.h"
#include "rigproof/error.h"
#include "rigproof/spriter/instance.h"
#include "rigproof/support/wording.h"

namespace rigproof::c_api {
namespace {

void describe_event(Arena& arena, const spriter::Event& from, rigproof_event& event) {
  // In the order of spriter::EventType.
  constexpr std::array types{RIGPROOF_EVENT_CUSTOM, RIGPROOF_EVENT_SOUND, RIGPROOF_EVENT_VARIABLE,
                             RIGPROOF_EVENT_TAG,    RIGPROOF_EVENT_LOOP,  RIGPROOF_EVENT_COMPLETE};
  event.type = types.at(static_cast<std::size_t>(from.type));
  event.name = arena.text(from.name);
  if (event.type == RIGPROOF_EVENT_VARIABLE)
    event.value = arena.keep(describe_value(arena, from.name, from.value));
  if (event.type == RIGPROOF_EVENT_TAG)
    event.value = arena.keep(describe_flag(arena, from.name, from.value == spriter::Value(1.0)));
  if (event.type == RIGPROOF_EVENT_SOUND) {
    rigproof_sound* sound = new_sound(arena);
    sound->file = arena.text(from.sound.file);
    sound->volume = from.sound.volume;
    sound->panning = from.sound.panning;
    event.sound = sound;
  }
}

rigproof_box describe_box(Arena& arena, const spriter::Box& box) {
  const auto corner = [&](double across, double down) {
    return box.world.apply({(across - box.pivot.x) * box.size.x, (down - box.pivot.y) * box.size.y});
  };
  const auto [a, b, c, d] = std::array{corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)};
  return {arena.text(box.name), "", arena.numbers({a.x, a.y, b.x, b.y, c.x, c.y, d.x, d.y}), 4,
          RIGPROOF_RECTANGLE};
}

class SpriterInstance final : public Instance {
 public:
  SpriterInstance(std::shared_ptr<const Asset> owner, const spriter::Asset& loaded,
                  const spriter::InstanceOptions& options)
      : Instance(std::move(owner)), played_(loaded, options), rig_(rig_info(options.entity)) {}

  void play(std::string_view animation, std::optional<int> times) override { played_.play(animation, times); }
  void fade(std::string_view animation, const rigproof_play_options& options) override {
    refuse_mixing_options(options);
    if (options.layer != 0) lacks("layers");
    if (options.speed != RIGPROOF_UNSET || options.weight != 1) lacks("`speed` or `weight` for a fade");
    played_.fade(animation, unless_unset(options.duration).value_or(0), times_of(options.times));
  }
  void set_speed(Name animation, double factor) override {
    if (plays(animation)) played_.set_speed(factor);
  }
  void set_weight(Name animation, double weight) override {
    if (!animation) refuse_null("animation");
    played_.blend(*animation, weight);
  }
  void seek(Name animation, double seconds) override {
    if (plays(animation)) played_.seek(seconds);
  }
  void set_paused(Name animation, bool paused) override {
    if (plays(animation)) played_.set_paused(paused);
  }

  void set_flip(bool x, bool y) override { place(placing_, {x ? -1.0 : 1.0, y ? -1.0 : 1.0}); }
  void set_placement(const Placing& placing) override { place(placing, flip_); }
  void set_character_map(Name map, bool on) override {
    if (!map) return played_.clear_character_maps();
    on ? played_.apply_character_map(*map) : played_.remove_character_map(*map);
  }

  List<rigproof_draw_item> draw_list(Arena& arena) override {
    return list_items(arena, played_.draw_list(), [&](rigproof_draw_item& item, std::size_t index) {
      const spriter::Sprite& sprite = played_.sprites()[index];
      item.attachment = arena.text(sprite.image);
      item.corners = sprite.corners.data();
    });
  }

  List<rigproof_bone> bones(Arena& arena) override {
    return list_of(arena, played_.bones(), [&](const spriter::Bone& bone) {
      return describe_bone(arena.text(bone.name), bone.world, bone.nested);
    });
  }

  Matrix bone_matrix(std::string_view name) override {
    for (const spriter::Bone& bone : played_.bones()) {
      if (bone.name == name) return bone.world;
    }
    std::vector<std::string> known;
    for (const spriter::Bone& bone : played_.bones()) known.emplace_back(bone.name);
    throw Error(unknown_name("bone", name, known));
  }

  List<rigproof_bone> points(Arena& arena) override {
    return list_of(arena, played_.points(), [&](const spriter::ActionPoint& point) {
      return describe_bone(arena.text(point.name), point.world);
    });
  }

  List<rigproof_box> boxes(Arena& arena) override {
    return list_of(arena, played_.boxes(), [&](const spriter::Box& box) { return describe_box(arena, box); });
  }

  List<rigproof_value> variables(Arena& arena) override {
    return list_of(arena, played_.variables(), [&](const spriter::Variable& variable) {
      rigproof_value value = describe_value(arena, variable.name, variable.value);
      value.owner = arena.text(variable.object);
      return value;
    });
  }

  List<rigproof_value> tags(Arena& arena) override {
    return list_of(arena, played_.tags(), [&](const spriter::Tag& tag) {
      rigproof_value value = describe_flag(arena, tag.name, true);
      value.owner = arena.text(tag.object);
      return value;
    });
  }

  const rigproof_playback* playback(Arena& arena, Name animation) override {
    if (!plays(animation) || rig_.animation_count == 0) return nullptr;
    return arena.keep(rigproof_playback{arena.text(played_.animation()), played_.time(), played_.finished()});
  }

  const rigproof_hit* hit_point(Arena& arena, Point point) override {
    for (const spriter::Box& box : played_.boxes()) {
      if (box.contains(point)) return arena.keep(rigproof_hit{arena.text(box.name)});
    }
    return nullptr;
  }

 private:
  void advance(double seconds) override { played_.advance(seconds); }

  void subscribe() override {
    played_.listeners().add([this](const spriter::Event& from) {
      tell([&](Arena& arena, rigproof_event& event) { describe_event(arena, from, event); });
    });
  }

  [[nodiscard]] bool plays(Name animation) const {
    if (animation) require_animation(rig_, *animation);
    return !animation || *animation == played_.animation();
  }

  void place(const Placing& placing, Point flip) {
    played_.set_placement(
        {placing.position, placing.degrees, {placing.scale.x * flip.x, placing.scale.y * flip.y}});
    placing_ = placing;
    flip_ = flip;
  }

  spriter::Instance played_;
  const rigproof_rig_info& rig_;
  Placing placing_;
  Point flip_{1, 1};
};

class SpriterAsset final : public Asset {
 public:
  SpriterAsset(const spriter::Asset& loaded, spriter::Defects defects)
      : Asset(RIGPROOF_SPRITER), loaded_(loaded), defects_(defects) {
    info_.rigs = arena_.list(loaded.entities(), info_.rig_count, [&](const spriter::EntityInfo& entity) {
      rigproof_rig_info rig = describe_rig(entity.name, entity.animations);
      rig.character_maps = arena_.texts(entity.character_maps, rig.character_map_count);
      return rig;
    });
    describe_texture_files(loaded.textures());
    info_.warnings = arena_.texts(loaded.warnings(), info_.warning_count);
  }

  [[nodiscard]] std::shared_ptr<Instance> instantiate(Name rig) const override {
    return std::make_shared<SpriterInstance>(shared_from_this(), loaded_,
                                             spriter::InstanceOptions{rig, defects_});
  }

 private:
  spriter::Asset loaded_;
  spriter::Defects defects_;
};

}  // namespace

std::shared_ptr<const Asset> load_spriter(const LoadRequest& request) {
  const auto& [name, bytes] = request.main;
  return std::make_shared<SpriterAsset>(
      request.may_find_atlases ? spriter::Asset::load(name)
                               : spriter::Asset::parse({name, bytes}, request.atlases_as<spriter::Source>()),
      request.options.reference_defects != 0 ? spriter::Defects::all() : spriter::Defects());
}

}  // namespace rigproof::c_api
