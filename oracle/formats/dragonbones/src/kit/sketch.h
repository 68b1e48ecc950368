#pragma once

#include <functional>

#include <string>
#include <vector>

#include "explore/case_kit.h"

// The generator's parts. Each adds to an armature and notes what later parts may refer to.
namespace rigproof::formats::dragonbones_kit_parts {

/// Random choices within what a recipe allows.
class Dice {
 public:
  Dice(explore::Random& source, const explore::Recipe& recipe) : random(source), recipe_(recipe) {}

  explore::Random& random;

  [[nodiscard]] const explore::Recipe& recipe() const { return recipe_; }
  /// With boundaries, often a whole number of the rig's frames. Otherwise exact in float32, and off the keys.
  double seconds(double most, int frame_rate);
  [[nodiscard]] bool wants(std::string_view feature) const { return recipe_.has(feature); }
  /// Whether to use a feature at this place.
  bool uses(std::string_view feature, double probability = 0.6) {
    return wants(feature) && random.chance(probability);
  }
  bool chance(double probability) { return random.chance(probability); }
  int integer(int low, int high) { return random.integer(low, high); }
  double number(double low, double high, int decimals = 2) { return random.number(low, high, decimals); }

  /// In degrees, and now and then a multiple of 45.
  double angle(double limit);
  /// Also negative, and rarely 0.
  double scale();
  json::Array numbers(int count, double low, double high, int decimals = 2);
  json::Value transform(double reach = 90);
  json::Value color();

 private:
  const explore::Recipe& recipe_;
};

struct BoneSketch {
  std::string name;
  /// An index into the bones as they were made, or -1.
  int parent = -1;
  /// How many numbers its surface has, or 0 for a plain bone.
  int surface_numbers = 0;
  double length = 0;
};

struct SlotSketch {
  std::string name;
  int displays = 0;
  /// Only `nested-swap` may change what it shows.
  bool hosts_rig = false;
};

struct MeshSketch {
  std::string skin;
  std::string slot;
  std::string name;
  int numbers = 0;
};

struct RigSketch {
  std::string name;
  int frame_rate = 24;
  /// The rigs that it may nest.
  std::vector<std::string> guests;
  /// In the file's order.
  std::vector<BoneSketch> bones;
  std::vector<SlotSketch> slots;
  std::vector<MeshSketch> meshes;
  std::vector<std::string> iks;
  std::vector<std::string> animations;
  json::Value armature;
};

/// All rigs of a case have the first few of these, so that any action finds its animation.
inline const std::vector<std::string> animation_names{"idle", "walk", "jump", "wave"};
inline constexpr int region_count = 3;
inline constexpr const char* second_skin = "other";
inline constexpr const char* host_slot = "host";
inline constexpr const char* case_file = "case_ske.json";
inline constexpr const char* case_atlas_file = "case_tex.json";
inline constexpr const char* donor_file = "donor_ske.json";
inline constexpr const char* donor_atlas_file = "donor_tex.json";

// bones.cpp
void add_bones(Dice& dice, RigSketch& rig);

// slots.cpp
void add_slots(Dice& dice, RigSketch& rig);
json::Value make_atlas(Dice& dice);

// displays.cpp
json::Value make_image(Dice& dice);
json::Value make_mesh(Dice& dice, RigSketch& rig, MeshSketch mesh);
json::Value make_box(Dice& dice);
json::Value make_guest(Dice& dice, const RigSketch& rig);
json::Value make_path(Dice& dice, const RigSketch& rig);

// keys.cpp
using KeyFiller = std::function<void(json::Value& key)>;
/// `within_end` keys tween too, but none lies past the animation's end: towards such a key of a colour or a
/// progress, the reference reads unrelated data.
enum class Keys : std::uint8_t { held, tweened, within_end };
/// Keys that span `duration` frames. All but held ones have easings and curves.
json::Array make_keys(Dice& dice, int duration, Keys kind, const KeyFiller& fill);

// animations.cpp
void add_animations(Dice& dice, RigSketch& rig);

// scenario.cpp, game_steps.cpp
std::vector<scenarios::Step> make_steps(Dice& dice, const RigSketch& rig, const RigSketch* donor);
/// The features that `game_steps` has calls for.
std::vector<std::string_view> game_features();
/// Whether the host slot shows a nested rig throughout.
bool keeps_guest(const Dice& dice, const RigSketch& rig);
/// What a game does for one of them. `playing` is the animation that was started last. An empty step stands
/// for some frames.
std::vector<json::Object> game_steps(Dice& dice, std::string_view feature, const RigSketch& rig,
                                     const RigSketch* donor, std::string& playing);

// generate.cpp
explore::Case generate_case(explore::Random& random, const explore::Recipe& recipe);

}  // namespace rigproof::formats::dragonbones_kit_parts
