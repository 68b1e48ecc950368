#pragma once

#include <array>
#include <memory>
#include <optional>
#include <variant>

#include "asset.h"
#include "own.h"

namespace rigproof::c_api {

/// Each has an arena, so that one answer outlives another question.
enum class Query : std::uint8_t {
  draw,
  batches,
  textures,
  rig,
  bone_names,
  slot_names,
  parent,
  slot,
  bones,
  points,
  boxes,
  variables,
  tags,
  states,
  input,
  playback,
  hit,
  event
};

/// An instance, with the memory for its answers in C.
class InstanceHandle : public Instance, public std::enable_shared_from_this<InstanceHandle> {
 public:
  InstanceHandle(std::shared_ptr<const AssetHandle> from, Instance played)
      : Instance(std::move(played)), source(std::move(from)) {}

  void set_listener(rigproof_listener listener, void* context);
  /// Emptied for a new answer.
  Arena& arena_for(Query query);
  [[noreturn]] void lacks(std::string_view what) const;

  const std::shared_ptr<const AssetHandle> source;

 private:
  std::array<Arena, static_cast<std::size_t>(Query::event) + 1> arenas_;
  std::optional<ListenerId> listening_;
};

/// For a function that needs `what`, which only the format of `Own` has.
template <class Own, class Action>
rigproof_status with_own(const char* function, rigproof_instance* handle, std::string_view what,
                         Action action) noexcept {
  return with_instance(function, handle, [&](InstanceHandle& self) {
    if (!if_own<Own>(self, action)) self.lacks(what);
  });
}

/// The latest run of an animation in a dragonbones::Rig. The reference also finds those that a blend node
/// steers.
template <class Rig>
auto run_of(const rigproof_instance* handle, const Rig& own, const char* animation,
            std::int32_t layer = RIGPROOF_ANY_LAYER) {
  const std::optional<int> on = layer == RIGPROOF_ANY_LAYER ? std::nullopt : std::optional(layer);
  const bool as_reference = handle->instance->source->instance_options.conventions == Conventions::format;
  return animation != nullptr && as_reference ? own.any_playback(animation, on)
                                              : own.playback(optional_name(animation), on);
}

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

/// `value` is a variant of some of bool, double and a string.
template <class Variant>
rigproof_value describe_value(Arena& arena, std::string_view name, const Variant& value,
                              std::string_view owner = {}) {
  rigproof_value described{.owner = arena.text(owner), .name = arena.text(name), .text = ""};
  std::visit(
      [&]<class Held>(const Held& held) {
        if constexpr (std::is_arithmetic_v<Held>) {
          described.type = std::is_same_v<Held, bool> ? RIGPROOF_FLAG : RIGPROOF_NUMBER;
          described.number = held;
        } else {
          described.type = RIGPROOF_TEXT;
          described.text = arena.text(held);
        }
      },
      value);
  return described;
}

}  // namespace rigproof::c_api
