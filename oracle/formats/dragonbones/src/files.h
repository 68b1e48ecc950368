#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "run/format.h"

// Which files are skeletons, and which atlases go with each.
namespace rigproof::formats::dragonbones_format {

// files.cpp
bool is_skeleton(run::Candidate& file);

/// These take a file's name in lower case, and return the start of it.
/// `hero` for `hero_ske.json`, `hero.json` and a copy such as `hero_ske (1).json`.
std::string_view skeleton_stem(std::string_view name);
/// `hero` for `hero_tex.json` and `hero_tex_1.json`; empty for `texture.json`; unset for other names.
std::optional<std::string_view> atlas_stem(std::string_view name);
/// `hero` for `hero_2`; unset where no number ends the stem.
std::optional<std::string_view> without_page_number(std::string_view stem);

// pairing.cpp
/// Reads each file of the folder a bounded number of times, however many skeletons it is asked about.
run::AtlasFinder pair_atlases_in(const std::filesystem::path& folder);

}  // namespace rigproof::formats::dragonbones_format
