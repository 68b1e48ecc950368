#include <algorithm>

#include "play/state.h"

namespace rigproof::spriter {
namespace {

void index_lesser_refs(State& state) {
  const Moment& lesser = state.lesser;
  state.lesser_refs.assign(state.entity->objects.size(), nullptr);
  if (lesser.key == nullptr) return;
  for (const auto* refs : {&lesser.key->bones, &lesser.key->objects}) {
    for (const Ref& ref : *refs) state.lesser_refs[lesser.animation->timelines[ref.timeline].object] = &ref;
  }
}

void find_moments(State& state) {
  const Sampler sampler = state.sampler();
  const Animation& animation = *state.playhead.animation;
  const double time = state.playhead.time;
  state.moment = state.defects.lost_keys && !animation.mainline.empty()
                     ? sampler.moment(animation, time, animation.mainline[state.mainline_cursor.current])
                     : sampler.moment(animation, time);
  const Mix& mix = state.mix;
  state.lesser_share = 0;
  if (mix.playhead.animation != nullptr) {
    state.lesser = sampler.moment(*mix.playhead.animation, mix.playhead.time);
    state.lesser_share = std::min(mix.weight, 1 - mix.weight);
    // At one half the newer of the two leads.
    if (mix.fade_duration > 0 ? mix.weight > 0.5 : mix.weight >= 0.5) std::swap(state.moment, state.lesser);
  }
  if (state.lesser_share > 0) {
    index_lesser_refs(state);
  } else {
    state.lesser.animation = nullptr;
  }
}

/// One entity of the tree.
struct Level {
  const Moment& moment;
  /// Null and none for the instance's own entity.
  const Guest* guest = nullptr;
  Index host = none;
};

class Arranger {
 public:
  explicit Arranger(State& state) : state_(state), sampler_(state.sampler()) {}

  /// Returns whether the parts are as they were, but for their keys.
  bool arrange_root() {
    if (const MainlineKey* key = state_.moment.key)
      state_.parts.reserve(key->bones.size() + key->objects.size());
    arrange({state_.moment});
    const bool are_same = are_same_ && count_ == state_.parts.size();
    state_.parts.resize(count_);
    return are_same;
  }

 private:
  void arrange(const Level& level) {
    if (level.moment.key == nullptr) return;
    const MainlineKey& key = *level.moment.key;
    const Index first_bone = count_;
    for (const Ref& ref : key.bones) add_part(level, ref, first_bone, true);
    const bool as_listed = !state_.choices.sorts_by_z_index && !key.listed_order.empty();
    for (std::size_t i = 0; i < key.objects.size(); ++i) {
      const Ref& ref = key.objects[as_listed ? key.listed_order[i] : i];
      if (add_part(level, ref, first_bone, false).kind == Kind::entity) arrange_guest(level);
    }
  }

  Part& add_part(const Level& level, const Ref& ref, Index first_bone, bool is_bone) {
    const Timeline& timeline = level.moment.animation->timelines[ref.timeline];
    const Key* key = &timeline.keys[ref.key];
    const Index parent = ref.parent == none ? level.host : first_bone + ref.parent;
    const Kind kind = is_bone ? Kind::bone : timeline.kind;
    const Index file = kind == Kind::sprite ? sampler_.mapped(key->file) : none;
    if (count_ == state_.parts.size()) state_.parts.emplace_back();
    Part& part = state_.parts[count_++];
    are_same_ = are_same_ && part.ref != nullptr && part.ref->timeline == ref.timeline &&
                part.parent == parent && part.kind == kind && part.file == file;
    part = {level.guest, &ref,           key, parent, kind == Kind::sprite ? 0 : ++joints_, file,
            kind,        part.key != key};
    return part;
  }

  Guest& guest_in(const Level& level, const Part& host) {
    const Index entity_index = host.key->entity;
    const auto [entry, is_new] =
        state_.guests.try_emplace({level.guest, state_.timeline_of(host).object, entity_index});
    Guest& guest = entry->second;
    if (!is_new) return guest;
    const Entity& entity = state_.project->entities[entity_index];
    guest.prefix = std::string(state_.name_of(host)) + '/';
    for (const std::string& name : entity.objects) guest.object_names.push_back(guest.prefix + name);
    return guest;
  }

  /// Arranges what the latest part hosts.
  void arrange_guest(const Level& level) {
    const Part& host = state_.parts[count_ - 1];
    const Entity& entity = state_.project->entities[host.key->entity];
    const Animation& animation = entity.animations[host.key->animation];
    const double progress = sample_of(state_, host).progress;
    const double time = time_within(animation, progress * animation.length, animation.loops);
    Guest& guest = guest_in(level, host);
    const Sweep sweep = guest_sweep(guest, host, animation, time);
    // The player has no sub-entities, so inside one there is no ignoring of curves to reproduce.
    Defects in_guest = state_.defects;
    in_guest.mainline_curves = false;
    guest.moment = Sampler{*state_.project, in_guest, {}}.moment(animation, time);
    guest.frame = state_.frame;
    // The animation that fades out, or is blended in, is silent.
    if (level.guest == nullptr) audible_ = level.moment.animation == state_.playhead.animation;
    // So is a sub-entity that its host winds back.
    if (audible_ && (sweep.backward == state_.sweep.backward || sweep.from == sweep.to)) {
      add_guest_cues(guest, sweep);
    }
    arrange({guest.moment, &guest, count_ - 1});
  }

  [[nodiscard]] Sweep guest_sweep(const Guest& guest, const Part& host, const Animation& animation,
                                  double time) const {
    const Sweep& outer = state_.sweep;
    const bool continues = guest.moment.animation == &animation && guest.frame + 1 == state_.frame;
    if (!continues || outer.includes_from) {
      // It has come in since its host's key, unless a jump has passed over that stretch.
      const bool from_key = !outer.backward && (!outer.includes_from || (outer.from == 0 && outer.to > 0));
      const double start = time_within(animation, host.key->progress * animation.length, animation.loops);
      const double from = from_key ? start : time;
      return {.from = from, .to = time, .backward = time < from, .includes_from = true};
    }
    const bool wrapped =
        outer.wraps > 0 && (outer.backward ? time > guest.moment.time : time < guest.moment.time);
    return {guest.moment.time, time, wrapped ? 1 : 0, wrapped ? outer.backward : time < guest.moment.time};
  }

  void add_guest_cues(Guest& guest, const Sweep& sweep) {
    for (const Line& line : guest.moment.animation->lines) {
      if (line.kind != LineKind::event && line.kind != LineKind::sound) continue;
      for_keys_crossed(line.keys, sweep, guest.moment.animation->length, [&](const LineKey& key) {
        std::string& name = guest.line_names[&line];
        if (name.empty()) name = guest.prefix + line.name;
        add_cue(state_, line, key, name);
      });
    }
  }

  State& state_;
  const Sampler sampler_;
  Index count_ = 0;
  Index joints_ = 0;
  bool are_same_ = true;
  bool audible_ = true;
};

}  // namespace

void arrange_parts(State& state) {
  ++state.frame;
  if (state.playhead.animation == nullptr) return;
  find_moments(state);
  const bool mixes = state.lesser_share > 0;
  const bool holds = state.arranged.key != nullptr && state.arranged.animation == state.moment.animation &&
                     state.arranged.is_eased == state.moment.is_eased && state.arranged_for_mix == mixes;
  if (holds && state.arranged.key == state.moment.key) return;
  state.arranged.key = nullptr;
  // Most mainline keys only move some timelines on to their next keys.
  if (!Arranger(state).arrange_root() || !holds) label_parts(state);
  key_parts(state);
  // A sub-entity has its own clock and its own keys, so it is arranged in every frame.
  if (std::ranges::find(state.parts, Kind::entity, &Part::kind) == state.parts.end())
    state.arranged = state.moment;
  state.arranged_for_mix = mixes;
}

}  // namespace rigproof::spriter
