#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "options.h"
#include "rigproof/instance.h"
#include "rigproof/openbone/drawing.h"

namespace player {

/// A draw item, with what only OpenBone says of it.
struct Item : rigproof::DrawItem {
  rigproof::openbone::DrawDetails details;
  const rigproof::openbone::Mask* mask = nullptr;
};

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
  void advance(double seconds) { instance_.advance(seconds); }

  [[nodiscard]] std::vector<Item> items();
  /// Around all that the animation ever draws, so that the view can stand still.
  [[nodiscard]] const Extent& extent() const { return extent_; }
  [[nodiscard]] const rigproof::Contents& contents() const { return asset_.contents(); }
  [[nodiscard]] std::string title() const;

 private:
  void restart();
  void measure_and_start();

  rigproof::Asset asset_;
  rigproof::Instance instance_;
  /// Unset if the rig has none.
  std::optional<std::string> animation_;
  Extent extent_;
};

}  // namespace player
