#pragma once

#include <functional>
#include <string>
#include <vector>

#include "pixels/scene.h"

// What renderers get wrong, as changes to a scene. Where two give the same picture, the earlier is the
// likelier.
namespace rigproof::pixels {

struct Mistake {
  /// The suspect's word, such as `half-texel`.
  std::string_view name;
  /// Which of its variants, as a clause.
  std::string detail;
  std::function<void(Scene&)> apply;
  /// It was made for single items of one scene, and applies to no other.
  bool is_local = false;
};

/// Those that act on every item alike, on all images or on all meshes.
std::vector<Mistake> item_mistakes(const Scene& scene);
/// The same for one item alone.
std::vector<Mistake> mistakes_in_item(const Scene& scene, std::size_t index);

/// Those of the whole picture. `first_order` names the slots of the scenario's first picture, back to front.
std::vector<Mistake> scene_mistakes(const Scene& scene, const std::vector<std::string>& first_order,
                                    Pixel actual_corner);
/// The ways in which these items may be out of order.
std::vector<Mistake> misorderings(const Scene& scene, std::span<const std::size_t> indices);

}  // namespace rigproof::pixels
