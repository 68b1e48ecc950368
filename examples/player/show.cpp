#include "show.h"

#include <algorithm>

namespace player {
namespace {

rigproof::Asset load(const Options& options) {
  rigproof::LoadOptions how;
  if (!options.atlases.empty()) how.atlases = options.atlases;
  return rigproof::Asset::load(options.file, how);
}

/// The name that is `steps` on from this one, going round.
template <class Info>
const std::string& neighbour(const std::vector<Info>& all, const std::string& name, int steps) {
  const auto index = std::ranges::find(all, name, &Info::name) - all.begin();
  return all[(index + all.size() + steps) % all.size()].name;
}

std::optional<std::string> first_animation(const rigproof::RigInfo& rig) {
  return rig.animations.empty() ? std::nullopt : std::optional(rig.animations.front().name);
}

rigproof::Extent around(const rigproof::Extent& a, const rigproof::Extent& b) {
  return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y)},
          {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y)}};
}

}  // namespace

Show::Show(const Options& options)
    : asset_(load(options)),
      instance_(asset_, options.rig),
      animation_(options.animation ? options.animation : first_animation(instance_.rig())) {
  measure_and_start();
}

void Show::press(SDL_Keycode key) {
  if (key == SDLK_UP || key == SDLK_DOWN) {
    const int steps = key == SDLK_DOWN ? 1 : -1;
    instance_ = rigproof::Instance(asset_, neighbour(asset_.contents().rigs, instance_.rig().name, steps));
    animation_ = first_animation(instance_.rig());
    measure_and_start();
  } else if ((key == SDLK_LEFT || key == SDLK_RIGHT) && animation_) {
    animation_ = neighbour(instance_.rig().animations, *animation_, key == SDLK_RIGHT ? 1 : -1);
    measure_and_start();
  }
}

std::string Show::title() const {
  return instance_.rig().name + ": " + animation_.value_or("no animation");
}

void Show::restart() {
  instance_ = rigproof::Instance(asset_, instance_.rig().name);
  if (animation_) instance_.play(*animation_, 0);
  advance(0);
}

void Show::measure_and_start() {
  constexpr int samples = 60;
  double seconds = 1;
  for (const auto& [name, duration] : instance_.rig().animations) {
    if (name == animation_) seconds = std::clamp(duration, 1.0, 600.0);
  }
  extent_.reset();
  restart();
  for (int sample = 0; sample <= samples; ++sample, advance(seconds / samples)) {
    if (const auto bounds = instance_.batches().bounds) extent_ = around(extent_.value_or(*bounds), *bounds);
  }
  restart();
}

}  // namespace player
