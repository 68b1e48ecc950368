#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "model/document.h"
#include "play/outbox.h"

namespace rigproof::openbone {

/// A playing animation or an entered state. Its looping sounds end with it.
enum class SoundOwner : std::uint64_t { nobody };

struct SoundRequest {
  Index sound = none;
  std::string_view source;
  double volume = 1;
  SoundOwner owner = SoundOwner::nobody;
  /// The key or hook that asks. A loop that it has started for this owner is not started again.
  const void* cue = nullptr;
  std::optional<double> rate;
  std::optional<bool> loop;
};

/// Knows what is playing and what is muted, and posts the audio commands.
class Mixer {
 public:
  static constexpr std::size_t max_voices = 1024;

  Mixer(const model::Document& doc, Outbox& outbox);

  SoundOwner new_owner() { return static_cast<SoundOwner>(++owners_); }
  /// Forgets the sounds that have run out.
  void advance(double seconds);

  /// Past `max_voices`, the oldest is stopped.
  Voice play(const SoundRequest& request);
  void play_event_sound(Index event, SoundOwner owner);
  /// Without `fade`, each sound has its own.
  void stop(Voice voice, std::optional<double> fade);
  void stop_sound(Index sound, std::optional<double> fade);
  /// Each fades for at least as long as its sound says.
  void stop_loops(SoundOwner owner, double fade);
  void stop_all();
  void fade(Voice voice, double volume, double duration);

  void set_muted(Index bus, bool muted);
  [[nodiscard]] bool muted(Index bus) const { return muted_[bus]; }
  [[nodiscard]] std::size_t playing() const { return playing_.size(); }

 private:
  struct Playing {
    Voice voice;
    Index sound;
    SoundOwner owner;
    const void* cue;
    bool loop;
    double ends_at;
  };

  /// `fade_of` gives the fade of each voice that is to stop.
  template <class FadeOf>
  void stop_each(FadeOf fade_of);

  const model::Document& doc_;
  Outbox& outbox_;
  std::vector<Playing> playing_;
  std::vector<bool> muted_;
  double now_ = 0;
  std::uint64_t voices_ = 0;
  std::uint64_t owners_ = 0;
};

}  // namespace rigproof::openbone
