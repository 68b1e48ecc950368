#pragma once

#include <SDL.h>

#include <string>

#include "rigproof/instance.h"

namespace player {

inline constexpr double frame_seconds = 1.0 / 60;

/// What the window shows, and what it does with the keys and the pointer.
class Stage {
 public:
  virtual ~Stage() = default;

  virtual void press(SDL_Keycode key) = 0;
  /// In the rig's space.
  virtual void point_at(rigproof::Point /*pointer*/) {}
  virtual void click() {}
  virtual void advance(double seconds) = 0;

  [[nodiscard]] virtual const rigproof::Instance& instance() const = 0;
  /// What the window is to hold.
  [[nodiscard]] virtual rigproof::Extent extent() const = 0;
  [[nodiscard]] virtual std::string title() const = 0;
};

}  // namespace player
