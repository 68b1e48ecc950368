// The functions that read an instance.
#include <algorithm>

#include "instance.h"

namespace rigproof::c_api {
namespace {

static_assert(static_cast<int>(BoxShape::polygon) == RIGPROOF_POLYGON &&
              static_cast<int>(dragonbones::FadeState::in) == 0 &&
              static_cast<int>(dragonbones::FadeState::out) == 2);

rigproof_bone describe_bone(Arena& arena, const Bone& bone) {
  const Matrix& m = bone.world;
  return {arena.text(bone.name), {m.a, m.b, m.c, m.d, m.x, m.y}, bone.nested};
}

template <class State>
const rigproof_playback* describe_playback(InstanceHandle& self, const std::optional<State>& state) {
  if (!state) return nullptr;
  const auto& [animation, time, finished] = *state;
  Arena& arena = self.arena_for(Query::playback);
  return arena.keep(rigproof_playback{arena.text(animation), time, finished});
}

/// `run` is a dragonbones::Playback.
template <class Run>
const rigproof_playback* describe_run(InstanceHandle& self, const Run& run) {
  if (!run) return nullptr;
  Arena& arena = self.arena_for(Query::playback);
  return arena.keep(rigproof_playback{.animation = arena.text(run.animation()),
                                      .time = run.time(),
                                      .finished = run.completed(),
                                      .playing = run.playing(),
                                      .fading = 1 - static_cast<int>(run.fade_state()),
                                      .layer = run.layer(),
                                      .passes_done = run.passes_done(),
                                      .total_time = run.total_time()});
}

[[maybe_unused]] const rigproof_hit* describe_crossing(Arena& arena,
                                                       const std::optional<dragonbones::SegmentHit>& hit) {
  if (!hit) return nullptr;
  const auto both = [&](Point a, Point b) { return arena.numbers({a.x, a.y, b.x, b.y}); };
  return arena.keep(rigproof_hit{arena.text(hit->slot), both(hit->first, hit->last),
                                 both(hit->first_normal, hit->last_normal)});
}

rigproof_status answer_names(const char* function, rigproof_instance* instance, Query query,
                             const char* const** names, size_t* count,
                             std::vector<std::string_view> (Instance::*ask)() const) {
  clear_outputs(names, count);
  return with_instance(function, instance, [&](InstanceHandle& self) {
    given(names, "names");
    *names = self.arena_for(query).texts((self.*ask)(), *given(count, "count"));
  });
}

}  // namespace
}  // namespace rigproof::c_api

using namespace rigproof::c_api;
namespace db = rigproof::dragonbones;
namespace ob = rigproof::openbone;

rigproof_status rigproof_get_bone_matrix(rigproof_instance* instance, const char* bone, double matrix[6]) {
  if (matrix != nullptr) std::fill_n(matrix, 6, 0.0);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    const auto [a, b, c, d, x, y] = self.bone(given(bone, "bone"));
    std::ranges::copy(std::array{a, b, c, d, x, y}, given(matrix, "matrix"));
  });
}

rigproof_status rigproof_get_offset(rigproof_instance* instance, const char* bone, rigproof_offset* offset) {
  clear_outputs(offset);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    const auto [position, rotation, skew, scale, mode] = self.offset(given(bone, "bone"));
    *given(offset, "offset") = {
        position.x, position.y, rotation, skew, scale.x, scale.y, static_cast<rigproof_offset_mode>(mode)};
  });
}

rigproof_status rigproof_get_parent(rigproof_instance* instance, const char* bone, const char** parent) {
  clear_outputs(parent);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(parent, "parent");
    // `bone` may be the last answer, so that arena is cleared only now.
    if (const auto name = self.parent(given(bone, "bone")))
      *parent = self.arena_for(Query::parent).text(*name);
  });
}

rigproof_status rigproof_get_bone_names(rigproof_instance* instance, const char* const** names,
                                        size_t* count) {
  return answer_names(__func__, instance, Query::bone_names, names, count, &rigproof::Instance::bone_names);
}

rigproof_status rigproof_get_slot_names(rigproof_instance* instance, const char* const** names,
                                        size_t* count) {
  return answer_names(__func__, instance, Query::slot_names, names, count, &rigproof::Instance::slot_names);
}

rigproof_status rigproof_get_bone_visible(rigproof_instance* instance, const char* bone, int32_t* visible) {
  clear_outputs(visible);
  return with_own<db::Rig>(__func__, instance, "hidden bones", [&](auto& own) {
    *given(visible, "visible") = own.bone_visible(given(bone, "bone"));
  });
}

rigproof_status rigproof_get_slot(rigproof_instance* instance, const char* slot,
                                  const rigproof_slot** shown) {
  clear_outputs(shown);
  return with_own<db::Rig>(__func__, instance, "displays to choose from", [&](auto& own) {
    given(shown, "shown");
    const db::SlotView view = own.slot(given(slot, "slot"));
    const auto [a, b, c, d, x, y] = view.matrix;
    Arena& arena = instance->instance->arena_for(Query::slot);
    *shown =
        arena.keep(rigproof_slot{view.index, arena.text(view.display), {a, b, c, d, x, y}, view.visible});
  });
}

rigproof_status rigproof_get_bones(rigproof_instance* instance, const rigproof_bone* const** bones,
                                   size_t* count) {
  return answer_list(
      __func__, instance, Query::bones, bones, count, [](auto& self, Arena& arena, auto answer) {
        answer(self.bones(), [&](const rigproof::Bone& bone) { return describe_bone(arena, bone); });
      });
}

rigproof_status rigproof_get_points(rigproof_instance* instance, const rigproof_bone* const** points,
                                    size_t* count) {
  return answer_list(
      __func__, instance, Query::points, points, count, [](auto& self, Arena& arena, auto answer) {
        answer(self.points(), [&](const rigproof::Bone& point) { return describe_bone(arena, point); });
      });
}

rigproof_status rigproof_get_boxes(rigproof_instance* instance, const rigproof_box* const** boxes,
                                   size_t* count) {
  return answer_list(
      __func__, instance, Query::boxes, boxes, count, [](auto& self, Arena& arena, auto answer) {
        answer(self.boxes(), [&](const rigproof::Box& box) {
          return rigproof_box{arena.text(box.name), arena.text(box.attachment), box.vertices.data(),
                              box.vertices.size() / 2, static_cast<rigproof_shape>(box.shape)};
        });
      });
}

rigproof_status rigproof_get_variables(rigproof_instance* instance, const rigproof_value* const** variables,
                                       size_t* count) {
  return answer_list(
      __func__, instance, Query::variables, variables, count, [](auto& self, Arena& arena, auto answer) {
        if_own<rigproof::spriter::Instance>(self, [&](auto& own) {
          answer(own.variables(),
                 [&](const auto& one) { return describe_value(arena, one.name, one.value, one.object); });
        });
      });
}

rigproof_status rigproof_get_tags(rigproof_instance* instance, const rigproof_value* const** tags,
                                  size_t* count) {
  return answer_list(__func__, instance, Query::tags, tags, count, [](auto& self, Arena& arena, auto answer) {
    if_own<rigproof::spriter::Instance>(self, [&](auto& own) {
      answer(own.tags(), [&](const auto& tag) {
        return describe_value(arena, tag.name, std::variant<bool>(true), tag.object);
      });
    });
  });
}

rigproof_status rigproof_get_states(rigproof_instance* instance, const rigproof_value* const** layers,
                                    size_t* count) {
  return answer_list(__func__, instance, Query::states, layers, count,
                     [](auto& self, Arena& arena, auto answer) {
                       if_own<ob::Instance>(self, [&](auto& own) {
                         answer(own.states(), [&](const ob::LayerState& layer) {
                           return rigproof_value{.owner = "",
                                                 .name = arena.text(layer.layer),
                                                 .text = arena.text(layer.state.value_or("")),
                                                 .type = layer.state ? RIGPROOF_TEXT : RIGPROOF_NO_VALUE};
                         });
                       });
                     });
}

rigproof_status rigproof_get_input(rigproof_instance* instance, const char* input,
                                   const rigproof_value** value) {
  clear_outputs(value);
  return with_own<ob::Instance>(__func__, instance, "state machines", [&](auto& own) {
    Arena& arena = instance->instance->arena_for(Query::input);
    given(input, "input");
    *given(value, "value") = arena.keep(describe_value(arena, input, own.input(input)));
  });
}

rigproof_status rigproof_get_playback(rigproof_instance* instance, const char* animation,
                                      const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    *given(playback, "playback") = describe_playback(self, self.playback(optional_name(animation)));
    if (*playback == nullptr) return;
    if_own<db::Rig>(self,
                    [&](auto& own) { *playback = describe_run(self, run_of(instance, own, animation)); });
  });
}

rigproof_status rigproof_get_run(rigproof_instance* instance, const char* animation, int32_t layer,
                                 const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_own<db::Rig>(__func__, instance, "runs", [&](auto& own) {
    *given(playback, "playback") = describe_run(*instance->instance, run_of(instance, own, animation, layer));
  });
}

rigproof_status rigproof_get_track(rigproof_instance* instance, int32_t track,
                                   const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_own<ob::Instance>(__func__, instance, "tracks", [&](auto& own) {
    *given(playback, "playback") =
        describe_playback(*instance->instance, own.track(not_negative(track, "track")));
  });
}

rigproof_status rigproof_get_id(rigproof_instance* instance, uint64_t* id) {
  clear_outputs(id);
  return with_instance(__func__, instance, [&](InstanceHandle& self) { *given(id, "id") = self.id(); });
}

rigproof_status rigproof_get_muted(rigproof_instance* instance, const char* bus, int32_t* muted) {
  clear_outputs(muted);
  return with_own<ob::Instance>(__func__, instance, "mixer", [&](auto& own) {
    *given(muted, "muted") = own.muted(optional_name(bus).value_or(""));
  });
}

rigproof_status rigproof_hit_point(rigproof_instance* instance, double x, double y,
                                   const rigproof_hit** hit) {
  clear_outputs(hit);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(hit, "hit");
    Arena& arena = self.arena_for(Query::hit);
    if (const auto name = self.hit({x, y})) *hit = arena.keep(rigproof_hit{arena.text(*name)});
  });
}

rigproof_status rigproof_hit_segment(rigproof_instance* instance, double from_x, double from_y, double to_x,
                                     double to_y, const rigproof_hit** hit) {
  using rigproof::Point;
  clear_outputs(hit);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    given(hit, "hit");
    const Point from{finite_number(from_x, "from_x"), finite_number(from_y, "from_y")};
    const Point to{finite_number(to_x, "to_x"), finite_number(to_y, "to_y")};
    Arena& arena = self.arena_for(Query::hit);
    const auto crossing = [&](auto& own) { *hit = describe_crossing(arena, own.hit(from, to)); };
    const auto touching = [&](auto& own) {
      if (const auto* box = own.bounds().along(from, to))
        *hit = arena.keep(rigproof_hit{arena.text(box->slot)});
    };
    if (!if_own<db::Rig>(self, crossing) && !if_own<ob::Instance>(self, touching))
      self.lacks("test of a segment");
  });
}

rigproof_status rigproof_hit_slot(rigproof_instance* instance, const char* slot, double x, double y,
                                  int32_t* inside) {
  clear_outputs(inside);
  return with_instance(__func__, instance, [&](InstanceHandle& self) {
    *given(inside, "inside") = self.hits(given(slot, "slot"), {finite_number(x, "x"), finite_number(y, "y")});
  });
}

rigproof_status rigproof_hit_slot_segment(rigproof_instance* instance, const char* slot, double from_x,
                                          double from_y, double to_x, double to_y, const rigproof_hit** hit) {
  clear_outputs(hit);
  return with_own<db::Rig>(__func__, instance, "test of a segment against one slot", [&](auto& own) {
    *given(hit, "hit") = describe_crossing(instance->instance->arena_for(Query::hit),
                                           own.hit_slot(given(slot, "slot"), {from_x, from_y}, {to_x, to_y}));
  });
}
