#pragma once

#include <optional>
#include <string_view>

#include "rigproof/support/candidate.h"

// Which files are skeletons, and what their names say of their atlases.
namespace rigproof::dragonbones {

/// Whole or broken.
bool is_skeleton(Candidate& file);

/// These take a file's name in lower case, and return the start of it.
/// `hero` for `hero_ske.json`, `hero.json` and a copy such as `hero_ske (1).json`.
std::string_view skeleton_stem(std::string_view name);
/// `hero` for `hero_tex.json` and `hero_tex_1.json`; empty for `texture.json`; unset for other names.
std::optional<std::string_view> atlas_stem(std::string_view name);
/// `hero` for `hero_2`; unset where no number ends the stem.
std::optional<std::string_view> without_page_number(std::string_view stem);

}  // namespace rigproof::dragonbones
