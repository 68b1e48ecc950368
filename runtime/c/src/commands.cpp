// The functions that change an instance.
#include <string>

#include "instance.h"
#include "rigproof/error.h"

using namespace rigproof::c_api;

namespace {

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
  return with_instance(__func__, instance, [&](Instance& self) {
    self.fade(given(animation, "animation"), play_options_from(options));
  });
}

rigproof_status rigproof_queue(rigproof_instance* instance, const char* animation, double delay,
                               const rigproof_play_options* options) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.queue(given(animation, "animation"), delay, play_options_from(options));
  });
}

rigproof_status rigproof_set_speed(rigproof_instance* instance, const char* animation, double factor) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_speed(optional_name(animation), finite_number(factor, "factor"));
  });
}

rigproof_status rigproof_set_weight(rigproof_instance* instance, const char* animation, double weight) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_weight(optional_name(animation), finite_number(weight, "weight"));
  });
}

rigproof_status rigproof_seek(rigproof_instance* instance, const char* animation, double seconds) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.seek(optional_name(animation), finite_number(seconds, "seconds"));
  });
}

rigproof_status rigproof_set_paused(rigproof_instance* instance, const char* animation, int32_t paused) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_paused(optional_name(animation), paused != 0); });
}

rigproof_status rigproof_stop(rigproof_instance* instance, const char* animation) {
  return with_instance(__func__, instance, [&](Instance& self) { self.stop(optional_name(animation)); });
}

rigproof_status rigproof_fade_out(rigproof_instance* instance, const char* animation, double seconds,
                                  int32_t pause) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.fade_out(optional_name(animation), finite_number(seconds, "seconds"), pause != 0);
  });
}

rigproof_status rigproof_set_parameter(rigproof_instance* instance, const char* animation, double x) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_parameter(optional_name(animation), finite_number(x, "x"));
  });
}

rigproof_status rigproof_set_track_speed(rigproof_instance* instance, int32_t track, double factor) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_track_speed(not_negative(track, "track"), factor); });
}

rigproof_status rigproof_set_track_weight(rigproof_instance* instance, int32_t track, double weight) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_track_weight(not_negative(track, "track"), weight); });
}

rigproof_status rigproof_stop_track(rigproof_instance* instance, int32_t track) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.stop_track(not_negative(track, "track")); });
}

rigproof_status rigproof_set_flip(rigproof_instance* instance, int32_t x, int32_t y) {
  return with_instance(__func__, instance, [&](Instance& self) { self.set_flip(x != 0, y != 0); });
}

rigproof_status rigproof_set_placement(rigproof_instance* instance, double x, double y, double degrees,
                                       double scale_x, double scale_y) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_placement({{x, y}, finite_number(degrees, "degrees"), {scale_x, scale_y}});
  });
}

rigproof_status rigproof_set_skin(rigproof_instance* instance, const char* skin) {
  return with_instance(__func__, instance, [&](Instance& self) { self.set_skin(optional_name(skin)); });
}

rigproof_status rigproof_set_character_map(rigproof_instance* instance, const char* map, int32_t on) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_character_map(optional_name(on != 0 ? given(map, "map") : map), on != 0);
  });
}

rigproof_status rigproof_set_display(rigproof_instance* instance, const char* slot, int32_t index) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_display(given(slot, "slot"), index); });
}

rigproof_status rigproof_nest(rigproof_instance* instance, const char* slot, const char* rig) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.nest(given(slot, "slot"), optional_name(rig)); });
}

rigproof_status rigproof_set_text(rigproof_instance* instance, const char* slot, const char* text) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_text(given(slot, "slot"), optional_name(text)); });
}

rigproof_status rigproof_set_emitting(rigproof_instance* instance, const char* slot, int32_t emitting) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_emitting(given(slot, "slot"), emitting != 0); });
}

rigproof_status rigproof_emit_particles(rigproof_instance* instance, const char* slot, int32_t count) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.emit_particles(given(slot, "slot"), not_negative(count, "count"));
  });
}

rigproof_status rigproof_reset_physics(rigproof_instance* instance) {
  return with_instance(__func__, instance, [&](Instance& self) { self.reset_physics(); });
}

rigproof_status rigproof_start_machine(rigproof_instance* instance, const char* machine) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.start_machine(optional_name(machine)); });
}

rigproof_status rigproof_set_input_flag(rigproof_instance* instance, const char* input, int32_t flag) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_input(given(input, "input"), flag != 0); });
}

rigproof_status rigproof_set_input_number(rigproof_instance* instance, const char* input, double number) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_input(given(input, "input"), finite_number(number, "number"));
  });
}

rigproof_status rigproof_set_input_text(rigproof_instance* instance, const char* input, const char* text) {
  return with_instance(__func__, instance, [&](Instance& self) {
    self.set_input(given(input, "input"), std::string(given(text, "text")));
  });
}

rigproof_status rigproof_fire(rigproof_instance* instance, const char* trigger) {
  return with_instance(__func__, instance, [&](Instance& self) { self.fire(given(trigger, "trigger")); });
}

rigproof_status rigproof_pointer(rigproof_instance* instance, rigproof_pointer_action action, double x,
                                 double y) {
  return with_instance(__func__, instance, [&](Instance& self) {
    if (action < RIGPROOF_POINTER_DOWN || action > RIGPROOF_POINTER_MOVE)
      throw rigproof::Error("there is no pointer action " + std::to_string(action));
    self.pointer(action, {x, y});
  });
}

rigproof_status rigproof_clear_overrides(rigproof_instance* instance) {
  return with_instance(__func__, instance, [&](Instance& self) { self.clear_overrides(); });
}

rigproof_status rigproof_play_sound(rigproof_instance* instance, const char* sound, double volume,
                                    uint64_t* voice) {
  clear_outputs(voice);
  return with_instance(__func__, instance, [&](Instance& self) {
    const uint64_t started = self.play_sound(given(sound, "sound"), volume);
    if (voice != nullptr) *voice = started;
  });
}

rigproof_status rigproof_stop_sound(rigproof_instance* instance, uint64_t voice, double seconds) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.stop_sound(voice, unless_unset(seconds)); });
}

rigproof_status rigproof_fade_sound(rigproof_instance* instance, uint64_t voice, double volume,
                                    double seconds) {
  return with_instance(__func__, instance, [&](Instance& self) { self.fade_sound(voice, volume, seconds); });
}

rigproof_status rigproof_set_muted(rigproof_instance* instance, const char* bus, int32_t muted) {
  return with_instance(__func__, instance,
                       [&](Instance& self) { self.set_muted(optional_name(bus), muted != 0); });
}
