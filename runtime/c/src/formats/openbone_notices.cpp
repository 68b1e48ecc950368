#include "openbone_notices.h"

#include <array>

#include "instance.h"

namespace rigproof::c_api {
namespace {

struct NoticeWriter {
  void begin(rigproof_event_type type, std::string_view name,
             std::initializer_list<std::string_view> strings = {}) const {
    event.type = type;
    event.name = arena.text(name);
    event.strings = arena.texts(strings, event.string_count);
  }

  rigproof_sound& add_sound(openbone::Voice voice, double seconds) const {
    rigproof_sound* sound = new_sound(arena);
    sound->voice = static_cast<std::uint64_t>(voice);
    sound->seconds = seconds;
    event.sound = sound;
    return *sound;
  }

  void operator()(const openbone::Event& from) const {
    begin(RIGPROOF_EVENT_CUSTOM, from.name, {from.string_value});
    event.animation = arena.text(from.animation);
    event.time = from.time;
    event.ints = &from.int_value;
    event.floats = &from.float_value;
    event.int_count = event.float_count = 1;
  }

  void operator()(const openbone::AudioCommand& command) const { std::visit(*this, command); }

  void operator()(const openbone::PlaySound& play) const {
    begin(RIGPROOF_EVENT_SOUND, play.sound);
    rigproof_sound& sound = add_sound(play.voice, play.fade_in);
    sound.file = arena.text(play.file);
    sound.bus = arena.text(play.bus);
    sound.cause = arena.text(play.source);
    sound.volume = play.volume;
    sound.rate = play.rate;
    sound.loop = play.loop;
  }

  void operator()(const openbone::StopSound& stop) const {
    begin(RIGPROOF_EVENT_STOP_SOUND, {});
    add_sound(stop.voice, stop.fade);
  }

  void operator()(const openbone::FadeSound& fade) const {
    begin(RIGPROOF_EVENT_FADE_SOUND, {});
    add_sound(fade.voice, fade.duration).volume = fade.volume;
  }

  void operator()(const openbone::MuteBus& mute) const {
    begin(RIGPROOF_EVENT_MUTE, mute.bus);
    event.value = arena.keep(describe_flag(arena, mute.bus, mute.muted));
  }

  void operator()(const openbone::TrackChange& change) const {
    begin(change.kind == openbone::TrackChange::Kind::start ? RIGPROOF_EVENT_START : RIGPROOF_EVENT_COMPLETE,
          {});
    event.track = static_cast<std::int32_t>(change.track);
    event.animation = arena.text(change.animation);
  }

  void operator()(const openbone::StateChange& change) const {
    begin(RIGPROOF_EVENT_STATE, change.layer, {change.from, change.to});
  }

  void operator()(const openbone::InputChange& change) const {
    begin(RIGPROOF_EVENT_INPUT, change.name);
    event.value = arena.keep(describe_value(arena, change.name, change.value));
  }

  void operator()(const openbone::ScriptLog& log) const {
    begin(RIGPROOF_EVENT_SCRIPT_LOG, log.script, {log.text});
  }

  void operator()(const openbone::ScriptError& error) const {
    constexpr std::array kinds{"exception", "deadline", "memory"};
    begin(RIGPROOF_EVENT_SCRIPT_ERROR, error.script,
          {error.function, error.message, kinds.at(static_cast<std::size_t>(error.kind))});
  }

  Arena& arena;
  rigproof_event& event;
};

}  // namespace

void describe_notice(Arena& arena, const openbone::Notice& notice, rigproof_event& event) {
  std::visit(NoticeWriter{arena, event}, notice);
}

}  // namespace rigproof::c_api
