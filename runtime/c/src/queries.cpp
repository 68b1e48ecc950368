// The functions that read an instance.
#include <algorithm>

#include "instance.h"

namespace rigproof::c_api {
namespace {

static_assert(static_cast<int>(BlendMode::add) == RIGPROOF_BLEND_ADD &&
              static_cast<int>(BlendMode::subtract) == RIGPROOF_BLEND_SUBTRACT &&
              static_cast<int>(BoxShape::polygon) == RIGPROOF_POLYGON);

/// `ask(self, arena, answer)` calls `answer(range, convert)`, unless the format has no such list.
template <class Item, class Ask>
rigproof_status answer_list(const char* function, rigproof_instance* instance, Query query,
                            const Item* const** items, size_t* count, Ask ask) {
  clear_outputs(items, count);
  return with_instance(function, instance, [&](InstanceHandle& self) {
    given(items, "list");
    given(count, "count");
    Arena& arena = self.arena_for(query);
    ask(self, arena, [&](const auto& range, auto convert) {
      std::size_t size = 0;
      *items = arena.list(range, size, convert);
      *count = size;
    });
  });
}

rigproof_bone describe_bone(Arena& arena, const Bone& bone) {
  const Matrix& m = bone.world;
  return {arena.text(bone.name), {m.a, m.b, m.c, m.d, m.x, m.y}, bone.nested};
}

rigproof_draw_item describe_item(Arena& arena, const DrawItem& item, std::span<const TextureInfo> textures,
                                 std::int32_t texture) {
  const auto& [color, offset] = std::pair(item.color, item.color_offset);
  return {.name = arena.text(item.name),
          .texture = texture >= 0 ? textures[texture].name.c_str() : arena.text(item.texture),
          .texture_index = texture,
          .blend = static_cast<rigproof_blend>(item.blend),
          .vertices = item.vertices.data(),
          .uvs = item.uvs.empty() || item.uvs.size() < item.vertices.size() ? nullptr : item.uvs.data(),
          .vertex_count = item.vertices.size() / 2,
          .indices = item.indices.data(),
          .index_count = item.indices.size(),
          .color = {color.r, color.g, color.b, color.a},
          .color_offset = {offset.r, offset.g, offset.b, offset.a},
          .attachment = "",
          .kind = "",
          .u_in_pixels = item.u_in_pixels,
          .v_in_pixels = item.v_in_pixels};
}

const rigproof_stroke* describe_stroke(Arena& arena, const std::optional<openbone::Stroke>& stroke) {
  if (!stroke) return nullptr;
  const auto [r, g, b, a] = stroke->color;
  return arena.keep(rigproof_stroke{{r, g, b, a}, stroke->width});
}

rigproof_text describe_text(Arena& arena, const openbone::Text& text) {
  constexpr std::array alignments{"left", "center", "right"};
  const Matrix& m = text.matrix;
  return {.content = arena.text(text.content),
          .font = arena.text(text.font),
          .align = alignments.at(static_cast<std::size_t>(text.align)),
          .size = text.size,
          .weight = text.weight,
          .width = text.width,
          .height = text.height,
          .color = {text.fill.r, text.fill.g, text.fill.b, text.fill.a},
          .matrix = {m.a, m.b, m.c, m.d, m.x, m.y},
          .outline = describe_stroke(arena, text.outline)};
}

/// Adds what only one format says of the items.
void add_details(InstanceHandle& self, Arena& arena, std::span<rigproof_draw_item> items) {
  if_own<spriter::Instance>(self, [&](auto& own) {
    const std::span<const spriter::Sprite> sprites = own.sprites();
    for (std::size_t i = 0; i < items.size(); ++i) {
      items[i].attachment = arena.text(sprites[i].image);
      items[i].corners = sprites[i].corners.data();
    }
  });
  if_own<openbone::Instance>(self, [&](auto& own) {
    const auto drawing = own.draw();
    std::size_t mask_count = 0;
    const auto* masks = arena.list(drawing.masks, mask_count, [&](const openbone::Mask& mask) {
      return rigproof_mask{arena.text(mask.slot), mask.vertices.data(), mask.vertices.size() / 2,
                           mask.indices.data(), mask.indices.size()};
    });
    for (std::size_t i = 0; i < items.size(); ++i) {
      const auto& details = drawing.details[i];
      rigproof_draw_item& item = items[i];
      item.attachment = arena.text(details.attachment);
      item.kind = arena.text(name_of(details.kind));
      if (const auto& dark = details.dark) item.dark = arena.numbers({dark->r, dark->g, dark->b, dark->a});
      if (!details.colors.empty()) item.vertex_colors = details.colors.data();
      if (details.mask) item.mask = masks[*details.mask];
      item.stroke = describe_stroke(arena, details.stroke);
      if (details.text) item.text = arena.keep(describe_text(arena, *details.text));
    }
  });
}

std::span<rigproof_draw_item> describe_items(InstanceHandle& self, Arena& arena) {
  const DrawList drawn = self.draw_list();
  const std::span items(arena.array<rigproof_draw_item>(drawn.size()), drawn.size());
  const std::span<const TextureInfo> textures = self.textures();
  std::ranges::transform(drawn, items.begin(), [&](const DrawItem& item) {
    return describe_item(arena, item, textures, std::max(self.texture_index(item), no_texture));
  });
  add_details(self, arena, items);
  return items;
}

template <class State>
const rigproof_playback* describe_playback(InstanceHandle& self, const std::optional<State>& state) {
  if (!state) return nullptr;
  const auto& [animation, time, finished] = *state;
  Arena& arena = self.arena_for(Query::playback);
  return arena.keep(rigproof_playback{arena.text(animation), time, finished});
}

}  // namespace
}  // namespace rigproof::c_api

using namespace rigproof::c_api;
namespace ob = rigproof::openbone;

rigproof_status rigproof_get_bone_matrix(rigproof_instance* instance, const char* bone, double matrix[6]) {
  if (matrix != nullptr) std::fill_n(matrix, 6, 0.0);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    const auto [a, b, c, d, x, y] = self.bone(given(bone, "bone"));
    std::ranges::copy(std::array{a, b, c, d, x, y}, given(matrix, "matrix"));
  });
}

rigproof_status rigproof_get_draw_list(rigproof_instance* instance, const rigproof_draw_item* const** items,
                                       size_t* count) {
  clear_outputs(items, count);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(items, "list");
    given(count, "count");
    Arena& arena = self.arena_for(Query::draw);
    const auto described = describe_items(self, arena);
    auto* pointers = arena.array<const rigproof_draw_item*>(described.size());
    for (const rigproof_draw_item& item : described) pointers[(*count)++] = &item;
    *items = pointers;
  });
}

rigproof_status rigproof_get_bones(rigproof_instance* instance, const rigproof_bone* const** bones,
                                   size_t* count) {
  return answer_list(
      __func__, instance, Query::bones, bones, count, [](auto& self, Arena& arena, auto answer) {
        answer(self.bones(), [&](const rigproof::Bone& bone) { return describe_bone(arena, bone); });
      });
}

rigproof_status rigproof_get_points(rigproof_instance* instance, const rigproof_bone* const** points,
                                    size_t* count) {
  return answer_list(
      __func__, instance, Query::points, points, count, [](auto& self, Arena& arena, auto answer) {
        answer(self.points(), [&](const rigproof::Bone& point) { return describe_bone(arena, point); });
      });
}

rigproof_status rigproof_get_boxes(rigproof_instance* instance, const rigproof_box* const** boxes,
                                   size_t* count) {
  return answer_list(
      __func__, instance, Query::boxes, boxes, count, [](auto& self, Arena& arena, auto answer) {
        answer(self.boxes(), [&](const rigproof::Box& box) {
          return rigproof_box{arena.text(box.name), arena.text(box.attachment), box.vertices.data(),
                              box.vertices.size() / 2, static_cast<rigproof_shape>(box.shape)};
        });
      });
}

rigproof_status rigproof_get_variables(rigproof_instance* instance, const rigproof_value* const** variables,
                                       size_t* count) {
  return answer_list(
      __func__, instance, Query::variables, variables, count, [](auto& self, Arena& arena, auto answer) {
        if_own<rigproof::spriter::Instance>(self, [&](auto& own) {
          answer(own.variables(),
                 [&](const auto& one) { return describe_value(arena, one.name, one.value, one.object); });
        });
      });
}

rigproof_status rigproof_get_tags(rigproof_instance* instance, const rigproof_value* const** tags,
                                  size_t* count) {
  return answer_list(__func__, instance, Query::tags, tags, count, [](auto& self, Arena& arena, auto answer) {
    if_own<rigproof::spriter::Instance>(self, [&](auto& own) {
      answer(own.tags(), [&](const auto& tag) {
        return describe_value(arena, tag.name, std::variant<bool>(true), tag.object);
      });
    });
  });
}

rigproof_status rigproof_get_states(rigproof_instance* instance, const rigproof_value* const** layers,
                                    size_t* count) {
  return answer_list(__func__, instance, Query::states, layers, count,
                     [](auto& self, Arena& arena, auto answer) {
                       if_own<ob::Instance>(self, [&](auto& own) {
                         answer(own.states(), [&](const ob::LayerState& layer) {
                           return rigproof_value{.owner = "",
                                                 .name = arena.text(layer.layer),
                                                 .text = arena.text(layer.state.value_or("")),
                                                 .type = layer.state ? RIGPROOF_TEXT : RIGPROOF_NO_VALUE};
                         });
                       });
                     });
}

rigproof_status rigproof_get_input(rigproof_instance* instance, const char* input,
                                   const rigproof_value** value) {
  clear_outputs(value);
  return with_own<ob::Instance>(__func__, instance, "state machines", [&](auto& own) {
    Arena& arena = instance->instance->arena_for(Query::input);
    given(input, "input");
    *given(value, "value") = arena.keep(describe_value(arena, input, own.input(input)));
  });
}

rigproof_status rigproof_get_playback(rigproof_instance* instance, const char* animation,
                                      const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    *given(playback, "playback") = describe_playback(self, self.playback(optional_name(animation)));
  });
}

rigproof_status rigproof_get_track(rigproof_instance* instance, int32_t track,
                                   const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_own<ob::Instance>(__func__, instance, "tracks", [&](auto& own) {
    *given(playback, "playback") =
        describe_playback(*instance->instance, own.track(not_negative(track, "track")));
  });
}

rigproof_status rigproof_get_id(rigproof_instance* instance, uint64_t* id) {
  clear_outputs(id);
  return with_instance(__func__, instance, [&](InstanceHandle& self) { *given(id, "id") = self.id(); });
}

rigproof_status rigproof_get_muted(rigproof_instance* instance, const char* bus, int32_t* muted) {
  clear_outputs(muted);
  return with_own<ob::Instance>(__func__, instance, "mixer", [&](auto& own) {
    *given(muted, "muted") = own.muted(optional_name(bus).value_or(""));
  });
}

rigproof_status rigproof_hit_point(rigproof_instance* instance, double x, double y,
                                   const rigproof_hit** hit) {
  clear_outputs(hit);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(hit, "hit");
    Arena& arena = self.arena_for(Query::hit);
    if (const auto name = self.hit({x, y})) *hit = arena.keep(rigproof_hit{arena.text(*name)});
  });
}

rigproof_status rigproof_hit_segment(rigproof_instance* instance, double from_x, double from_y, double to_x,
                                     double to_y, const rigproof_hit** hit) {
  using rigproof::Point;
  clear_outputs(hit);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(hit, "hit");
    const Point from{finite_number(from_x, "from_x"), finite_number(from_y, "from_y")};
    const Point to{finite_number(to_x, "to_x"), finite_number(to_y, "to_y")};
    Arena& arena = self.arena_for(Query::hit);
    const auto both = [&](Point a, Point b) { return arena.numbers({a.x, a.y, b.x, b.y}); };
    const auto crossing = [&](auto& own) {
      if (const auto found = own.hit(from, to)) {
        *hit = arena.keep(rigproof_hit{arena.text(found->slot), both(found->first, found->last),
                                       both(found->first_normal, found->last_normal)});
      }
    };
    const auto touching = [&](auto& own) {
      if (const auto* box = own.bounds().along(from, to))
        *hit = arena.keep(rigproof_hit{arena.text(box->slot)});
    };
    if (!if_own<rigproof::dragonbones::Rig>(self, crossing) && !if_own<ob::Instance>(self, touching))
      self.lacks("test of a segment");
  });
}

rigproof_status rigproof_hit_slot(rigproof_instance* instance, const char* slot, double x, double y,
                                  int32_t* inside) {
  clear_outputs(inside);
  return with_own<ob::Instance>(__func__, instance, "pointer listeners", [&](auto& own) {
    *given(inside, "inside") =
        own.hit_test(given(slot, "slot"), {finite_number(x, "x"), finite_number(y, "y")});
  });
}
