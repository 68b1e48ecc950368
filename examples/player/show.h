#pragma once

#include "options.h"
#include "stage.h"

namespace player {

/// An asset of any format with one of its animations playing.
class Show final : public Stage {
 public:
  explicit Show(const Options& options);

  void press(SDL_Keycode key) override;
  void advance(double seconds) override { instance_.advance(seconds); }

  [[nodiscard]] const rigproof::Instance& instance() const override { return instance_; }
  /// Around all that the animation ever draws, so that the view can stand still.
  [[nodiscard]] rigproof::Extent extent() const override { return extent_.value_or(rigproof::Extent{}); }
  [[nodiscard]] std::string title() const override;

 private:
  void restart();
  void measure_and_start();

  rigproof::Asset asset_;
  rigproof::Instance instance_;
  /// Unset if the rig has none.
  std::optional<std::string> animation_;
  std::optional<rigproof::Extent> extent_;
};

}  // namespace player
