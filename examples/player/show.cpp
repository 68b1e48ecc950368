#include "show.h"

#include <algorithm>

#include "rigproof/openbone/instance.h"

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

void widen(Extent& extent, std::span<const double> vertices) {
  for (std::size_t i = 0; i + 1 < vertices.size(); i += 2) {
    const double x = vertices[i];
    const double y = vertices[i + 1];
    if (!std::isfinite(x) || !std::isfinite(y)) continue;
    extent = {std::min(extent.left, x), std::max(extent.right, x), std::min(extent.low, y),
              std::max(extent.high, y)};
  }
}

}  // namespace

Show::Show(const Options& options)
    : asset_(load(options)),
      instance_(asset_, options.rig),
      animation_(options.animation ? options.animation : first_animation(instance_.rig())) {
  measure_and_start();
  // In frames, as a game would: springs and particles depend on the steps.
  const auto frames = static_cast<int>(options.time / frame_seconds);
  for (int frame = 0; frame < frames; ++frame) advance(frame_seconds);
  advance(std::max(0.0, options.time - frames * frame_seconds));
}

void Show::change_rig(int steps) {
  instance_ = rigproof::Instance(asset_, neighbour(contents().rigs, instance_.rig().name, steps));
  animation_ = first_animation(instance_.rig());
  measure_and_start();
}

void Show::change_animation(int steps) {
  if (animation_) animation_ = neighbour(instance_.rig().animations, *animation_, steps);
  measure_and_start();
}

std::vector<Item> Show::items() {
  std::vector<Item> items;
  for (const rigproof::DrawItem& item : instance_.draw_list()) items.push_back({item});
  if (auto* own = instance_.as<rigproof::openbone::Instance>()) {
    const rigproof::openbone::Drawing drawing = own->draw();
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[i].details = drawing.details[i];
      if (const auto mask = drawing.details[i].mask) items[i].mask = &drawing.masks[*mask];
    }
  }
  return items;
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
  extent_ = {};
  restart();
  for (int sample = 0; sample <= samples; ++sample, advance(seconds / samples)) {
    for (const Item& item : items()) {
      if (item.color.a > 0 || item.details.stroke) widen(extent_, item.vertices);
    }
  }
  restart();
}

}  // namespace player
