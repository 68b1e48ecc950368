// Loads a skeleton, JSON or binary, with its atlases, and makes any calls on a rig and on those nested in it.
#include <optional>

#include "dbbin_tree.h"
#include "fuzz/checks.h"
#include "fuzz/dice.h"
#include "fuzz/target.h"
#include "inspect/collect.h"
#include "rigproof/dragonbones/inspection.h"

namespace rigproof::fuzz {
namespace {

using namespace dragonbones;

Defects any_defects(Dice& dice) {
  if (!dice.one_in(3)) return dice.flip() ? Defects::all() : Defects{};
  Defects defects;
  for (std::size_t defect = 0; defect < defect_count; ++defect) {
    if (dice.flip()) defects.add(static_cast<Defect>(defect));
  }
  return defects;
}

FadeDef any_fade(const model::Armature& armature, Dice& dice) {
  FadeDef def{dice.maybe(dice.number()), dice.maybe(dice.integer(3)), dice.integer(2),
              dice.flip() ? "" : "arms", static_cast<FadeOut>(dice.below(5))};
  if (dice.one_in(4)) def.speed = dice.number(3);
  if (dice.one_in(4)) def.weight = dice.number();
  if (dice.one_in(4)) def.start = dice.number();
  if (dice.one_in(4)) def.auto_fade_out = dice.number();
  while (dice.one_in(4)) def.mask.push_back(dice.name(model::names_of(armature.bones)));
  def.additive = dice.one_in(4);
  def.display_control = !dice.one_in(4);
  def.reset_to_pose = !dice.one_in(4);
  return def;
}

void touch_event(const Event& event) {
  for (const auto text :
       {name_of(event.type), event.rig, event.animation, event.name, event.bone, event.slot})
    touch(text);
  touch(event.ints);
  touch(event.floats);
  for (const std::string& text : event.strings) touch(text);
}

void steer(const Playback& playback, Dice& dice) {
  if (playback && !playback.completed() && playback.time() > 0) touch(playback.animation());
  const double number = dice.number(2);
  switch (dice.below(8)) {
    case 0:
      return playback.stop();
    case 1:
      return playback.resume();
    case 2:
      return playback.set_speed(dice.flip() ? number : -number);
    case 3:
      return playback.set_weight(number);
    case 4:
      return playback.set_parameter(number);
    case 5:
      return playback.fade_out(number, dice.flip());
    default:
      return playback.seek(number);
  }
}

void inspect(const Rig& rig, const model::Armature& armature, Dice& dice) {
  using namespace inspection;
  std::vector<PosedBone> bones;
  list_bones(rig, bones);
  std::vector<std::string> names;
  names.reserve(bones.size());
  for (const PosedBone& bone : bones) names.push_back(std::string(bone.path).append(bone.name));
  const std::string bone = dice.name(names);
  std::string slot = dice.name(model::names_of(armature.slots));
  if (dice.one_in(4)) slot = bone.substr(0, bone.rfind('/') + 1) + slot;
  (void)features_in_use(rig);
  (void)defects_met(rig);
  (void)values_per_frame(rig);
  (void)explain_bone(rig, bone, static_cast<BonePart>(dice.below(2)));
  (void)explain_slot(rig, slot, static_cast<SlotPart>(dice.below(6)));
  (void)explain_event(rig, static_cast<EventType>(dice.below(9)), {});
  (void)(dice.flip() ? explain_order(rig, slot) : explain_rig(rig));
}

class DragonBonesGame {
 public:
  explicit DragonBonesGame(const Asset& asset) : asset_(asset), model_(Access::model(asset)) {}

  void call(Dice& dice) {
    static constexpr std::array kinds{&DragonBonesGame::advance,         &DragonBonesGame::advance,
                                      &DragonBonesGame::advance,         &DragonBonesGame::change_playback,
                                      &DragonBonesGame::change_playback, &DragonBonesGame::change_rig,
                                      &DragonBonesGame::query,           &DragonBonesGame::change_other};
    attempt([&] {
      if (!root_ || dice.one_in(60)) return start(dice);
      Rig& rig = guest_ && dice.one_in(3) ? *guest_ : *root_;
      (this->*dice.pick(kinds))(rig, model_.armatures[model_.armature_names.find(rig.name())], dice);
    });
  }

 private:
  void start(Dice& dice) {
    const std::string name = dice.name(asset_.rigs());
    root_ = Rig(asset_, dice.maybe<std::string_view>(name));
    if (!dice.one_in(4)) root_->on_event(touch_event);
    for (const std::string& skin : asset_.skins(root_->name())) touch(skin);
    const std::vector<AnimationInfo> animations = asset_.animations(root_->name());
    if (animations.empty()) return;
    const std::string& animation = dice.pick(animations).name;
    (void)inspection::key_times(asset_, root_->name(), animation);
    playback_ = root_->play(animation);
  }

  void advance(Rig& rig, const model::Armature& /*armature*/, Dice& dice) {
    rig.advance(dice.step());
    if (root_ && !dice.one_in(4)) check_draw_list(root_->draw_list());
  }

  void change_playback(Rig& rig, const model::Armature& armature, Dice& dice) {
    const std::string animation = dice.name(model::names_of(armature.animations));
    switch (dice.below(12)) {
      case 0:
        return rig.stop();
      case 1:
        return rig.set_speed(dice.number(3));
      case 2:
      case 3:
        playback_ = rig.play(animation, dice.maybe(dice.integer(3)));
        return;
      case 4:
      case 5:
        return steer(playback_, dice);
      case 6:
      case 7:
        return steer(rig.playback(dice.maybe<std::string_view>(animation)), dice);
      default:
        playback_ = rig.fade_in(animation, any_fade(armature, dice));
    }
  }

  void change_rig(Rig& rig, const model::Armature& armature, Dice& dice) {
    const std::string slot = dice.name(model::names_of(armature.slots));
    if (dice.one_in(3)) return change_outfit(rig, armature, dice);
    switch (dice.below(7)) {
      case 0:
        return rig.set_flip(dice.flip(), dice.one_in(3));
      case 1:
        return rig.set_skin(dice.name(model::names_of(armature.skins)));
      case 2:
      case 3:
        return rig.set_display(slot, dice.integer(2));
      case 4:
        return rig.nest(slot, dice.maybe<std::string_view>(dice.name(asset_.rigs())));
      default:
        if (std::optional<Rig> nested = rig.nested(slot)) guest_ = std::move(nested);
    }
  }

  void change_outfit(Rig& rig, const model::Armature& armature, Dice& dice) {
    const std::string slot = dice.name(model::names_of(armature.slots));
    const std::string bone = dice.name(model::names_of(armature.bones));
    const model::Armature& lender = dice.pick(model_.armatures);
    const Donor donor{asset_, lender.name};
    const std::string from_slot = dice.name(model::names_of(lender.slots));
    switch (dice.below(9)) {
      case 0:
        return rig.replace_display(slot, donor, dice.name(model::names_of(lender.attachments)), {from_slot});
      case 1:
        return rig.replace_displays(slot, donor, from_slot);
      case 2:
        return rig.replace_skin(donor, "default", {.clear_others = dice.flip()});
      case 3:
        return rig.replace_animations(donor, dice.flip());
      case 4:
        return rig.attach(slot, dice.maybe(OwnAttachment{"own"}));
      case 5:
        return rig.set_offset(bone, {.rotation = dice.number(3), .mode = OffsetMode(dice.below(3))});
      case 6:
        return dice.flip() ? playback_.add_to_mask(bone) : playback_.remove_from_mask(bone);
      case 7:
        return inspection::imitate_frame_cache(rig, 24);
      default:
        dice.flip() ? rig.reset() : void(rig.play_default());
    }
  }

  void query(Rig& rig, const model::Armature& armature, Dice& dice) {
    check_draw_list(rig.draw_list());
    for (const BoxItem& box : rig.boxes()) {
      touch(box.name);
      check_triangles(box.vertices, {});
    }
    if (dice.flip()) inspect(rig, armature, dice);
    const Point from{dice.coordinate(), dice.coordinate()};
    touch(rig.hit(from).value_or(""));
    if (const auto hit = rig.hit(from, {dice.coordinate(), dice.coordinate()})) touch(hit->slot);
    (void)rig.id();
    (void)rig.bone(dice.name(model::names_of(armature.bones)));
  }

  void change_other(Rig& rig, const model::Armature& armature, Dice& dice) {
    const auto listener = [this, dice](const Event& event) mutable {
      if (--callbacks_left_ < 0) return;
      if (dice.one_in(16)) throw Error("the listener failed");
      dice.one_in(16) ? root_.reset() : call(dice);
      touch_event(event);
    };
    switch (dice.below(6)) {
      case 0:
        return rig.remove_listener(static_cast<ListenerId>(dice.integer(3)));
      case 1: {
        Rig holder = std::move(rig);
        attempt([&] { change_playback(rig, armature, dice); });  // NOLINT(bugprone-use-after-move)
        rig = std::move(holder);
        return;
      }
      case 2:
        rig.on_sound(listener);
        return;
      default:
        rig.on_event(listener);
    }
  }

  const Asset& asset_;
  const model::Model& model_;
  std::optional<Rig> root_;
  /// These two may outlive what they stand for.
  std::optional<Rig> guest_;
  Playback playback_;
  long callbacks_left_ = 50;
};

void play_dragonbones(const Input& input) {
  std::vector<Source> atlases;
  atlases.reserve(input.atlases.size());
  for (const std::string& atlas : input.atlases) atlases.push_back({"atlas", atlas});
  Dice dice(input.calls.empty() ? 0 : ~input.calls.back());
  const Asset asset = Asset::parse({"skeleton", input.document}, atlases, any_defects(dice));
  for (const std::string& texture : asset.textures()) touch(texture);
  for (const std::string& warning : asset.warnings()) touch(warning);
  (void)inspection::atlas_needs(asset);
  DragonBonesGame game(asset);
  make_calls(game, input);
}

std::vector<Input> skeleton_seeds(std::string_view ending) {
  const std::vector<std::filesystem::path> all_atlases = fixtures("dragonbones", "_tex.json");
  std::vector<Input> seeds;
  for (const auto& file : fixtures("dragonbones", ending)) {
    std::vector<std::filesystem::path> atlases = all_atlases;
    std::erase_if(atlases, [&](const auto& atlas) { return atlas.parent_path() != file.parent_path(); });
    seeds.push_back(seed_of(file, atlases));
  }
  return seeds;
}

std::vector<Input> json_seeds() {
  return skeleton_seeds("_ske.json");
}

/// There are few binary fixtures, so the first comes with several lists of calls.
std::vector<Input> dbbin_seeds() {
  std::vector<Input> seeds = skeleton_seeds("_ske.dbbin");
  const Input first = seeds.front();
  for (std::uint32_t variant = 1; variant < 10; ++variant) {
    for (std::uint32_t& call : seeds.emplace_back(first).calls) call += variant << 20;
  }
  return seeds;
}

}  // namespace

std::vector<Target> targets() {
  return {{"dragonbones-json", json_seeds, play_dragonbones},
          {"dragonbones-binary", dbbin_seeds, play_dragonbones, tree_of_dbbin, dbbin_of_tree}};
}

}  // namespace rigproof::fuzz
