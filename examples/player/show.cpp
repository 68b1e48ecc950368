#include "show.h"

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

namespace player {
namespace {

void must(rigproof_status status) {
  if (status != RIGPROOF_OK) throw std::runtime_error(rigproof_last_error());
}

template <class Info>
std::size_t index_of(const char* kind, const std::string& name, const Info* const* all, std::size_t count) {
  std::vector<std::string> names(count);
  std::transform(all, all + count, names.begin(), [](const Info* one) { return one->name; });
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw std::runtime_error(rigproof::unknown_name(kind, name, names));
  return found - names.begin();
}

std::size_t moved_round(std::size_t index, int steps, std::size_t count) {
  return count == 0 ? 0 : (index + count + steps) % count;
}

void widen(Extent& extent, const rigproof_draw_item& item) {
  for (std::size_t i = 0; i < item.vertex_count; ++i) {
    const double x = item.vertices[2 * i];
    const double y = item.vertices[2 * i + 1];
    if (!std::isfinite(x) || !std::isfinite(y)) continue;
    extent = {std::min(extent.left, x), std::max(extent.right, x), std::min(extent.low, y),
              std::max(extent.high, y)};
  }
}

}  // namespace

Show::Show(const Options& options) {
  std::vector<const char*> atlases(options.atlases.size());
  std::transform(options.atlases.begin(), options.atlases.end(), atlases.begin(),
                 [](const std::filesystem::path& atlas) { return atlas.c_str(); });
  rigproof_asset* asset = nullptr;
  must(rigproof_asset_load(options.file.c_str(), atlases.empty() ? nullptr : atlases.data(), atlases.size(),
                           nullptr, &asset));
  asset_.reset(asset);
  must(rigproof_asset_get_info(asset, &info_));
  if (info_->rig_count == 0) throw std::runtime_error(options.file.string() + ": holds no rig");

  if (options.rig) rig_ = index_of("rig", *options.rig, info_->rigs, info_->rig_count);
  const rigproof_rig_info& rig = *info_->rigs[rig_];
  if (options.animation)
    animation_ = index_of("animation", *options.animation, rig.animations, rig.animation_count);
  measure_and_start();
  // In frames, as a game would: springs and particles depend on the steps.
  const auto frames = static_cast<int>(options.time / frame_seconds);
  for (int frame = 0; frame < frames; ++frame) advance(frame_seconds);
  advance(std::max(0.0, options.time - frames * frame_seconds));
}

void Show::change_rig(int steps) {
  rig_ = moved_round(rig_, steps, info_->rig_count);
  animation_ = 0;
  measure_and_start();
}

void Show::change_animation(int steps) {
  animation_ = moved_round(animation_, steps, info_->rigs[rig_]->animation_count);
  measure_and_start();
}

void Show::advance(double seconds) {
  must(rigproof_advance(instance_.get(), seconds));
}

Items Show::items() const {
  const rigproof_draw_item* const* first = nullptr;
  std::size_t count = 0;
  must(rigproof_get_draw_list(instance_.get(), &first, &count));
  return {first, count};
}

std::string Show::title() const {
  return rigproof::printable(std::string(info_->rigs[rig_]->name) + ": " +
                             (animation() != nullptr ? animation()->name : "no animation"));
}

const rigproof_animation_info* Show::animation() const {
  const rigproof_rig_info& rig = *info_->rigs[rig_];
  return rig.animation_count > 0 ? rig.animations[animation_] : nullptr;
}

void Show::restart() {
  rigproof_instance* instance = nullptr;
  must(rigproof_instance_create(asset_.get(), info_->rigs[rig_]->name, &instance));
  instance_.reset(instance);
  if (animation() != nullptr) must(rigproof_play(instance, animation()->name, 0));
  advance(1e-9);  // DragonBones ignores a step of 0.
}

void Show::measure_and_start() {
  constexpr int samples = 60;
  const double seconds = std::clamp(animation() != nullptr ? animation()->duration : 0, 1.0, 600.0);
  extent_ = {};
  restart();
  for (int sample = 0; sample <= samples; ++sample, advance(seconds / samples)) {
    for (const rigproof_draw_item* item : items()) {
      if (item->color[3] > 0 || item->stroke != nullptr) widen(extent_, *item);
    }
  }
  restart();
}

}  // namespace player
