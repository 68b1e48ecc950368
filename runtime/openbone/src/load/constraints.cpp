#include <algorithm>

#include "load/loader.h"

namespace rigproof::openbone {
namespace {

model::Transform read_transform(Fields fields) {
  model::Transform transform;
  transform.offsets = {fields.number("offsetRotation", 0), fields.number("offsetX", 0),
                       fields.number("offsetY", 0),        fields.number("offsetScaleX", 0),
                       fields.number("offsetScaleY", 0),   fields.number("offsetShear", 0)};
  transform.local = fields.flag("local", false);
  transform.relative = fields.flag("relative", false);
  const Words channels = Words(model::channel_words).first(model::transform_channels);
  for (const Fields mapping : fields.list("map")) {
    transform.mappings.push_back({static_cast<Channel>(read_word(mapping.at("from"), channels)),
                                  static_cast<Channel>(read_word(mapping.at("to"), channels)),
                                  mapping.number("scale", 1), mapping.number("offset", 0),
                                  mapping.number("min"), mapping.number("max")});
  }
  transform.local_source =
      transform.mappings.empty() ? transform.local : fields.flag("localSource", transform.local);
  return transform;
}

model::Path read_path(Fields fields) {
  return {fields.choice<bool>("positionMode", {"fixed", "percent"}),
          fields.choice<model::Path::Spacing>("spacingMode", {"length", "fixed", "percent", "proportional"}),
          fields.choice<model::Path::Rotate>("rotateMode", {"tangent", "chain", "chainScale"}),
          fields.flag("constantSpeed", true), fields.number("offsetRotation", 0)};
}

model::Physics read_physics(Fields fields) {
  const double fps = fields.number("fps", 0);
  return {fields.number("x", 0),
          fields.number("y", 0),
          fields.number("rotate", 0),
          fields.number("scaleX", 0),
          1 / std::max(1.0, fps == 0 ? 60 : fps),
          fields.flag("volume", false)};
}

model::Constraint read_constraint(Loader& loader, Fields fields, std::string_view kind) {
  const model::Document& doc = loader.doc;
  if (kind == "physics") {
    return {read_physics(fields), loader.resolve_all(doc.bone_names, {fields.at("bone")}, "bone")};
  }
  std::vector<Index> bones = loader.resolve_all(doc.bone_names, fields.list("bones"), "bone");
  if (kind == "path") {
    return {read_path(fields), std::move(bones), loader.resolve(doc.slot_names, fields.at("target"), "slot")};
  }
  const Index target = loader.resolve(doc.bone_names, fields.at("target"), "bone");
  if (kind == "transform") return {read_transform(fields), std::move(bones), target};
  return {model::Ik{fields.flag("uniform", false), fields.flag("volume", false)}, std::move(bones), target};
}

model::ConstraintValues read_values(Fields fields, const model::Constraint& constraint) {
  if (std::holds_alternative<model::Ik>(constraint.kind)) {
    return {fields.number("mix", 0), fields.number("softness", 0),
            fields.flag("bendPositive", false) ? 1.0 : -1.0, fields.flag("stretch", false) ? 1.0 : 0.0,
            fields.flag("compress", false) ? 1.0 : 0.0};
  }
  model::ConstraintValues values{};
  const Words words = model::value_words(constraint.kind.index());
  for (std::size_t i = 0; i < words.size(); ++i) values.at(i) = fields.number(words[i], 0);
  if (std::holds_alternative<model::Transform>(constraint.kind)) values[model::Transform::mix] = 1;
  return values;
}

}  // namespace

void load_constraints(Loader& loader, Fields skeleton) {
  model::Document& doc = loader.doc;
  std::vector<std::pair<double, Index>> ranked;
  for (const std::string_view kind : model::constraint_words) {
    for (const Fields fields : skeleton.list(kind)) {
      const Index index = Loader::declare(doc.constraint_names, fields);
      model::Constraint& added = doc.constraints.emplace_back(read_constraint(loader, fields, kind));
      if (auto* path = std::get_if<model::Path>(&added.kind)) path->place = doc.path_constraints++;
      if (auto* physics = std::get_if<model::Physics>(&added.kind))
        physics->place = doc.physics_constraints++;
      doc.setup.constraints.push_back(read_values(fields, added));
      if (!added.bones.empty() && (added.target != none || kind == "physics")) {
        ranked.emplace_back(fields.number("order", index), index);
      }
    }
  }
  std::sort(ranked.begin(), ranked.end());
  for (const auto& entry : ranked) {
    doc.solve_order.push_back(entry.second);
    for (const Index bone : doc.constraints[entry.second].bones) {
      if (doc.bones[bone].constrained == none) doc.bones[bone].constrained = doc.constrained_bones++;
    }
  }
}

void load_sliders(Loader& loader, Fields skeleton) {
  model::Document& doc = loader.doc;
  for (const Fields fields : skeleton.list("sliders")) {
    model::Slider slider{std::string(fields.name("name", fields.name("id")))};
    slider.animation = loader.resolve(doc.animation_names, fields.find("animation"), "animation");
    slider.bone = loader.resolve(doc.bone_names, fields.find("bone"), "bone");
    slider.channel = fields.choice<Channel>("property", model::channel_words);
    slider.mix = fields.number("mix", 1);
    // A missing bone switches the slider off, but a missing input reads as 0.
    const bool driven = fields.text("bone").empty() ? !fields.text("input").empty() : slider.bone != none;
    if (slider.animation == none || !driven || slider.mix <= 0) continue;
    if (slider.bone == none)
      slider.input = loader.resolve(loader.number_inputs, fields.find("input"), "number input");
    slider.from = fields.number("from", 0);
    slider.to = fields.number("to", 0);
    slider.time_from = fields.number("timeFrom", 0);
    slider.time_to = fields.number("timeTo", doc.animations[slider.animation].duration);
    slider.loop = fields.flag("loop", false);
    slider.additive = fields.flag("additive", false);
    doc.sliders.push_back(std::move(slider));
  }
}

}  // namespace rigproof::openbone
