#include <array>

#include "parts.h"

// The steps that ask something. The answers go into the next frame's `hits`.
namespace rigproof::formats::dragonbones_format {
namespace {

void answer(const StepCall& call, std::string_view feature, json::Object fields) {
  call.stage.asked.push_back(feature);
  call.stage.hits.emplace_back(std::move(fields));
}

void answer_point(const StepCall& call, std::optional<std::string_view> slot) {
  answer(call, "hit-test", {{"query", "point"}, {"slot", slot ? json::Value(*slot) : json::Value()}});
}

void answer_segment(const StepCall& call, const std::optional<db::SegmentHit>& hit) {
  if (!hit) return answer(call, "hit-test", {{"query", "segment"}, {"slot", nullptr}});
  const auto pair = [](Point a, Point b) { return json::Array{a.x, a.y, b.x, b.y}; };
  answer(call, "hit-test",
         {{"query", "segment"},
          {"slot", hit->slot},
          {"vertices", pair(hit->first, hit->last)},
          {"normals", pair(hit->first_normal, hit->last_normal)}});
}

void hit_by_point(const StepCall& call) {
  const std::vector<double> at = call.numbers("hit_point", 2);
  answer_point(call, call.rig.hit(Point{at[0], at[1]}));
}

void hit_by_segment(const StepCall& call) {
  const std::vector<double> at = call.numbers("hit_segment", 4);
  answer_segment(call, call.rig.hit({at[0], at[1]}, {at[2], at[3]}));
}

void hit_one_slot(const StepCall& call) {
  const bool is_point = json::items_of(*call.step.option("at")).size() <= 2;
  const std::vector<double> at = call.numbers("at", is_point ? 2 : 4);
  if (!is_point) return answer_segment(call, call.rig.hit_slot(call.text(), {at[0], at[1]}, {at[2], at[3]}));
  const bool holds = call.rig.hit_slot(call.text(), {at[0], at[1]});
  answer_point(call, holds ? std::optional<std::string_view>(call.text()) : std::nullopt);
}

void ask_state(const StepCall& call) {
  const db::Playback run = call.state("ask_state");
  if (!run) return answer(call, "query", {{"query", "state"}, {"animation", nullptr}});
  // In the order of db::FadeState.
  constexpr std::array fades{"in", "none", "out"};
  answer(call, "query",
         {{"query", "state"},
          {"animation", run.animation()},
          {"layer", run.layer()},
          {"total_time", run.total_time()},
          {"passes", run.passes_done()},
          {"fade", fades.at(static_cast<std::size_t>(run.fade_state()))},
          {"playing", run.playing()},
          {"completed", run.completed()}});
}

void ask_slot(const StepCall& call) {
  const db::SlotView slot = call.rig.slot(call.text());
  const Matrix& m = slot.matrix;
  answer(call, "query",
         {{"query", "slot"},
          {"slot", call.text()},
          {"index", slot.index},
          {"display", slot.display},
          {"matrix", json::Array{m.a, m.b, m.c, m.d, m.x, m.y}}});
}

json::Value area_value(const db::Area& area) {
  return json::Array{area.x, area.y, area.width, area.height};
}

void ask_rig(const StepCall& call) {
  const db::ArmatureInfo info = call.rig.asset().info(call.rig.name());
  json::Object parents;
  for (const db::BoneInfo& bone : info.bones)
    parents.push_back({bone.name, bone.parent ? json::Value(info.bones[*bone.parent].name) : json::Value()});
  json::Object animations;
  for (const db::AnimationInfo& animation : call.rig.animations())
    animations.push_back({animation.name, animation.duration});
  answer(call, "query",
         {{"query", "rig"},
          {"rig", call.rig.name()},
          {"parents", std::move(parents)},
          {"animations", std::move(animations)},
          {"bounds", area_value(info.bounds)},
          {"canvas", info.canvas ? area_value(*info.canvas) : json::Value()}});
}

}  // namespace

std::vector<StepKind> query_steps() {
  using enum scenarios::FieldType;
  return {
      {{{"hit_point", numbers}, {}}, hit_by_point},
      {{{"hit_segment", numbers}, {}}, hit_by_segment},
      {{{"hit_slot", string}, {{"at", numbers, true}}}, hit_one_slot},
      {{{"ask_state", string_or_null}, {{"layer", count}}}, ask_state},
      {{{"ask_slot", string}, {}}, ask_slot},
      {{{"ask_rig", yes}, {}}, ask_rig},
  };
}

}  // namespace rigproof::formats::dragonbones_format
