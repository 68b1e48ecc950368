#include "play/tracks.h"

#include "pose/stages.h"

namespace rigproof::openbone {

Tracks::Entry Tracks::new_entry(Index animation, const Playback& playback) {
  return {
      animation,
      {.loop = playback.loop, .speed = playback.speed, .owner = mixer_.new_owner(), .times = playback.times},
      playback.weight};
}

Tracks::Entry* Tracks::current(unsigned number) {
  return number < tracks_.size() && tracks_[number].current ? &*tracks_[number].current : nullptr;
}

void Tracks::announce(TrackChange::Kind kind, unsigned number, bool last) {
  outbox_.post(
      TrackChange{kind, number, doc_.animation_names.name(tracks_[number].current->animation), last});
}

void Tracks::start(unsigned number, const Entry& entry, double fade, bool keep_outgoing) {
  Track& track = tracks_[number];
  if (track.current) mixer_.stop_loops(track.current->playhead.owner, fade);
  track.outgoing = keep_outgoing ? track.current : std::nullopt;
  track.current = entry;
  track.fade = {fade};
  announce(TrackChange::Kind::start, number);
}

void Tracks::play(Index animation, const Playback& playback) {
  if (playback.track >= tracks_.size()) tracks_.resize(playback.track + 1);
  tracks_[playback.track].queue.clear();
  start(playback.track, new_entry(animation, playback), playback.fade, playback.fade > 0);
}

void Tracks::queue(Index animation, const Playback& playback, double delay) {
  if (current(playback.track) == nullptr) return play(animation, playback);
  Entry entry = new_entry(animation, playback);
  entry.was_queued = true;
  tracks_[playback.track].queue.push_back({entry, delay, playback.fade});
}

void Tracks::stop(unsigned number) {
  if (const Entry* entry = current(number)) {
    mixer_.stop_loops(entry->playhead.owner, 0);
    tracks_[number] = {};
  }
}

void Tracks::advance_track(unsigned number, double seconds, bool backwards) {
  Track& track = tracks_[number];
  Entry& entry = *track.current;
  Playhead& playhead = entry.playhead;
  const double step = backwards ? -seconds : seconds;
  playhead.advance(step);
  if (track.outgoing) {
    track.outgoing->playhead.advance(step);
    if (track.fade.advance(seconds)) track.outgoing.reset();
  }
  if (seconds > 0) {
    playhead.fire_cues(doc_, entry.animation, mixer_,
                       [this](const Event& event, Index) { outbox_.post(event); });
  }

  const double duration = doc_.animations[entry.animation].duration;
  // Without a length, only an animation whose passes are counted completes.
  const double passes =
      std::min(duration > 0 ? std::floor(playhead.time / duration) : playhead.times, playhead.most_passes());
  const bool pays_end = entry.end_owed && !playhead.paused && step * playhead.speed > 0;
  entry.end_owed = entry.end_owed && !pays_end && playhead.finished(duration);
  if (pays_end ||
      (playhead.loop || duration <= 0 ? passes > entry.passes_completed
                                      : playhead.previous < duration && playhead.time >= duration)) {
    entry.passes_completed = passes;
    const bool last = passes == playhead.most_passes();
    announce(TrackChange::Kind::complete, number, last);
    if (last) mixer_.stop_loops(playhead.owner, 0);
  }

  if (track.queue.empty()) return;
  const Waiting next = track.queue.front();
  const bool passed_once = playhead.time >= duration && (!playhead.loop || duration > 0);
  if (next.delay > 0 ? playhead.time >= next.delay : passed_once) {
    track.queue.erase(track.queue.begin());
    // Even with no fade, this frame still shows the animation that has ended.
    start(number, next.entry, next.fade, true);
  }
}

void Tracks::advance(double seconds, bool backwards) {
  for (unsigned number = 0; number < tracks_.size(); ++number) {
    if (tracks_[number].current) advance_track(number, seconds, backwards);
  }
}

void Tracks::jump(double seconds) {
  for (Track& track : tracks_) {
    if (!track.current) continue;
    track.outgoing.reset();
    track.current->end_owed = false;
    const double duration = doc_.animations[track.current->animation].duration;
    track.current->playhead.time = seconds;
    track.current->playhead.previous = seconds > 0 ? seconds : Playhead::before_start;
    track.current->passes_completed = duration > 0 ? std::floor(seconds / duration) : 0;
  }
}

void Tracks::owe_completions() {
  for (Track& track : tracks_) {
    if (!track.current) continue;
    Playhead& playhead = track.current->playhead;
    const double duration = doc_.animations[track.current->animation].duration;
    if (duration <= 0 || !playhead.finished(duration)) continue;
    track.current->end_owed = true;
    track.current->passes_completed = playhead.most_passes();
    playhead.time = playhead.previous = playhead.most_passes() * duration;
  }
}

void Tracks::apply(Rig& rig) const {
  for (Index number = 0; number < tracks_.size(); ++number) {
    const Track& track = tracks_[number];
    if (!track.current) continue;
    const auto lay = [&](const Entry& entry) {
      Layering layering = entry.playhead.layering(doc_, entry.animation);
      layering.weight = track.current->weight;
      layering.source_index = number;
      return layering;
    };
    Layering incoming = lay(*track.current);
    if (track.outgoing) {
      Layering outgoing = lay(*track.outgoing);
      outgoing.fading_out = true;
      outgoing.successors[0] = incoming.animation;
      outgoing.weight_alone = outgoing.weight * (1 - track.fade.share());
      apply_animation(rig, outgoing);
      incoming.weight *= track.fade.share();
      incoming.fading_in = true;
    }
    apply_animation(rig, incoming);
  }
}

}  // namespace rigproof::openbone
