#pragma once

#include <cmath>
#include <memory>
#include <span>
#include <string>

#include "options.h"
#include "rigproof/rigproof.h"

namespace player {

using Items = std::span<const rigproof_draw_item* const>;

struct Extent {
  double left = HUGE_VAL;
  double right = -HUGE_VAL;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
};

/// An asset of any format with one of its animations playing. All use of the runtime is here.
class Show {
 public:
  static constexpr double frame_seconds = 1.0 / 60;

  explicit Show(const Options& options);

  /// Each goes round, forwards or backwards.
  void change_rig(int steps);
  void change_animation(int steps);
  void advance(double seconds);

  [[nodiscard]] Items items() const;
  /// Around all that the animation ever draws, so that the view can stand still.
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] const rigproof_asset_info& info() const { return *info_; }
  [[nodiscard]] std::string title() const;

 private:
  /// Null if the rig has none.
  [[nodiscard]] const rigproof_animation_info* animation() const;
  void restart();
  void measure_and_start();

  std::unique_ptr<rigproof_asset, void (*)(rigproof_asset*)> asset_{nullptr, rigproof_asset_free};
  std::unique_ptr<rigproof_instance, void (*)(rigproof_instance*)> instance_{nullptr, rigproof_instance_free};
  const rigproof_asset_info* info_ = nullptr;
  std::size_t rig_ = 0;
  std::size_t animation_ = 0;
  Extent extent_;
};

}  // namespace player
