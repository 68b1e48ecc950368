#include "play/mixer.h"

#include <algorithm>

namespace rigproof::openbone {

Mixer::Mixer(const model::Document& doc, Outbox& outbox) : doc_(doc), outbox_(outbox) {
  for (const Bus& bus : doc.contents.buses) muted_.push_back(bus.muted);
}

void Mixer::advance(double seconds) {
  now_ += seconds;
  std::erase_if(playing_, [this](const Playing& each) { return !each.loop && each.ends_at <= now_; });
}

Voice Mixer::play(const SoundRequest& request) {
  const model::Sound& sound = doc_.sounds[request.sound];
  const bool loop = request.loop.value_or(sound.loop);
  if (loop && request.cue != nullptr) {
    for (const Playing& each : playing_) {
      if (each.loop && each.owner == request.owner && each.cue == request.cue) return each.voice;
    }
  }
  if (playing_.size() == max_voices) stop(playing_.front().voice, 0);

  constexpr double unknown_duration = 10;
  const double rate = request.rate.value_or(sound.rate);
  const auto voice = static_cast<Voice>(++voices_);
  playing_.push_back({voice, request.sound, request.owner, request.cue, loop,
                      now_ + (sound.duration > 0 ? sound.duration / rate : unknown_duration)});
  outbox_.post(PlaySound{voice, sound.id, sound.file, sound.bus, sound.volume * request.volume, rate, loop,
                         sound.fade_in, request.source});
  return voice;
}

void Mixer::play_event_sound(Index event, SoundOwner owner) {
  const model::EventType& type = doc_.events[event];
  if (type.sound != none) play({type.sound, type.audio_source, type.volume.value_or(1), owner});
}

template <class FadeOf>
void Mixer::stop_each(FadeOf fade_of) {
  std::size_t kept = 0;
  for (const Playing each : playing_) {
    if (const std::optional<double> fade = fade_of(each, doc_.sounds[each.sound].fade_out)) {
      outbox_.post(StopSound{each.voice, *fade});
    } else {
      playing_[kept++] = each;
    }
  }
  playing_.resize(kept);
}

void Mixer::stop(Voice voice, std::optional<double> fade) {
  stop_each([&](const Playing& each, double own) {
    return each.voice == voice ? std::optional(fade.value_or(own)) : std::nullopt;
  });
}

void Mixer::stop_sound(Index sound, std::optional<double> fade) {
  stop_each([&](const Playing& each, double own) {
    return each.sound == sound ? std::optional(fade.value_or(own)) : std::nullopt;
  });
}

void Mixer::stop_loops(SoundOwner owner, double fade) {
  stop_each([&](const Playing& each, double own) {
    return each.loop && each.owner == owner ? std::optional(std::max(fade, own)) : std::nullopt;
  });
}

void Mixer::stop_all() {
  stop_each([](const Playing&, double) { return std::optional(0.0); });
}

void Mixer::fade(Voice voice, double volume, double duration) {
  if (std::any_of(playing_.begin(), playing_.end(),
                  [voice](const Playing& each) { return each.voice == voice; })) {
    outbox_.post(FadeSound{voice, volume, duration});
  }
}

void Mixer::set_muted(Index bus, bool muted) {
  muted_[bus] = muted;
  outbox_.post(MuteBus{doc_.bus_names.id(bus), muted});
}

}  // namespace rigproof::openbone
