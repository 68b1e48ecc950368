#include "scene.h"

#include <array>
#include <cmath>

#include "rigproof/dragonbones/rig.h"

namespace player {
namespace {

namespace db = rigproof::dragonbones;

// The first of each is the ranger's own. The others are displays of the armoury's rig `rack`, and its rigs.
constexpr std::array weapons{"pistol", "rifle", "blaster"};
constexpr std::array outfits{"ranger", "knight", "diver"};

rigproof::Asset load_skeleton(const std::filesystem::path& file) {
  return rigproof::Asset::load(file, {.format = "dragonbones"});
}

db::Donor donor(const rigproof::Asset& asset, const char* rig) {
  return {*asset.as<db::Asset>(), rig};
}

/// The direction from the bone to the target, in its parent's space, where offsets act.
double direction_to(rigproof::Point target, const rigproof::Instance& rig, std::string_view bone) {
  const rigproof::Matrix from = rig.bone(bone);
  const rigproof::Matrix parent = rig.bone(rig.parent(bone).value_or(bone));
  const double x = (target.x - from.x) / parent.determinant();
  const double y = (target.y - from.y) / parent.determinant();
  return std::atan2(parent.a * y - parent.b * x, parent.d * x - parent.c * y);
}

}  // namespace

Scene::Scene(const std::filesystem::path& ranger)
    : ranger_(load_skeleton(ranger)), armoury_(load_skeleton(ranger.parent_path() / "armoury_ske.json")) {
  ranger_.play("idle", 0);
}

void Scene::press(SDL_Keycode key) {
  // Only DragonBones takes things from another file, so those calls are its own class's.
  db::Rig& rig = *ranger_.as<db::Rig>();
  if (key == SDLK_w) {
    weapon_ = (weapon_ + 1) % weapons.size();
    rig.replace_display("weapon", weapon_ == 0 ? donor(ranger_.asset(), "ranger") : donor(armoury_, "rack"),
                        weapons[weapon_]);
  } else if (key == SDLK_o) {
    outfit_ = (outfit_ + 1) % outfits.size();
    rig.replace_skin(donor(outfit_ == 0 ? ranger_.asset() : armoury_, outfits[outfit_]), "default",
                     {.exclude = {"weapon", "flash"}});
  }
}

void Scene::click() {
  ranger_.fade("fire", {.seconds = 0, .times = 1, .layer = 1});
}

void Scene::advance(double seconds) {
  ranger_.set_flip(pointer_.x < 0, false);
  ranger_.advance(seconds);
  const double aim = direction_to(pointer_, ranger_, "arm");
  ranger_.set_offset("arm", {.rotation = aim});
  ranger_.set_offset("head", {.rotation = aim / 4});
  ranger_.advance(0);
}

}  // namespace player
