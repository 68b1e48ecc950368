#pragma once

#include <filesystem>

#include "stage.h"

namespace player {

/// A ranger who aims at the pointer, and takes weapons and outfits from a second file.
class Scene final : public Stage {
 public:
  /// The armoury stands beside the ranger.
  explicit Scene(const std::filesystem::path& ranger);

  void press(SDL_Keycode key) override;
  void point_at(rigproof::Point pointer) override { pointer_ = pointer; }
  void click() override;
  void advance(double seconds) override;

  [[nodiscard]] const rigproof::Instance& instance() const override { return ranger_; }
  [[nodiscard]] rigproof::Extent extent() const override { return {{-110, -150}, {110, 10}}; }
  [[nodiscard]] std::string title() const override {
    return "Point to aim, and click to fire. W: weapon. O: outfit";
  }

 private:
  rigproof::Instance ranger_;
  rigproof::Asset armoury_;
  rigproof::Point pointer_{100, -60};
  std::size_t weapon_ = 0;
  std::size_t outfit_ = 0;
};

}  // namespace player
