// An instance's life and its events.
#include "instance.h"

#include <fmt/core.h>

#include <utility>

namespace rigproof::c_api {
namespace {

static_assert(static_cast<int>(EventType::sound) == RIGPROOF_EVENT_SOUND &&
              static_cast<int>(EventType::script_error) == RIGPROOF_EVENT_SCRIPT_ERROR);

rigproof_event describe_event(Arena& arena, const Event& from) {
  rigproof_event event{.type = static_cast<rigproof_event_type>(from.type),
                       .track = static_cast<std::int32_t>(from.track),
                       .name = arena.text(from.name),
                       .animation = arena.text(from.animation),
                       .time = from.time,
                       .source = from.source,
                       .rig = arena.text(from.rig),
                       .bone = arena.text(from.bone),
                       .slot = arena.text(from.slot),
                       .ints = from.ints.data(),
                       .int_count = from.ints.size(),
                       .floats = from.floats.data(),
                       .float_count = from.floats.size()};
  event.strings = arena.texts(from.strings, event.string_count);
  if (from.value) event.value = arena.keep(describe_value(arena, from.name, *from.value));
  if (const auto& sound = from.sound) {
    event.sound = arena.keep(rigproof_sound{arena.text(sound->file), arena.text(sound->bus),
                                            arena.text(sound->cause), sound->voice, sound->volume,
                                            sound->panning, sound->rate, sound->seconds, sound->loop});
  }
  return event;
}

}  // namespace

void InstanceHandle::set_listener(rigproof_listener listener, void* context) {
  const auto before = std::exchange(listening_, std::nullopt);
  if (before) remove_listener(*before);
  if (listener == nullptr) return;
  listening_ = listen([this, listener, context](const Event& from) {
    // The call under way may be on another handle of this rig, and the listener may free this one.
    const std::shared_ptr<InstanceHandle> kept = shared_from_this();
    const rigproof_event event = describe_event(arena_for(Query::event), from);
    listener(&event, context);
  });
}

Arena& InstanceHandle::arena_for(Query query) {
  Arena& arena = arenas_[static_cast<std::size_t>(query)];
  arena.clear();
  return arena;
}

void InstanceHandle::lacks(std::string_view what) const {
  throw Unsupported(fmt::format("{} has no {}", source->asset.contents().title, what));
}

}  // namespace rigproof::c_api

using namespace rigproof::c_api;

rigproof_status rigproof_instance_create(const rigproof_asset* asset, const char* rig,
                                         rigproof_instance** instance) {
  clear_outputs(instance);
  return guarded(__func__, [&] {
    given(instance, "instance");
    const auto& from = asset_of(asset);
    rigproof::Instance played(from->asset, optional_name(rig), from->instance_options);
    *instance = new rigproof_instance{.instance = std::make_shared<InstanceHandle>(from, std::move(played))};
  });
}

rigproof_status rigproof_open_nested(rigproof_instance* instance, const char* slot,
                                     rigproof_instance** nested) {
  clear_outputs(nested);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(nested, "nested");
    if (auto guest = self.nested(given(slot, "slot")))
      *nested =
          new rigproof_instance{.instance = std::make_shared<InstanceHandle>(self.source, std::move(*guest))};
  });
}

void rigproof_instance_free(rigproof_instance* instance) {
  if (!is_handle(instance, HandleKind::instance)) return;
  instance->instance->set_listener(nullptr, nullptr);  // A call under way may have more to tell.
  delete instance;
}

rigproof_status rigproof_set_listener(rigproof_instance* instance, rigproof_listener listener,
                                      void* context) {
  return with_instance(__func__, instance,
                       [&](InstanceHandle& self) { self.set_listener(listener, context); });
}

rigproof_status rigproof_advance(rigproof_instance* instance, double seconds) {
  return with_instance(__func__, instance, [&](InstanceHandle& self) { self.advance(seconds); });
}
