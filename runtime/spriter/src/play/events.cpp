#include <algorithm>
#include <limits>
#include <utility>

#include "play/state.h"

namespace rigproof::spriter {
namespace {

/// Adds an event for each tag that comes on or goes off, in the order of the project's tag list.
void announce_tags(State& state, std::span<const Index> now) {
  std::span<const Index> before = std::exchange(state.announced_tags, now);
  while (!before.empty() || !now.empty()) {
    const Index tag = std::min(before.empty() ? none : before.front(), now.empty() ? none : now.front());
    const bool was_on = !before.empty() && before.front() == tag;
    const bool is_on = !now.empty() && now.front() == tag;
    if (was_on != is_on)
      state.events.push_back({EventType::tag, state.project->tags[tag], is_on ? 1.0 : 0.0});
    before = before.subspan(was_on ? 1 : 0);
    now = now.subspan(is_on ? 1 : 0);
  }
}

void take_key(State& state, const Line& line, const LineKey& key) {
  if (line.kind == LineKind::tag) {
    // Going backwards, a key ends what it began, which is settled once the step is over.
    if (!state.sweep.backward) announce_tags(state, key.tags);
  } else if (line.kind == LineKind::variable) {
    const VariableDefinition& variable = state.entity->variables[line.variable];
    state.stepped_values[line.variable] = &key;
    state.events.push_back({EventType::variable, variable.name, value_of(variable, &key)});
  } else {
    add_cue(state, line, key, line.name);
  }
}

void forget_keys(State& state) {
  state.announced_tags = {};
  state.stepped_values.assign(state.entity->variables.size(), nullptr);
  state.mainline_cursor = {};
  if (state.defects.lost_keys) state.line_cursors.assign(state.playhead.animation->lines.size(), {});
}

void take_keys(State& state) {
  const Animation& animation = *state.playhead.animation;
  const bool by_cursor = state.defects.lost_keys && !state.sweep.backward;
  if (by_cursor && !animation.mainline.empty()) {
    state.mainline_cursor.catch_up(animation.mainline, state.sweep.to, [](const MainlineKey&) {});
  }
  for (std::size_t i = 0; i < animation.lines.size(); ++i) {
    const Line& line = animation.lines[i];
    const auto take = [&](const LineKey& key) { take_key(state, line, key); };
    if (by_cursor) {
      state.line_cursors[i].catch_up(line.keys, state.sweep.to, take);
    } else {
      for_keys_crossed(line.keys, state.sweep, animation.length, take);
    }
    if (line.kind == LineKind::tag && (!state.defects.stepped_variables || state.sweep.backward)) {
      const LineKey* key = key_in_force(animation, line, state.sweep.to);
      announce_tags(state, key != nullptr ? std::span<const Index>(key->tags) : std::span<const Index>());
    }
  }
}

/// Takes the keys from the start to `time` again, and drops their events.
void retake_keys(State& state, double time) {
  const std::size_t events = state.events.size();
  const Sweep sweep = std::exchange(state.sweep, {.to = time, .includes_from = true});
  forget_keys(state);
  take_keys(state);
  state.sweep = sweep;
  state.events.resize(events);
}

}  // namespace

void add_cue(State& state, const Line& line, const LineKey& key, std::string_view name) {
  state.met_silent_sound = state.met_silent_sound || !key.triggers;
  if (line.kind == LineKind::event) {
    state.events.push_back({EventType::event, name});
  } else if (key.triggers || state.defects.silent_sound) {
    const Index file = state.sampler().mapped(key.sound);
    const std::string_view path = file == none ? std::string_view() : state.project->files[file].name;
    state.events.push_back({EventType::sound, name, {}, {path, key.volume, key.panning}});
  }
}

void collect_events(State& state) {
  state.events.clear();
  if (state.playhead.animation == nullptr || (state.playhead.finished && !state.sweep.finishes)) return;
  if (std::exchange(state.jumped, false)) {
    const double from = state.sweep.from;
    if (from > 0) {
      retake_keys(state, from * (1 - std::numeric_limits<double>::epsilon()));
    } else {
      forget_keys(state);
    }
  }
  for (int wrap = 0; wrap < state.sweep.wraps; ++wrap) state.events.push_back({EventType::loop});
  state.met_silent_sound = false;
  take_keys(state);
  const bool remembers = state.defects.lost_keys || state.defects.stepped_variables;
  if (state.sweep.backward && remembers) retake_keys(state, state.sweep.to);
}

}  // namespace rigproof::spriter
