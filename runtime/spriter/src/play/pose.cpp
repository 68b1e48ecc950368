#include <cmath>

#include "play/state.h"
#include "rigproof/support/js_math.h"

namespace rigproof::spriter {
namespace {

double sign_of(double value) {
  return value < 0 ? -1 : value > 0 ? 1 : 0;
}

Pose under_parent(const Pose& local, const Part& parent, const Defects& defects) {
  const Pose& outer = parent.world;
  // A mirror reverses the way in which its children turn.
  double turn = sign_of(outer.scale_x) * sign_of(outer.scale_y);
  if (turn == 0 && !defects.zero_scale) turn = 1;
  Point offset{local.x * outer.scale_x, local.y * outer.scale_y};
  if (offset != Point{}) {
    offset = {offset.x * parent.cosine - offset.y * parent.sine,
              offset.x * parent.sine + offset.y * parent.cosine};
  }
  return {offset.x + outer.x,
          offset.y + outer.y,
          local.angle * turn + outer.angle,
          local.scale_x * outer.scale_x,
          local.scale_y * outer.scale_y,
          local.alpha * outer.alpha};
}

/// Poses the bone anew. Its sample stays as the animation has it.
void apply_offset(Part& bone, const BoneOffset& offset, const Part& parent, const Defects& defects) {
  const bool overrides = offset.mode == OffsetMode::override;
  const Pose local = overrides ? Pose{} : bone.sample.pose;
  const Pose moved{local.x + offset.position.x,
                   local.y + offset.position.y,
                   local.angle + offset.rotation * (180 / pi),
                   local.scale_x * offset.scale.x,
                   local.scale_y * offset.scale.y,
                   overrides ? bone.world.alpha : local.alpha};
  bone.world = overrides ? moved : under_parent(moved, parent, defects);
  const auto [sine, cosine] = js::sin_cos(bone.world.angle * (pi / 180));
  bone.sine = sine;
  bone.cosine = cosine;
}

/// One entity of the tree, as it is being posed.
struct Level {
  const Entity& entity;
  Moment moment;
  /// Null and none for the instance's own entity.
  const Guest* guest = nullptr;
  Index host = none;
  /// The animation with the smaller share in a mix.
  Moment lesser;
  double lesser_share = 0;
};

class Poser {
 public:
  explicit Poser(State& state) : state_(state), sampler_(state.sampler()) {}

  void pose_root() {
    const Animation& animation = *state_.playhead.animation;
    const double time = state_.playhead.time;
    const bool by_cursor = state_.defects.lost_keys && !animation.mainline.empty();
    Level level{*state_.entity,
                by_cursor
                    ? sampler_.moment(animation, time, animation.mainline[state_.mainline_cursor.current])
                    : sampler_.moment(animation, time)};
    if (const Mix& mix = state_.mix; mix.playhead.animation != nullptr) {
      level.lesser = sampler_.moment(*mix.playhead.animation, mix.playhead.time);
      level.lesser_share = std::min(mix.weight, 1 - mix.weight);
      // At one half the newer of the two leads.
      if (mix.fade_duration > 0 ? mix.weight > 0.5 : mix.weight >= 0.5) std::swap(level.moment, level.lesser);
      index_lesser_refs(level.lesser);
    }
    state_.lesser = level.lesser_share > 0 ? level.lesser : Moment{};
    pose(level);
  }

 private:
  void index_lesser_refs(const Moment& lesser) {
    state_.lesser_refs.assign(state_.entity->objects.size(), nullptr);
    if (lesser.key == nullptr) return;
    for (const auto* refs : {&lesser.key->bones, &lesser.key->objects}) {
      for (const Ref& ref : *refs)
        state_.lesser_refs[lesser.animation->timelines[ref.timeline].object] = &ref;
    }
  }

  void pose(const Level& level) {
    if (level.moment.key == nullptr) return;
    const auto first_bone = static_cast<Index>(state_.parts.size());
    for (const Ref& ref : level.moment.key->bones) {
      Part& bone = add_part(level, ref, first_bone);
      bone.kind = Kind::bone;
      if (const BoneOffset* offset = state_.offset_of(bone))
        apply_offset(bone, *offset, part_or_origin(bone.parent), state_.defects);
    }
    const MainlineKey& key = *level.moment.key;
    const bool as_listed = !state_.choices.sorts_by_z_index && !key.listed_order.empty();
    for (std::size_t i = 0; i < key.objects.size(); ++i) {
      const Ref& ref = key.objects[as_listed ? key.listed_order[i] : i];
      if (add_part(level, ref, first_bone).kind == Kind::entity) pose_guest(level);
    }
  }

  [[nodiscard]] const Part& part_or_origin(Index part) const {
    static constexpr Part origin{};
    return part == none ? origin : state_.parts[part];
  }

  [[gnu::flatten]] Part& add_part(const Level& level, const Ref& ref, Index first_bone) {
    Sample sample = sampler_.sample(level.moment, ref);
    const Index object = sample.timeline->object;
    if (level.lesser_share > 0 && state_.lesser_refs[object] != nullptr) {
      blend_towards(sample, sampler_.sample(level.lesser, *state_.lesser_refs[object]), level.lesser_share);
    }
    // Filled in where it stands: copying a part that has just been written stalls the processor.
    Part& part = state_.parts.emplace_back();
    part.nested = level.guest != nullptr;
    part.name = (part.nested ? level.guest->object_names : level.entity.objects)[object];
    part.kind = sample.timeline->kind;
    part.parent = ref.parent == none ? level.host : first_bone + ref.parent;
    part.moment = level.moment;
    part.sample = sample;
    part.world = under_parent(sample.pose, part_or_origin(part.parent), state_.defects);
    const auto [sine, cosine] = js::sin_cos(part.world.angle * (pi / 180));
    part.sine = sine;
    part.cosine = cosine;
    return part;
  }

  Guest& guest_in(const Level& level, const Part& host) {
    const Index entity_index = host.sample.from->entity;
    const auto [entry, is_new] =
        state_.guests.try_emplace({level.guest, host.sample.timeline->object, entity_index});
    Guest& guest = entry->second;
    if (!is_new) return guest;
    const Entity& entity = state_.project->entities[entity_index];
    guest.prefix = std::string(host.name) + '/';
    for (const std::string& name : entity.objects) guest.object_names.push_back(guest.prefix + name);
    return guest;
  }

  /// Poses what the latest part hosts.
  void pose_guest(const Level& level) {
    const Part& host = state_.parts.back();
    const Entity& entity = state_.project->entities[host.sample.from->entity];
    const Animation& animation = entity.animations[host.sample.from->animation];
    const double time = time_within(animation, host.sample.progress * animation.length, animation.loops);
    Guest& guest = guest_in(level, host);
    const Sweep sweep = guest_sweep(guest, host, animation, time);
    guest.animation = &animation;
    guest.time = time;
    guest.frame = state_.frame;
    // The animation that fades out, or is blended in, is silent.
    if (level.guest == nullptr) audible_ = level.moment.animation == state_.playhead.animation;
    // So is a sub-entity that its host winds back.
    if (audible_ && (sweep.backward == state_.sweep.backward || sweep.from == sweep.to)) {
      add_guest_cues(guest, sweep);
    }
    // The player has no sub-entities, so inside one there is no ignoring of curves to reproduce.
    Defects in_guest = state_.defects;
    in_guest.mainline_curves = false;
    pose({entity, Sampler{*state_.project, in_guest, {}}.moment(animation, time), &guest,
          static_cast<Index>(state_.parts.size() - 1)});
  }

  [[nodiscard]] Sweep guest_sweep(const Guest& guest, const Part& host, const Animation& animation,
                                  double time) const {
    const Sweep& outer = state_.sweep;
    const bool continues = guest.animation == &animation && guest.frame + 1 == state_.frame;
    if (!continues || outer.includes_from) {
      // It has come in since its host's key, unless a jump has passed over that stretch.
      const bool from_key = !outer.backward && (!outer.includes_from || (outer.from == 0 && outer.to > 0));
      const double start =
          time_within(animation, host.sample.from->progress * animation.length, animation.loops);
      const double from = from_key ? start : time;
      return {.from = from, .to = time, .backward = time < from, .includes_from = true};
    }
    const bool wrapped = outer.wraps > 0 && (outer.backward ? time > guest.time : time < guest.time);
    return {guest.time, time, wrapped ? 1 : 0, wrapped ? outer.backward : time < guest.time};
  }

  void add_guest_cues(Guest& guest, const Sweep& sweep) {
    for (const Line& line : guest.animation->lines) {
      if (line.kind != LineKind::event && line.kind != LineKind::sound) continue;
      for_keys_crossed(line.keys, sweep, guest.animation->length, [&](const LineKey& key) {
        std::string& name = guest.line_names[&line];
        if (name.empty()) name = guest.prefix + line.name;
        add_cue(state_, line, key, name);
      });
    }
  }

  State& state_;
  const Sampler sampler_;
  bool audible_ = true;
};

}  // namespace

void pose_parts(State& state) {
  ++state.frame;
  state.parts.clear();
  if (state.playhead.animation != nullptr) Poser(state).pose_root();
}

}  // namespace rigproof::spriter
