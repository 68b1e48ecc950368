#pragma once

#include "model.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "rigproof/support/wording.h"

// Checks of what a caller passes in.
namespace rigproof::dragonbones {

/// The index of a named thing. Otherwise an Error that lists the names that there are.
template <class Named>
model::Index look_up(const model::Names& names, const std::vector<Named>& things, std::string_view kind,
                     std::string_view name, const model::Model& model) {
  const model::Index index = names.find(name);
  if (index == model::none) throw Error(model.file, unknown_name(kind, name, model::names_of(things)));
  return index;
}

inline const model::Armature& armature_named(const model::Model& model, std::string_view name) {
  return model.armatures[look_up(model.armature_names, model.armatures, "rig", name, model)];
}

inline AnimationInfo info_of(const model::Animation& animation) {
  return {animation.name, animation.duration * std::abs(animation.stretch)};
}

inline double require_finite(double value, std::string_view what) {
  if (!std::isfinite(value)) throw Error(std::string(what) + " must be a finite number");
  return value;
}

}  // namespace rigproof::dragonbones
