#include "instance.h"

#include <fmt/core.h>

#include <vector>

#include "rigproof/error.h"
#include "rigproof/support/wording.h"

namespace rigproof::c_api {

static_assert(static_cast<int>(BlendMode::add) == RIGPROOF_BLEND_ADD &&
              static_cast<int>(BlendMode::subtract) == RIGPROOF_BLEND_SUBTRACT);

void Instance::set_listener(rigproof_listener listener, void* context) {
  if (listener != nullptr && !subscribed_) {
    subscribe();
    subscribed_ = true;
  }
  listener_ = listener;
  context_ = context;
}

void Instance::advance_from_outside(double seconds) {
  if (in_listener_) throw Error("a listener cannot advance the instance that it listens to");
  advance(seconds);
}

void Instance::deliver(const rigproof_event& event) {
  // The call under way may be on another handle of this rig, and the listener may free this one.
  const std::shared_ptr<Instance> kept = shared_from_this();
  in_listener_ = true;
  try {
    listener_(&event, context_);
  } catch (...) {
    in_listener_ = false;
    throw;
  }
  in_listener_ = false;
}

Arena& Instance::arena_for(Query query) {
  Arena& arena = arenas_[static_cast<std::size_t>(query)];
  arena.clear();
  return arena;
}

void Instance::lacks(std::string_view what) const {
  throw Failure(RIGPROOF_UNSUPPORTED, fmt::format("{} has no {}", title_of(asset_->info().format), what));
}

void Instance::refuse_mixing_options(const rigproof_play_options& options) const {
  if (options.start != 0) lacks("`start`");
  if (options.auto_fade_out != RIGPROOF_UNSET) lacks("`auto_fade_out`");
  if (options.others != RIGPROOF_FADE_SAME_LAYER_AND_GROUP) lacks("choice of `others`");
  if (options.additive != 0) lacks("`additive`");
  if (options.display_control == 0) lacks("choice of `display_control`");
  if (options.reset_to_pose == 0) lacks("choice of `reset_to_pose`");
  if (options.group != nullptr) lacks("`group`");
  if (options.mask_count > 0) lacks("`mask`");
}

void Instance::require_animation(const rigproof_rig_info& rig, std::string_view animation) {
  const std::span all(rig.animations, rig.animation_count);
  if (std::any_of(all.begin(), all.end(), [&](const auto* one) { return one->name == animation; })) return;
  std::vector<std::string> known;
  for (const auto* one : all) known.emplace_back(one->name);
  throw Error(unknown_name("animation", animation, known));
}

const rigproof_rig_info& Instance::rig_info(Name name) const {
  const std::span rigs(asset_->info().rigs, asset_->info().rig_count);
  const auto found =
      std::find_if(rigs.begin(), rigs.end(), [&](const auto* rig) { return rig->name == name; });
  return found != rigs.end() ? **found : *rigs.front();
}

rigproof_draw_item Instance::describe_item(Arena& arena, const DrawItem& item, std::int32_t texture) const {
  const auto& [color, offset] = std::pair(item.color, item.color_offset);
  return {.name = arena.text(item.name),
          .texture = texture >= 0 ? asset_->info().textures[texture]->name : arena.text(item.texture),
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
          .kind = ""};
}

}  // namespace rigproof::c_api

using namespace rigproof::c_api;

rigproof_status rigproof_instance_create(const rigproof_asset* asset, const char* rig,
                                         rigproof_instance** instance) {
  clear_outputs(instance);
  return guarded(__func__, [&] {
    given(instance, "instance");
    *instance = new rigproof_instance{.instance = asset_of(asset).instantiate(optional_name(rig))};
  });
}

rigproof_status rigproof_open_nested(rigproof_instance* instance, const char* slot,
                                     rigproof_instance** nested) {
  clear_outputs(nested);
  return with_instance(__func__, instance, [&](Instance& self) {
    given(nested, "nested");
    if (auto guest = self.open_nested(given(slot, "slot")))
      *nested = new rigproof_instance{.instance = std::move(guest)};
  });
}

void rigproof_instance_free(rigproof_instance* instance) {
  if (!is_handle(instance, HandleKind::instance)) return;
  instance->instance->set_listener(nullptr, nullptr);  // A call under way may have more to tell.
  delete instance;
}

rigproof_status rigproof_set_listener(rigproof_instance* instance, rigproof_listener listener,
                                      void* context) {
  return with_instance(__func__, instance, [&](Instance& self) { self.set_listener(listener, context); });
}

rigproof_status rigproof_advance(rigproof_instance* instance, double seconds) {
  return with_instance(__func__, instance, [&](Instance& self) { self.advance_from_outside(seconds); });
}
