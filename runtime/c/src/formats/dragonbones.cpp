#include <array>
#include <string>
#include <vector>

#include "instance.h"
#include "rigproof/dragonbones/inspection.h"
#include "rigproof/dragonbones/rig.h"
#include "rigproof/error.h"

namespace rigproof::c_api {
namespace {

namespace db = dragonbones;

static_assert(static_cast<int>(db::FadeOut::single) == RIGPROOF_FADE_SINGLE &&
              static_cast<int>(db::BoxShape::polygon) == RIGPROOF_POLYGON);

void describe_event(Arena& arena, const db::Event& from, rigproof_event& event) {
  // In the order of db::EventType.
  constexpr std::array types{RIGPROOF_EVENT_START,
                             RIGPROOF_EVENT_LOOP,
                             RIGPROOF_EVENT_COMPLETE,
                             RIGPROOF_EVENT_FADE_IN,
                             RIGPROOF_EVENT_FADE_IN_COMPLETE,
                             RIGPROOF_EVENT_FADE_OUT,
                             RIGPROOF_EVENT_FADE_OUT_COMPLETE,
                             RIGPROOF_EVENT_CUSTOM,
                             RIGPROOF_EVENT_SOUND};
  event.type = types.at(static_cast<std::size_t>(from.type));
  event.name = arena.text(from.name);
  event.animation = arena.text(from.animation);
  event.time = from.time;
  event.source = static_cast<std::uint64_t>(from.source);
  event.rig = arena.text(from.rig);
  event.bone = arena.text(from.bone);
  event.slot = arena.text(from.slot);
  event.ints = from.ints.data();
  event.int_count = from.ints.size();
  event.floats = from.floats.data();
  event.float_count = from.floats.size();
  event.strings = arena.texts(from.strings, event.string_count);
  if (from.type == db::EventType::sound) event.sound = new_sound(arena);
}

db::FadeDef fade_def_of(const rigproof_play_options& options) {
  if (options.others < 0 || options.others > RIGPROOF_FADE_SINGLE)
    throw Error("there is no fade mode " + std::to_string(options.others));
  db::FadeDef def{.duration = unless_unset(options.duration),
                  .times = times_of(options.times),
                  .layer = options.layer,
                  .group = std::string(optional_name(options.group).value_or("")),
                  .others = static_cast<db::FadeOut>(options.others),
                  .speed = unless_unset(options.speed),
                  .weight = options.weight,
                  .additive = options.additive != 0,
                  .start = options.start,
                  .auto_fade_out = unless_unset(options.auto_fade_out),
                  .display_control = options.display_control != 0,
                  .reset_to_pose = options.reset_to_pose != 0};
  for (std::size_t i = 0; i < options.mask_count; ++i)
    def.mask.emplace_back(given(given(options.mask, "mask")[i], "mask[i]"));
  return def;
}

class DragonBonesInstance final : public Instance {
 public:
  DragonBonesInstance(std::shared_ptr<const Asset> owner, db::Rig rig)
      : Instance(std::move(owner)), rig_(std::move(rig)) {}
  ~DragonBonesInstance() override {
    if (subscription_) rig_.remove_listener(*subscription_);  // Another handle may keep the rig playing.
  }

  void play(std::string_view animation, std::optional<int> times) override { rig_.play(animation, times); }
  void fade(std::string_view animation, const rigproof_play_options& options) override {
    rig_.fade_in(animation, fade_def_of(options));
  }
  void set_speed(Name animation, double factor) override {
    animation ? rig_.playback(animation).set_speed(factor) : rig_.set_speed(factor);
  }
  void set_weight(Name animation, double weight) override { rig_.playback(animation).set_weight(weight); }
  void seek(Name animation, double seconds) override { rig_.playback(animation).seek(seconds); }
  void set_paused(Name animation, bool paused) override {
    if (paused) return animation ? rig_.playback(animation).stop() : rig_.stop();
    for_runs_of(animation, [](const db::Playback& run) { run.resume(); });
  }
  void stop(Name animation) override {
    for_runs_of(animation, [](const db::Playback& run) { run.fade_out(0); });
  }
  void fade_out(Name animation, double seconds, bool pause) override {
    rig_.playback(animation).fade_out(seconds, pause);
  }
  void set_parameter(Name animation, double x) override { rig_.playback(animation).set_parameter(x); }

  void set_flip(bool x, bool y) override { rig_.set_flip(x, y); }
  void set_skin(Name skin) override { rig_.set_skin(skin ? *skin : default_skin()); }
  void set_display(std::string_view slot, int index) override { rig_.set_display(slot, index); }
  void nest(std::string_view slot, Name rig) override { rig_.nest(slot, rig); }
  std::shared_ptr<Instance> open_nested(std::string_view slot) override {
    std::optional<db::Rig> guest = rig_.nested(slot);
    return guest ? std::make_shared<DragonBonesInstance>(asset(), std::move(*guest)) : nullptr;
  }

  List<rigproof_draw_item> draw_list(Arena& arena) override {
    return list_items(arena, rig_.draw_list(), [](rigproof_draw_item&, std::size_t) {});
  }

  List<rigproof_bone> bones(Arena& arena) override {
    db::inspection::list_bones(rig_, bones_);
    return list_of(arena, bones_, [&](const db::inspection::PosedBone& bone) {
      char* name = arena.array<char>(bone.path.size() + bone.name.size() + 1);
      std::copy(bone.name.begin(), bone.name.end(), std::copy(bone.path.begin(), bone.path.end(), name));
      return describe_bone(name, bone.matrix, !bone.path.empty());
    });
  }

  Matrix bone_matrix(std::string_view bone) override { return rig_.bone(bone); }

  List<rigproof_box> boxes(Arena& arena) override {
    return list_of(arena, rig_.boxes(), [&](const db::BoxItem& box) {
      return rigproof_box{arena.text(box.name), "", box.vertices.data(), box.vertices.size() / 2,
                          static_cast<rigproof_shape>(box.shape)};
    });
  }

  const rigproof_playback* playback(Arena& arena, Name animation) override {
    const db::Playback run = rig_.playback(animation);
    if (!run) return nullptr;
    return arena.keep(rigproof_playback{arena.text(run.animation()), run.time(), run.completed()});
  }

  const rigproof_hit* hit_point(Arena& arena, Point point) override {
    const auto slot = rig_.hit(point);
    return slot ? arena.keep(rigproof_hit{arena.text(*slot)}) : nullptr;
  }

  const rigproof_hit* hit_segment(Arena& arena, Point from, Point to) override {
    const auto hit = rig_.hit(from, to);
    if (!hit) return nullptr;
    const auto both = [&](Point a, Point b) { return arena.numbers({a.x, a.y, b.x, b.y}); };
    return arena.keep(rigproof_hit{arena.text(hit->slot), both(hit->first, hit->last),
                                   both(hit->first_normal, hit->last_normal)});
  }

  std::uint64_t id() override { return static_cast<std::uint64_t>(rig_.id()); }

 private:
  void advance(double seconds) override { rig_.advance(seconds); }

  void subscribe() override {
    subscription_ = rig_.on_event([this](const db::Event& from) {
      tell([&](Arena& arena, rigproof_event& event) { describe_event(arena, from, event); });
    });
  }

  /// The one of that name, or else the first.
  [[nodiscard]] std::string_view default_skin() const {
    constexpr std::string_view usual = "default";
    const rigproof_rig_info& rig = rig_info(rig_.name());
    const std::span skins(rig.skins, rig.skin_count);
    return skins.empty() || std::find(skins.begin(), skins.end(), usual) != skins.end() ? usual
                                                                                        : skins.front();
  }

  /// The latest run of one animation, or of each.
  template <class Action>
  void for_runs_of(Name animation, Action action) {
    if (animation) return action(rig_.playback(animation));
    const rigproof_rig_info& rig = rig_info(rig_.name());
    for (const auto* one : std::span(rig.animations, rig.animation_count)) action(rig_.playback(one->name));
  }

  db::Rig rig_;
  std::optional<ListenerId> subscription_;
  std::vector<db::inspection::PosedBone> bones_;
};

class DragonBonesAsset final : public Asset {
 public:
  explicit DragonBonesAsset(const db::Asset& loaded) : Asset(RIGPROOF_DRAGONBONES), loaded_(loaded) {
    info_.rigs = arena_.list(loaded.rigs(), info_.rig_count, [&](const std::string& name) {
      rigproof_rig_info rig = describe_rig(name, loaded.animations(name));
      rig.skins = arena_.texts(loaded.skins(name), rig.skin_count);
      return rig;
    });
    describe_texture_files(loaded.textures());
    info_.warnings = arena_.texts(loaded.warnings(), info_.warning_count);
  }

  [[nodiscard]] std::shared_ptr<Instance> instantiate(Name rig) const override {
    return std::make_shared<DragonBonesInstance>(shared_from_this(), db::Rig(loaded_, rig));
  }

 private:
  db::Asset loaded_;
};

}  // namespace

std::shared_ptr<const Asset> load_dragonbones(const LoadRequest& request) {
  const db::Defects defects = request.options.reference_defects != 0 ? db::Defects::all() : db::Defects();
  return std::make_shared<DragonBonesAsset>(
      db::Asset::parse({request.main.name, request.main.bytes}, request.atlases_as<db::Source>(), defects));
}

}  // namespace rigproof::c_api
