// The functions that read an instance.
#include <algorithm>

#include "instance.h"

using namespace rigproof::c_api;

namespace {

template <class Item>
rigproof_status answer_list(const char* function, rigproof_instance* instance, Query query,
                            List<Item> (Instance::*ask)(Arena&), const Item* const** items, size_t* count) {
  clear_outputs(items, count);
  return with_instance(function, instance, [&](Instance& self) {
    given(items, "list");
    given(count, "count");
    const List<Item> list = (self.*ask)(self.arena_for(query));
    *items = list.data();
    *count = list.size();
  });
}

}  // namespace

rigproof_status rigproof_get_bone_matrix(rigproof_instance* instance, const char* bone, double matrix[6]) {
  if (matrix != nullptr) std::fill_n(matrix, 6, 0.0);
  return with_instance(__func__, instance, [&](Instance& self) {
    std::copy_n(describe_bone("", self.bone_matrix(given(bone, "bone"))).matrix, 6, given(matrix, "matrix"));
  });
}

rigproof_status rigproof_get_draw_list(rigproof_instance* instance, const rigproof_draw_item* const** items,
                                       size_t* count) {
  return answer_list(__func__, instance, Query::draw, &Instance::draw_list, items, count);
}

rigproof_status rigproof_get_bones(rigproof_instance* instance, const rigproof_bone* const** bones,
                                   size_t* count) {
  return answer_list(__func__, instance, Query::bones, &Instance::bones, bones, count);
}

rigproof_status rigproof_get_points(rigproof_instance* instance, const rigproof_bone* const** points,
                                    size_t* count) {
  return answer_list(__func__, instance, Query::points, &Instance::points, points, count);
}

rigproof_status rigproof_get_boxes(rigproof_instance* instance, const rigproof_box* const** boxes,
                                   size_t* count) {
  return answer_list(__func__, instance, Query::boxes, &Instance::boxes, boxes, count);
}

rigproof_status rigproof_get_variables(rigproof_instance* instance, const rigproof_value* const** variables,
                                       size_t* count) {
  return answer_list(__func__, instance, Query::variables, &Instance::variables, variables, count);
}

rigproof_status rigproof_get_tags(rigproof_instance* instance, const rigproof_value* const** tags,
                                  size_t* count) {
  return answer_list(__func__, instance, Query::tags, &Instance::tags, tags, count);
}

rigproof_status rigproof_get_states(rigproof_instance* instance, const rigproof_value* const** layers,
                                    size_t* count) {
  return answer_list(__func__, instance, Query::states, &Instance::states, layers, count);
}

rigproof_status rigproof_get_input(rigproof_instance* instance, const char* input,
                                   const rigproof_value** value) {
  clear_outputs(value);
  return with_instance(__func__, instance, [&](Instance& self) {
    *given(value, "value") = self.input(self.arena_for(Query::input), given(input, "input"));
  });
}

rigproof_status rigproof_get_playback(rigproof_instance* instance, const char* animation,
                                      const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_instance(__func__, instance, [&](Instance& self) {
    *given(playback, "playback") = self.playback(self.arena_for(Query::playback), optional_name(animation));
  });
}

rigproof_status rigproof_get_track(rigproof_instance* instance, int32_t track,
                                   const rigproof_playback** playback) {
  clear_outputs(playback);
  return with_instance(__func__, instance, [&](Instance& self) {
    *given(playback, "playback") = self.track(self.arena_for(Query::playback), not_negative(track, "track"));
  });
}

rigproof_status rigproof_get_id(rigproof_instance* instance, uint64_t* id) {
  clear_outputs(id);
  return with_instance(__func__, instance, [&](Instance& self) { *given(id, "id") = self.id(); });
}

rigproof_status rigproof_get_muted(rigproof_instance* instance, const char* bus, int32_t* muted) {
  clear_outputs(muted);
  return with_instance(__func__, instance,
                       [&](Instance& self) { *given(muted, "muted") = self.muted(optional_name(bus)); });
}

rigproof_status rigproof_hit_point(rigproof_instance* instance, double x, double y,
                                   const rigproof_hit** hit) {
  clear_outputs(hit);
  return with_instance(__func__, instance, [&](Instance& self) {
    *given(hit, "hit") =
        self.hit_point(self.arena_for(Query::hit), {finite_number(x, "x"), finite_number(y, "y")});
  });
}

rigproof_status rigproof_hit_segment(rigproof_instance* instance, double from_x, double from_y, double to_x,
                                     double to_y, const rigproof_hit** hit) {
  clear_outputs(hit);
  return with_instance(__func__, instance, [&](Instance& self) {
    *given(hit, "hit") = self.hit_segment(self.arena_for(Query::hit),
                                          {finite_number(from_x, "from_x"), finite_number(from_y, "from_y")},
                                          {finite_number(to_x, "to_x"), finite_number(to_y, "to_y")});
  });
}

rigproof_status rigproof_hit_slot(rigproof_instance* instance, const char* slot, double x, double y,
                                  int32_t* inside) {
  clear_outputs(inside);
  return with_instance(__func__, instance, [&](Instance& self) {
    *given(inside, "inside") =
        self.hit_slot(given(slot, "slot"), {finite_number(x, "x"), finite_number(y, "y")});
  });
}
