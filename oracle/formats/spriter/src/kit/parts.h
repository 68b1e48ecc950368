#pragma once

#include <span>
#include <string>
#include <string_view>

#include "explore/case_kit.h"
#include "explore/tree.h"

// A project of either kind is held as a tree in the layout of SCON. One with `scml_version` is written as
// XML.
namespace rigproof::formats::spriter_parts {

/// The items of an array, or the one object that SCON writes in its place.
std::span<json::Value> elements(json::Value& parent, std::string_view key);

/// Gives each key of a timeline its position for an id, which is what `repair_refs` relies on.
void number_keys(json::Value& project);
/// Makes the mainlines fit what is left after timelines, keys or refs have been removed.
void repair_refs(json::Value& project);

/// The first files of a generated project. Its sound, if it has one, comes next.
inline constexpr int generated_images = 3;

json::Value generate_animation(explore::Random& random, const explore::Recipe& recipe, int id);
explore::Case generate_case(explore::Random& random, const explore::Recipe& recipe);

}  // namespace rigproof::formats::spriter_parts
