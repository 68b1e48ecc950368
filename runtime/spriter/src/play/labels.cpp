#include <numeric>

#include "play/state.h"

namespace rigproof::spriter {
namespace {

constexpr std::array<std::uint32_t, 6> quad_indices{0, 1, 2, 0, 2, 3};

/// Makes `items` that long, with no room to spare. What was in it stays.
template <class Item>
[[gnu::noinline]] void resize_tightly(std::vector<Item>& items, std::size_t count) {
  items.reserve(count);
  items.resize(count);
}

template <class Item>
Item* fit(std::vector<Item>& items, std::size_t count) {
  if (items.size() != count) resize_tightly(items, count);
  return items.data();
}

Motion motion_for(const State& state, Index index) {
  const Index parent = state.parts[index].parent;
  return {.parent = parent == none ? 0 : state.parts[parent].world, .part = index};
}

void start_motion(const State& state, const Part& part, Motion& motion) {
  const Index tween = state.defects.small_changes ? part.key->coarse_tween : part.key->tween;
  // A sub-entity is read at a time of its own, and takes no part in a mix.
  const bool is_regular =
      part.guest != nullptr
          ? tween == held
          : state.lesser_share <= 0 && (tween == held || (tween != irregular && !state.moment.is_eased));
  motion.key = is_regular ? part.key : nullptr;
  motion.tween = is_regular && tween != held ? &state.moment.animation->tweens[tween] : nullptr;
}

/// The pivot at the part's key. One that moves from there makes the motion irregular.
Point first_pivot(const State& state, const Part& part, Motion& motion) {
  const Sampler sampler = state.sampler();
  const Timeline& timeline = state.timeline_of(part);
  const Key& next = next_key(*state.moment_of(part).animation, timeline, *part.key);
  const Point pivot = sampler.pivot_of(timeline, *part.key);
  if (sampler.tweens_pivot(*part.key, next) && sampler.pivot_of(timeline, next) != pivot)
    motion.key = nullptr;
  return pivot;
}

void label_image(const File& file, std::string_view name, const Image& image, Sprite& sprite,
                 DrawItem& item) {
  sprite.image = file.name;
  item.name = name;
  item.texture = file.texture;
  item.vertices = image.trimmed != nullptr ? image.trimmed->vertices : sprite.corners;
  item.uvs = file.uvs;
  item.indices = quad_indices;
  item.u_in_pixels = item.v_in_pixels = file.uvs_in_pixels;
}

}  // namespace

void measure_image(const State& state, Image& image, Point pivot) {
  const File& file = state.project->files[state.parts[image.motion.part].file];
  const Point size = file.lacks_size && !state.choices.fills_zero_size ? Point{} : file.size;
  if (state.defects.zero_span) pivot = without_nan(pivot);
  const auto sides_of = [&](const Rectangle& part) {
    return QuadBounds{{(part.left - pivot.x) * size.x, (part.top - pivot.y) * size.y},
                      {(part.right - pivot.x) * size.x, (part.bottom - pivot.y) * size.y}};
  };
  image.whole = sides_of({});
  if (image.trimmed != nullptr) image.trimmed->kept = sides_of(file.kept);
}

void label_parts(State& state) {
  const std::vector<File>& files = state.project->files;
  std::array<std::size_t, static_cast<std::size_t>(Kind::other) + 1> of_kind{};
  const auto count_of = [&](Kind kind) -> std::size_t& { return of_kind[static_cast<std::size_t>(kind)]; };
  std::size_t shown = 0;
  std::size_t trimmed = 0;
  for (const Part& part : state.parts) {
    if (part.kind != Kind::sprite) {
      ++count_of(part.kind);
    } else if (part.file != none) {
      ++shown;
      if (files[part.file].is_trimmed) ++trimmed;
    }
  }
  Joint* joint = fit(state.joints, std::accumulate(of_kind.begin(), of_kind.end(), std::size_t{0}));
  Bone* bone = fit(state.bones, count_of(Kind::bone));
  Box* box = fit(state.boxes, count_of(Kind::box));
  ActionPoint* point = fit(state.points, count_of(Kind::point));
  Image* image = fit(state.images, shown);
  Sprite* sprite = fit(state.sprites, shown);
  DrawItem* item = fit(state.draw_list, shown);
  TrimmedQuad* quad = fit(state.quads, trimmed);
  for (Index index = 0; index < state.parts.size(); ++index) {
    Part& part = state.parts[index];
    part.has_new_key = true;
    const std::string_view name = state.name_of(part);
    if (part.kind == Kind::sprite) {
      if (part.file == none) continue;
      image->motion = motion_for(state, index);
      image->trimmed = files[part.file].is_trimmed ? quad++ : nullptr;
      label_image(files[part.file], name, *image++, *sprite++, *item++);
      continue;
    }
    *joint = {motion_for(state, index)};
    if (part.kind == Kind::bone) {
      bone->name = name;
      bone->nested = part.guest != nullptr;
      joint->matrix = &bone++->world;
    } else if (part.kind == Kind::box) {
      box->name = name;
      box->size = state.timeline_of(part).box_size;
      joint->matrix = &box++->world;
    } else if (part.kind == Kind::point) {
      point->name = name;
      joint->matrix = &point++->world;
    }
    ++joint;
  }
}

[[gnu::flatten]] void key_parts(State& state) {
  Box* box = state.boxes.data();
  for (Joint& joint : state.joints) {
    const Part& part = state.parts[joint.motion.part];
    if (part.has_new_key) {
      start_motion(state, part, joint.motion);
      if (part.kind == Kind::box) box->pivot = first_pivot(state, part, joint.motion);
      if (!state.offsets.empty() && state.offsets.contains(state.name_of(part))) joint.motion.key = nullptr;
    }
    if (part.kind == Kind::box) ++box;
  }
  for (Image& image : state.images) {
    const Part& part = state.parts[image.motion.part];
    if (!part.has_new_key) continue;
    start_motion(state, part, image.motion);
    measure_image(state, image, first_pivot(state, part, image.motion));
  }
}

}  // namespace rigproof::spriter
