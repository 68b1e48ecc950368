#include "parts.h"
#include "rigproof/error.h"

#include "scenarios/donor.h"

// The steps that move bones, change what slots show, and take from donors.
namespace rigproof::formats::dragonbones_format {
namespace {

/// The rig itself, if the step names none.
db::Donor donor_for(const StepCall& call) {
  const std::optional<scenarios::Donor> donor = scenarios::donor_of(call.step.fields);
  if (!donor) return {call.rig.asset(), std::string(call.rig.name())};
  if (!donor->atlases) throw Error(donor->asset.string(), "the step does not list its atlases");
  return {call.stage.asset({donor->asset, *donor->atlases}), donor->rig};
}

void offset_bone(const StepCall& call) {
  const scenarios::Step& step = call.step;
  const std::vector<double> scale = step.option("scale") ? call.numbers("scale", 2) : std::vector{1.0, 1.0};
  // In the order of OffsetMode.
  const std::vector<std::string> modes{"additive", "override", "none"};
  call.rig.set_offset(call.text(),
                      {.position = {step.number_or("x", 0), step.number_or("y", 0)},
                       .rotation = step.number_or("rotation", 0),
                       .skew = step.number_or("skew", 0),
                       .scale = {scale[0], scale[1]},
                       .mode = OffsetMode(run::one_of("mode", step.string_or("mode", modes[0]), modes))});
}

void flip_rig(const StepCall& call) {
  const std::size_t axes = run::one_of("flip", call.text(), {"none", "x", "y", "xy"});
  call.rig.set_flip((axes & 1U) != 0, (axes & 2U) != 0);
}

void set_visible(const StepCall& call) {
  const std::optional<std::string> bone = run::string_option(call.step, "bone");
  if (bone.has_value() == (call.step.option("slot") != nullptr))
    throw Error(R"("visible" takes a "bone" or a "slot")");
  const bool visible = call.step.argument().get<bool>();
  bone ? call.rig.set_bone_visible(*bone, visible) : call.rig.set_slot_visible(call.slot(), visible);
}

void change_skin(const StepCall& call) {
  const scenarios::Step& step = call.step;
  if (!step.option("from") && !step.option("exclude") && !step.option("override"))
    return call.rig.set_skin(call.text());
  db::SkinDef def{.clear_others = step.boolean_or("override", false)};
  if (const json::Value* slots = step.option("exclude")) {
    for (const json::Value& slot : json::items_of(*slots)) def.exclude.push_back(json::string_of(slot));
  }
  call.rig.replace_skin(donor_for(call), call.text(), def);
}

void nest_rig(const StepCall& call) {
  const std::optional<std::string> rig = run::string_option(call.step, "nest");
  if (!rig || !call.step.option("from")) return call.rig.nest(call.slot(), rig);
  call.rig.nest_from(call.slot(), {donor_for(call).asset, rig});
}

void attach_own(const StepCall& call) {
  if (call.step.argument().is_null()) return call.rig.attach(call.slot(), std::nullopt);
  const std::vector<double> area =
      call.step.option("area") ? call.numbers("area", 4) : std::vector{0.0, 0.0, 1.0, 1.0};
  call.rig.attach(call.slot(), db::OwnAttachment{call.text(), {area[0], area[1], area[2], area[3]}});
}

void replace_display(const StepCall& call) {
  call.rig.replace_display(
      call.slot(), donor_for(call), call.text(),
      {run::string_option(call.step, "from_slot"), run::number_option(call.step, "index")});
}

}  // namespace

std::vector<StepKind> look_steps() {
  using enum scenarios::FieldType;
  using Call = const StepCall&;
  const scenarios::FieldRule slot{"slot", string, true};
  const scenarios::FieldRule from{"from", donor};
  const scenarios::FieldRule from_slot{"from_slot", string};
  const scenarios::FieldRule overrides{"override", boolean};
  return {
      {{{"flip", string}, {}}, flip_rig},
      {{{"offset", string},
        {{"x", number},
         {"y", number},
         {"rotation", number},
         {"skew", number},
         {"scale", numbers},
         {"mode", string}}},
       offset_bone},
      {{{"visible", boolean}, {{"bone", string}, {"slot", string}}}, set_visible},
      {{{"display", integer}, {slot}},
       [](Call call) { call.rig.set_display(call.slot(), static_cast<int>(call.number())); }},
      {{{"controller", string_or_null}, {slot}},
       [](Call call) {
         call.rig.set_display_controller(call.slot(), run::string_option(call.step, "controller"));
       }},
      {{{"attach", string_or_null}, {slot, {"area", numbers}}}, attach_own},
      {{{"skin", string}, {from, {"exclude", strings}, overrides}}, change_skin},
      {{{"nest", string_or_null}, {slot, from}}, nest_rig},
      {{{"replace_display", string}, {slot, from, from_slot, {"index", count}}}, replace_display},
      {{{"replace_displays", string}, {from, from_slot}},
       [](Call call) {
         call.rig.replace_displays(call.text(), donor_for(call), run::string_option(call.step, "from_slot"));
       }},
      {{{"animations", donor}, {overrides}},
       [](Call call) {
         call.rig.replace_animations(donor_for(call), !call.step.boolean_or("override", true));
       }},
  };
}

}  // namespace rigproof::formats::dragonbones_format
