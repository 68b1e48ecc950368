// The functions that change what only DragonBones has.
#include <cmath>
#include <string>

#include "instance.h"

using namespace rigproof::c_api;
namespace db = rigproof::dragonbones;

namespace {

static_assert(static_cast<int>(db::Position::Unit::progress) == RIGPROOF_PROGRESS);

[[maybe_unused]] db::Position position_of(double place, rigproof_time_unit unit) {
  if (unit < RIGPROOF_SECONDS || unit > RIGPROOF_PROGRESS)
    throw rigproof::Error("there is no time unit " + std::to_string(unit));
  return {place, static_cast<db::Position::Unit>(unit)};
}

[[maybe_unused]] std::optional<std::string> optional_text(const char* text) {
  return text != nullptr ? std::optional<std::string>(text) : std::nullopt;
}

[[maybe_unused]] db::Donor donor_of(const rigproof_asset* donor, const char* rig) {
  const rigproof::Asset& asset = asset_of(donor)->asset;
  const auto* own = asset.as<db::Asset>();
  if (own == nullptr)
    throw rigproof::Error("the donor must be DragonBones too, not " + std::string(asset.contents().title));
  return {*own, optional_text(rig)};
}

/// `run` is a db::Playback.
template <class Run>
void steer(const Run& run, rigproof_control control, double value) {
  finite_number(value, "value");
  switch (control) {
    case RIGPROOF_CONTROL_SPEED:
      return run.set_speed(value);
    case RIGPROOF_CONTROL_WEIGHT:
      return run.set_weight(value);
    case RIGPROOF_CONTROL_TIME:
      return run.seek(value);
    case RIGPROOF_CONTROL_PAUSED:
      return value != 0 ? run.stop() : run.resume();
    case RIGPROOF_CONTROL_PARAMETER:
      return run.set_parameter(value);
    case RIGPROOF_CONTROL_TIMES:
      if (value < 0 || value > INT32_MAX || value != std::floor(value))
        throw rigproof::Error("the number of passes must be whole, and 0 or more");
      return run.set_times(static_cast<int>(value));
    case RIGPROOF_CONTROL_AUTO_FADE_OUT:
      return run.set_auto_fade_out(unless_unset(value));
    case RIGPROOF_CONTROL_FADE_OUT:
    case RIGPROOF_CONTROL_FADE_OUT_PLAYING:
      return run.fade_out(value, control == RIGPROOF_CONTROL_FADE_OUT);
    default:
      throw rigproof::Error("there is no control " + std::to_string(control));
  }
}

constexpr std::string_view taking = "way to take from another rig";

}  // namespace

rigproof_status rigproof_play_default(rigproof_instance* instance, int32_t times) {
  return with_own<db::Rig>(__func__, instance, "default animation",
                           [&](auto& own) { own.play_default(times_of(times)); });
}

rigproof_status rigproof_play_from(rigproof_instance* instance, const char* animation, double place,
                                   rigproof_time_unit unit, int32_t times) {
  return with_own<db::Rig>(__func__, instance, "such call; play and seek instead", [&](auto& own) {
    own.play_from(given(animation, "animation"), position_of(place, unit), times_of(times));
  });
}

rigproof_status rigproof_stop_at(rigproof_instance* instance, const char* animation, double place,
                                 rigproof_time_unit unit) {
  return with_own<db::Rig>(__func__, instance, "such call; play, seek and pause instead", [&](auto& own) {
    own.stop_at(given(animation, "animation"), position_of(place, unit));
  });
}

rigproof_status rigproof_reset(rigproof_instance* instance) {
  return with_own<db::Rig>(__func__, instance, "runs", [](auto& own) { own.reset(); });
}

rigproof_status rigproof_steer(rigproof_instance* instance, const char* animation, int32_t layer,
                               rigproof_control control, double value) {
  return with_own<db::Rig>(__func__, instance, "runs", [&](auto& own) {
    steer(run_of(instance, own, animation, layer), control, value);
  });
}

rigproof_status rigproof_set_mask(rigproof_instance* instance, const char* animation, int32_t layer,
                                  const char* bone, int32_t on, int32_t with_children) {
  return with_own<db::Rig>(__func__, instance, "bone masks", [&](auto& own) {
    const auto run = run_of(instance, own, animation, layer);
    if (on != 0) return run.add_to_mask(given(bone, "bone"), with_children != 0);
    bone != nullptr ? run.remove_from_mask(bone, with_children != 0) : run.clear_mask();
  });
}

rigproof_status rigproof_fade_out(rigproof_instance* instance, const char* animation, double seconds,
                                  int32_t pause) {
  return with_own<db::Rig>(__func__, instance, "fading out", [&](auto& own) {
    run_of(instance, own, animation).fade_out(seconds, pause != 0);
  });
}

rigproof_status rigproof_set_parameter(rigproof_instance* instance, const char* animation, double x) {
  return with_own<db::Rig>(__func__, instance, "blend nodes",
                           [&](auto& own) { run_of(instance, own, animation).set_parameter(x); });
}

rigproof_status rigproof_set_display(rigproof_instance* instance, const char* slot, int32_t index) {
  return with_own<db::Rig>(__func__, instance, "displays to choose from",
                           [&](auto& own) { own.set_display(given(slot, "slot"), index); });
}

rigproof_status rigproof_nest(rigproof_instance* instance, const char* slot, const char* rig) {
  return with_own<db::Rig>(__func__, instance, "nested rigs that a game can reach",
                           [&](auto& own) { own.nest(given(slot, "slot"), optional_name(rig)); });
}

rigproof_status rigproof_set_bone_visible(rigproof_instance* instance, const char* bone, int32_t visible) {
  return with_own<db::Rig>(__func__, instance, "hidden bones",
                           [&](auto& own) { own.set_bone_visible(given(bone, "bone"), visible != 0); });
}

rigproof_status rigproof_set_slot_visible(rigproof_instance* instance, const char* slot, int32_t visible) {
  return with_own<db::Rig>(__func__, instance, "hidden slots",
                           [&](auto& own) { own.set_slot_visible(given(slot, "slot"), visible != 0); });
}

rigproof_status rigproof_set_display_controller(rigproof_instance* instance, const char* slot,
                                                const char* controller) {
  return with_own<db::Rig>(__func__, instance, "display controllers", [&](auto& own) {
    own.set_display_controller(given(slot, "slot"), optional_name(controller));
  });
}

rigproof_status rigproof_attach(rigproof_instance* instance, const char* slot, const char* texture, double x,
                                double y, double width, double height) {
  return with_own<db::Rig>(__func__, instance, "attachments of a game's own", [&](auto& own) {
    if (texture == nullptr) return own.attach(given(slot, "slot"), std::nullopt);
    own.attach(given(slot, "slot"), db::OwnAttachment{texture, {x, y, width, height}});
  });
}

rigproof_status rigproof_set_inherit_animation(rigproof_instance* instance, int32_t inherit) {
  return with_own<db::Rig>(__func__, instance, "nested rigs that a game can reach",
                           [&](auto& own) { own.set_inherit_animation(inherit != 0); });
}

rigproof_status rigproof_replace_display(rigproof_instance* instance, const char* slot, int32_t index,
                                         const rigproof_asset* donor, const char* rig, const char* from_slot,
                                         const char* display) {
  return with_own<db::Rig>(__func__, instance, taking, [&](auto& own) {
    own.replace_display(given(slot, "slot"), donor_of(donor, rig), given(display, "display"),
                        {optional_text(from_slot), index == -1 ? std::nullopt : std::optional(index)});
  });
}

rigproof_status rigproof_replace_displays(rigproof_instance* instance, const char* slot,
                                          const rigproof_asset* donor, const char* rig,
                                          const char* from_slot) {
  return with_own<db::Rig>(__func__, instance, taking, [&](auto& own) {
    own.replace_displays(given(slot, "slot"), donor_of(donor, rig), optional_name(from_slot));
  });
}

rigproof_status rigproof_replace_skin(rigproof_instance* instance, const rigproof_asset* donor,
                                      const char* rig, const char* skin, const char* const* exclude,
                                      size_t exclude_count, int32_t clear_others) {
  return with_own<db::Rig>(__func__, instance, taking, [&](auto& own) {
    db::SkinDef def{.clear_others = clear_others != 0};
    for (std::size_t i = 0; i < exclude_count; ++i)
      def.exclude.emplace_back(given(given(exclude, "exclude")[i], "exclude[i]"));
    own.replace_skin(donor_of(donor, rig), optional_name(skin).value_or("default"), def);
  });
}

rigproof_status rigproof_replace_animations(rigproof_instance* instance, const rigproof_asset* donor,
                                            const char* rig, int32_t keep_others) {
  return with_own<db::Rig>(__func__, instance, taking, [&](auto& own) {
    own.replace_animations(donor_of(donor, rig), keep_others != 0);
  });
}

rigproof_status rigproof_nest_from(rigproof_instance* instance, const char* slot, const rigproof_asset* donor,
                                   const char* rig) {
  return with_own<db::Rig>(__func__, instance, taking,
                           [&](auto& own) { own.nest_from(given(slot, "slot"), donor_of(donor, rig)); });
}
