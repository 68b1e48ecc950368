#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "play/mixer.h"
#include "pose/rig.h"

namespace rigproof::openbone {

/// The clock of a track's animation or of a layer's state.
struct Playhead {
  /// Just before 0, so that keys at 0 fire on the first step.
  static constexpr double before_start = -1e-6;
  /// A step over very many loops reports no more keys than this.
  static constexpr int max_cues = 4096;

  bool loop = true;
  double speed = 1;
  SoundOwner owner = SoundOwner::nobody;
  /// Through every loop, now and before the latest step.
  double time = 0;
  double previous = before_start;
  /// If not 0, a loop ends after this many passes.
  unsigned times = 0;
  bool paused = false;

  [[nodiscard]] double most_passes() const {
    return !loop ? 1 : times > 0 ? times : std::numeric_limits<double>::infinity();
  }
  [[nodiscard]] bool finished(double duration) const {
    if (!loop) return time >= duration;
    return times > 0 && (duration <= 0 || time / duration >= times);
  }

  void advance(double seconds) {
    previous = time > 0 ? time : std::min(previous, time);
    if (!paused) time += seconds * speed;
  }

  /// The animation at this playhead, at full weight.
  [[nodiscard]] Layering layering(const model::Document& doc, Index animation) const {
    if (animation == none) return {};
    const double duration = doc.animations[animation].duration;
    const double local = duration <= 0                 ? 0
                         : loop && !finished(duration) ? cycled(time, duration)
                                                       : std::clamp(time, 0.0, duration);
    return {.animation = animation,
            .time = local,
            .looped = loop && duration > 0 && (time >= duration || time < 0)};
  }

  /// Calls `visit` for each time that the latest step passed a key: by key, and not by time.
  template <class Keys, class Visit>
  void for_each_passed(const Keys& keys, double duration, Visit visit) const {
    if (keys.empty() || !(time > previous)) return;
    const bool cycles = loop && duration > 0;
    const double first = cycles ? std::floor(previous / duration) : 0;
    const double last = cycles ? std::min(std::floor(time / duration), most_passes() - 1) : 0;
    const double more = std::min<double>(max_cues, last - first);
    int left = max_cues;
    for (const auto& key : keys) {
      for (int cycle = 0; cycle <= more && left > 0; ++cycle) {
        const double at = (first + cycle) * duration + key.time;
        if (at <= previous || at > time) continue;
        visit(key);
        --left;
      }
    }
  }

  /// Starts the sounds that the latest step passed, and hands each event that it passed to `report`.
  template <class Report>
  void fire_cues(const model::Document& doc, Index index, Mixer& mixer, Report report) const {
    const model::Animation& animation = doc.animations[index];
    for_each_passed(animation.audio, animation.duration, [&](const model::AudioKey& key) {
      mixer.play({key.sound, animation.audio_source, key.volume, owner, &key, key.rate, key.loop});
    });
    for_each_passed(animation.events, animation.duration, [&](const model::EventKey& key) {
      mixer.play_event_sound(key.event, owner);
      const std::string& text =
          key.string_value ? *key.string_value : doc.events[key.event].payload.string_value;
      report(Event{doc.event_names.name(key.event), doc.animation_names.name(index), key.time, key.int_value,
                   key.float_value, text},
             key.event);
    });
  }
};

/// How far a cross-fade has come.
struct Fade {
  double duration = 0;
  double elapsed = 0;

  /// True once it is over.
  bool advance(double seconds) {
    elapsed += seconds;
    return elapsed >= duration;
  }
  [[nodiscard]] double share() const { return std::min(1.0, elapsed / or_one(duration)); }
};

}  // namespace rigproof::openbone
