// The functions that change an instance, but for DragonBones' own.
#include <string>

#include "instance.h"

using namespace rigproof::c_api;
using rigproof::Instance;
namespace db = rigproof::dragonbones;
namespace ob = rigproof::openbone;

namespace {

static_assert(static_cast<int>(db::FadeOut::single) == RIGPROOF_FADE_SINGLE &&
              static_cast<int>(rigproof::OffsetMode::none) == RIGPROOF_OFFSET_NONE &&
              static_cast<int>(ob::PointerAction::move) == RIGPROOF_POINTER_MOVE);

constexpr rigproof_play_options default_play_options{.size = sizeof(rigproof_play_options),
                                                     .duration = RIGPROOF_UNSET,
                                                     .times = -1,
                                                     .speed = RIGPROOF_UNSET,
                                                     .weight = 1,
                                                     .auto_fade_out = RIGPROOF_UNSET,
                                                     .display_control = 1,
                                                     .reset_to_pose = 1};
constexpr size_t first_play_options_size = offsetof(rigproof_play_options, mask_count) + sizeof(size_t);

rigproof_play_options play_options_from(const rigproof_play_options* options) {
  rigproof_play_options own = default_play_options;
  read_options(options, &own, sizeof own, first_play_options_size);
  return own;
}

/// Refuses the options that only DragonBones has.
rigproof::FadeOptions common_fade(const InstanceHandle& self, const rigproof_play_options& options) {
  if (options.start != 0) self.lacks("`start`");
  if (options.auto_fade_out != RIGPROOF_UNSET) self.lacks("`auto_fade_out`");
  if (options.others != RIGPROOF_FADE_SAME_LAYER_AND_GROUP) self.lacks("choice of `others`");
  if (options.additive != 0) self.lacks("`additive`");
  if (options.display_control == 0) self.lacks("choice of `display_control`");
  if (options.reset_to_pose == 0) self.lacks("choice of `reset_to_pose`");
  if (options.group != nullptr) self.lacks("`group`");
  if (options.mask_count > 0) self.lacks("`mask`");
  if (options.length != 0) self.lacks("`length`");
  return {unless_unset(options.duration), times_of(options.times), options.layer, unless_unset(options.speed),
          options.weight};
}

[[maybe_unused]] db::FadeDef dragonbones_fade(const rigproof_play_options& options) {
  if (options.others < 0 || options.others > RIGPROOF_FADE_SINGLE)
    throw rigproof::Error("there is no fade mode " + std::to_string(options.others));
  db::FadeDef def{.duration = unless_unset(options.duration),
                  .times = times_of(options.times),
                  .layer = options.layer,
                  .group = std::string(optional_name(options.group).value_or("")),
                  .others = static_cast<db::FadeOut>(options.others),
                  .speed = unless_unset(options.speed),
                  .weight = options.weight,
                  .additive = options.additive != 0,
                  .start = options.start,
                  .auto_fade_out = unless_unset(options.auto_fade_out),
                  .display_control = options.display_control != 0,
                  .reset_to_pose = options.reset_to_pose != 0,
                  .length = options.length};
  for (std::size_t i = 0; i < options.mask_count; ++i)
    def.mask.emplace_back(given(given(options.mask, "mask")[i], "mask[i]"));
  return def;
}

}  // namespace

rigproof_status rigproof_play_options_init(rigproof_play_options* options, size_t size) {
  return guarded(__func__, [&] {
    write_options(options, size, &default_play_options, sizeof *options, first_play_options_size);
  });
}

rigproof_status rigproof_play(rigproof_instance* instance, const char* animation, int32_t times) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.play(given(animation, "animation"), times_of(times)); });
}

rigproof_status rigproof_fade(rigproof_instance* instance, const char* animation,
                              const rigproof_play_options* options) {
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(animation, "animation");
    const rigproof_play_options all = play_options_from(options);
    if (!if_own<db::Rig>(self, [&](auto& own) { own.fade_in(animation, dragonbones_fade(all)); }))
      self.fade(animation, common_fade(self, all));
  });
}

rigproof_status rigproof_queue(rigproof_instance* instance, const char* animation, double delay,
                               const rigproof_play_options* options) {
  return with_own<ob::Instance>(__func__, instance, "queue", [&](auto& own) {
    const auto [seconds, times, layer, speed, weight] =
        common_fade(*instance->instance, play_options_from(options));
    const unsigned passes = times > 1 ? *times : 0;
    own.queue(
        given(animation, "animation"),
        {not_negative(layer, "layer"), times != 1, seconds.value_or(0), speed.value_or(1), weight, passes},
        delay);
  });
}

rigproof_status rigproof_set_speed(rigproof_instance* instance, const char* animation, double factor) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_speed(factor, optional_name(animation)); });
}

rigproof_status rigproof_set_weight(rigproof_instance* instance, const char* animation, double weight) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_weight(weight, optional_name(animation)); });
}

rigproof_status rigproof_seek(rigproof_instance* instance, const char* animation, double seconds) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.seek(seconds, optional_name(animation)); });
}

rigproof_status rigproof_set_paused(rigproof_instance* instance, const char* animation, int32_t paused) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_paused(paused != 0, optional_name(animation)); });
}

rigproof_status rigproof_stop(rigproof_instance* instance, const char* animation) {
  return with_instance(__func__, instance, [&](Instance& self) { self.stop(optional_name(animation)); });
}

rigproof_status rigproof_set_flip(rigproof_instance* instance, int32_t x, int32_t y) {
  return with_instance(__func__, instance, [&](Instance& self) { self.set_flip(x != 0, y != 0); });
}

rigproof_status rigproof_set_placement(rigproof_instance* instance, double x, double y, double degrees,
                                       double scale_x, double scale_y) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_placement({{x, y}, degrees, {scale_x, scale_y}});
  });
}

rigproof_status rigproof_set_skin(rigproof_instance* instance, const char* skin) {
  return with_instance(__func__, instance, [&](Instance& self) { self.set_skin(optional_name(skin)); });
}

rigproof_status rigproof_set_offset(rigproof_instance* instance, const char* bone,
                                    const rigproof_offset* offset) {
  return with_instance(__func__, instance, [&](Instance& self) {
    const auto [x, y, rotation, skew, scale_x, scale_y, mode] =
        offset != nullptr ? *offset : rigproof_offset RIGPROOF_NO_OFFSET;
    if (mode < RIGPROOF_OFFSET_ADDITIVE || mode > RIGPROOF_OFFSET_NONE)
      throw rigproof::Error("there is no offset mode " + std::to_string(mode));
    self.set_offset(given(bone, "bone"),
                    {{x, y}, rotation, skew, {scale_x, scale_y}, static_cast<rigproof::OffsetMode>(mode)});
  });
}

rigproof_status rigproof_set_character_map(rigproof_instance* instance, const char* map, int32_t on) {
  return with_own<rigproof::spriter::Instance>(__func__, instance, "character maps", [&](auto& own) {
    if (on != 0) return own.apply_character_map(given(map, "map"));
    map != nullptr ? own.remove_character_map(map) : own.clear_character_maps();
  });
}

rigproof_status rigproof_set_track_speed(rigproof_instance* instance, int32_t track, double factor) {
  return with_own<ob::Instance>(__func__, instance, "tracks",
                                [&](auto& own) { own.set_speed(not_negative(track, "track"), factor); });
}

rigproof_status rigproof_set_track_weight(rigproof_instance* instance, int32_t track, double weight) {
  return with_own<ob::Instance>(__func__, instance, "tracks",
                                [&](auto& own) { own.set_weight(not_negative(track, "track"), weight); });
}

rigproof_status rigproof_stop_track(rigproof_instance* instance, int32_t track) {
  return with_own<ob::Instance>(__func__, instance, "tracks",
                                [&](auto& own) { own.stop(not_negative(track, "track")); });
}

rigproof_status rigproof_set_text(rigproof_instance* instance, const char* slot, const char* text) {
  return with_own<ob::Instance>(__func__, instance, "text",
                                [&](auto& own) { own.set_text(given(slot, "slot"), optional_name(text)); });
}

rigproof_status rigproof_set_emitting(rigproof_instance* instance, const char* slot, int32_t emitting) {
  return with_own<ob::Instance>(__func__, instance, "particles",
                                [&](auto& own) { own.set_emitting(given(slot, "slot"), emitting != 0); });
}

rigproof_status rigproof_emit_particles(rigproof_instance* instance, const char* slot, int32_t count) {
  return with_own<ob::Instance>(__func__, instance, "particles", [&](auto& own) {
    own.emit_particles(given(slot, "slot"), not_negative(count, "count"));
  });
}

rigproof_status rigproof_reset_physics(rigproof_instance* instance) {
  return with_own<ob::Instance>(__func__, instance, "physics", [](auto& own) { own.reset_physics(); });
}

rigproof_status rigproof_start_machine(rigproof_instance* instance, const char* machine) {
  return with_own<ob::Instance>(__func__, instance, "state machines",
                                [&](auto& own) { own.start_machine(optional_name(machine).value_or("")); });
}

rigproof_status rigproof_set_input_flag(rigproof_instance* instance, const char* input, int32_t flag) {
  return with_own<ob::Instance>(__func__, instance, "state machines",
                                [&](auto& own) { own.set_input(given(input, "input"), flag != 0); });
}

rigproof_status rigproof_set_input_number(rigproof_instance* instance, const char* input, double number) {
  return with_own<ob::Instance>(__func__, instance, "state machines", [&](auto& own) {
    own.set_input(given(input, "input"), finite_number(number, "number"));
  });
}

rigproof_status rigproof_set_input_text(rigproof_instance* instance, const char* input, const char* text) {
  return with_own<ob::Instance>(__func__, instance, "state machines", [&](auto& own) {
    own.set_input(given(input, "input"), std::string(given(text, "text")));
  });
}

rigproof_status rigproof_fire(rigproof_instance* instance, const char* trigger) {
  return with_own<ob::Instance>(__func__, instance, "state machines",
                                [&](auto& own) { own.fire(given(trigger, "trigger")); });
}

rigproof_status rigproof_pointer(rigproof_instance* instance, rigproof_pointer_action action, double x,
                                 double y) {
  return with_own<ob::Instance>(__func__, instance, "state machines", [&](auto& own) {
    if (action < RIGPROOF_POINTER_DOWN || action > RIGPROOF_POINTER_MOVE)
      throw rigproof::Error("there is no pointer action " + std::to_string(action));
    own.pointer(static_cast<ob::PointerAction>(action), {x, y});
  });
}

rigproof_status rigproof_clear_overrides(rigproof_instance* instance) {
  return with_own<ob::Instance>(__func__, instance, "scripts", [](auto& own) { own.clear_overrides(); });
}

rigproof_status rigproof_play_sound(rigproof_instance* instance, const char* sound, double volume,
                                    uint64_t* voice) {
  clear_outputs(voice);
  return with_own<ob::Instance>(__func__, instance, "mixer", [&](auto& own) {
    const ob::Voice started = own.play_sound(given(sound, "sound"), volume);
    if (voice != nullptr) *voice = static_cast<uint64_t>(started);
  });
}

rigproof_status rigproof_stop_sound(rigproof_instance* instance, uint64_t voice, double seconds) {
  return with_own<ob::Instance>(__func__, instance, "mixer",
                                [&](auto& own) { own.stop_sound(ob::Voice{voice}, unless_unset(seconds)); });
}

rigproof_status rigproof_fade_sound(rigproof_instance* instance, uint64_t voice, double volume,
                                    double seconds) {
  return with_own<ob::Instance>(__func__, instance, "mixer",
                                [&](auto& own) { own.fade_sound(ob::Voice{voice}, volume, seconds); });
}

rigproof_status rigproof_set_muted(rigproof_instance* instance, const char* bus, int32_t muted) {
  return with_own<ob::Instance>(__func__, instance, "mixer", [&](auto& own) {
    own.set_muted(optional_name(bus).value_or(""), muted != 0);
  });
}
