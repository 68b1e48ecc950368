#pragma once

#include <functional>
#include <memory>

#include "diff/verdict.h"
#include "pixels/scene.h"

namespace rigproof::pixels {

/// One frame's picture, and what it is judged by.
struct Exhibit {
  std::size_t frame = 0;
  const Scene& expected;
  const Image& actual;
  /// These are asked for only if the picture is wrong: the frame before, and the port's own draw list.
  std::function<std::optional<Scene>()> previous;
  std::function<std::optional<Scene>()> of_port;
};

/// Whether it is of a picture that a known mistake of a renderer explains.
bool names_a_mistake(const diff::Finding& finding);

/// Compares the pictures of one scenario as they come, and finds out why they differ.
class Examination {
 public:
  Examination();
  ~Examination();

  void examine(const Exhibit& exhibit);
  /// Adds to what the other groups have put into the verdict. Returns how many pictures showed anything.
  std::size_t conclude(diff::ScenarioVerdict& verdict);

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace rigproof::pixels
