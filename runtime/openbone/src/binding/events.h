#pragma once

#include <array>

#include "rigproof/event.h"
#include "rigproof/openbone/notices.h"

namespace rigproof::openbone {

/// Visits a Notice, and gives it as the common API's event. That views the notice and this object.
struct EventMaker {
  using Made = rigproof::Event;
  using enum EventType;

  Made operator()(const Event& event) const {
    return {.type = custom,
            .name = event.name,
            .animation = event.animation,
            .time = event.time,
            .ints = {&event.int_value, 1},
            .floats = {&event.float_value, 1},
            .strings = keep(event.string_value)};
  }

  Made operator()(const AudioCommand& command) const { return std::visit(*this, command); }
  Made operator()(const PlaySound& play) const {
    return {.type = sound,
            .name = play.sound,
            .sound = Sound{.file = play.file,
                           .volume = play.volume,
                           .bus = play.bus,
                           .cause = play.source,
                           .voice = number(play.voice),
                           .rate = play.rate,
                           .seconds = play.fade_in,
                           .loop = play.loop}};
  }
  Made operator()(const StopSound& stop) const {
    return {.type = stop_sound, .sound = Sound{.voice = number(stop.voice), .seconds = stop.fade}};
  }
  Made operator()(const FadeSound& fade) const {
    return {.type = fade_sound,
            .sound = Sound{.volume = fade.volume, .voice = number(fade.voice), .seconds = fade.duration}};
  }
  Made operator()(const MuteBus& bus) const { return {.type = mute, .name = bus.bus, .value = bus.muted}; }

  Made operator()(const TrackChange& change) const {
    const EventType ending = change.last || completes_each_pass ? complete : loop;
    return {.type = change.kind == TrackChange::Kind::start ? start : ending,
            .animation = change.animation,
            .track = change.track};
  }
  Made operator()(const StateChange& change) const {
    return {.type = state, .name = change.layer, .strings = keep(change.from, change.to)};
  }
  Made operator()(const InputChange& change) const {
    return {.type = input,
            .name = change.name,
            .value = std::visit([](const auto& held) { return EventValue(held); }, change.value)};
  }

  Made operator()(const ScriptLog& log) const {
    return {.type = script_log, .name = log.script, .strings = keep(log.text)};
  }
  Made operator()(const ScriptError& error) const {
    constexpr std::array kinds{"exception", "deadline", "memory"};
    return {.type = script_error,
            .name = error.script,
            .strings = keep(error.function, error.message, kinds.at(static_cast<std::size_t>(error.kind)))};
  }

  static std::uint64_t number(Voice voice) { return static_cast<std::uint64_t>(voice); }

  template <class... Texts>
  std::span<const std::string_view> keep(const Texts&... texts) const {
    kept = {texts...};
    return {kept.data(), sizeof...(texts)};
  }

  bool completes_each_pass = false;
  mutable std::array<std::string_view, 3> kept;
};

}  // namespace rigproof::openbone
