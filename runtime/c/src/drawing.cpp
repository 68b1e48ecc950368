// The functions that say what to draw.
#include <algorithm>

#include "instance.h"

namespace rigproof::c_api {
namespace {

static_assert(static_cast<int>(BlendMode::add) == RIGPROOF_BLEND_ADD &&
              static_cast<int>(BlendMode::subtract) == RIGPROOF_BLEND_SUBTRACT);
static_assert(no_texture == RIGPROOF_NO_TEXTURE && dot_texture == RIGPROOF_DOT_TEXTURE);
// The vertices are handed out as they are.
static_assert(sizeof(BatchVertex) == sizeof(rigproof_vertex) &&
              offsetof(BatchVertex, u) == offsetof(rigproof_vertex, u) &&
              offsetof(BatchVertex, color_offset) == offsetof(rigproof_vertex, color_offset));

rigproof_draw_item describe_item(Arena& arena, const DrawItem& item, const rigproof_asset_info& info,
                                 std::int32_t texture) {
  const bool is_own = texture >= 0 && static_cast<std::size_t>(texture) < info.texture_count;
  const auto& [color, offset] = std::pair(item.color, item.color_offset);
  return {.name = arena.text(item.name),
          .texture = is_own ? info.textures[texture]->name : arena.text(item.texture),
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
  std::ranges::transform(drawn, items.begin(), [&](const DrawItem& item) {
    return describe_item(arena, item, self.source->info, std::max(self.texture_index(item), no_texture));
  });
  add_details(self, arena, items);
  return items;
}

rigproof_batch describe_batch(const Batch& batch) {
  return {
      batch.first_index, batch.index_count, batch.texture,          static_cast<rigproof_blend>(batch.blend),
      batch.u_in_pixels, batch.v_in_pixels, batch.first_mask_index, batch.mask_index_count,
      batch.first_item};
}

}  // namespace
}  // namespace rigproof::c_api

using namespace rigproof::c_api;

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

rigproof_status rigproof_get_batches(rigproof_instance* instance, const rigproof_batch_list** list) {
  clear_outputs(list);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(list, "list");
    Arena& arena = self.arena_for(Query::batches);
    const auto [vertices, indices, batches, bounds] = self.batches();
    rigproof_batch_list described{reinterpret_cast<const rigproof_vertex*>(vertices.data()), vertices.size(),
                                  indices.data(), indices.size()};
    described.batches = arena.list(batches, described.batch_count, describe_batch);
    if (bounds)
      described.bounds = arena.numbers({bounds->min.x, bounds->min.y, bounds->max.x, bounds->max.y});
    *list = arena.keep(described);
  });
}

rigproof_status rigproof_get_textures(rigproof_instance* instance,
                                      const rigproof_texture_info* const** textures, size_t* count) {
  return answer_list(
      __func__, instance, Query::textures, textures, count, [](auto& self, Arena&, auto answer) {
        // The asset's own have more to them than the common API says.
        const rigproof_asset_info& info = self.source->info;
        std::size_t next = 0;
        answer(self.textures(), [&](const rigproof::TextureInfo& texture) {
          return next < info.texture_count ? *info.textures[next++] : describe_texture(texture);
        });
      });
}

rigproof_status rigproof_get_first_texture(rigproof_instance* instance, const rigproof_asset* asset,
                                           int32_t* index) {
  clear_outputs(index);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    const auto first = self.first_texture(asset_of(asset)->asset);
    *given(index, "index") = first ? static_cast<int32_t>(*first) : -1;
  });
}
