#include "recognition.h"

#include <algorithm>
#include <array>
#include <string>

#include "rigproof/support/loading.h"
#include "rigproof/support/paths.h"

namespace rigproof::dragonbones {
namespace {

bool strip_suffix(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

/// The editor exports Spine's format too, and names those files as it does its own.
bool is_spine_export(Candidate& file) {
  if (!file.name().ends_with(".json") || !file.mentions("\"bones\"")) return false;
  const auto root = file.json();
  return root && root->find("skeleton") && root->find("bones");
}

/// Cocos Creator keeps a skeleton's JSON as a string inside its `.meta` files, its library and its builds.
bool is_cocos_wrapper(Candidate& file) {
  return file.mentions("dragonBonesJson\"") && file.json();
}

bool has_armatures(json::View root) {
  const auto list = root.find("armature");
  if (!list) return false;
  if (root.find("frameRate")) return true;
  return list->is(json::Type::array) &&
         (list->size() == 0 || (*list->items().begin()).is(json::Type::object));
}

/// Empty, cut short, or not there to be read. JSON with comments, which tools keep beside assets, is whole.
bool is_empty_or_cut_short(Candidate& file) {
  const std::string_view text = file.text();
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (last != std::string_view::npos) return text[last] != '}' && !text.starts_with('<');
  return file.head().find_first_not_of(std::string_view(" \t\r\n\0", 5)) == std::string_view::npos;
}

/// The only sign that a cut-off file such as `Robot.json` was a skeleton.
bool stands_beside_atlas(const Candidate& file) {
  if (file.origin() == Candidate::Origin::memory) return false;
  const std::string stem = file.path().stem().string();
  const std::array<std::string, 6> names{stem + "_tex.json",     stem + "_tex_0.json",
                                         stem + "_texture.json", stem + "_texture_1.json",
                                         "texture.json",         "texture_0.json"};
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::exists(file.path().parent_path() / utf8_path(name), ignored);
  });
}

bool holds_skeleton(Candidate& file) {
  const std::string& name = file.name();
  if (file.head().starts_with("DBDT")) return true;
  if (file.opens_with('<')) {
    return (name.ends_with(".xml") || file.origin() != Candidate::Origin::found) &&
           (file.mentions("<dragonBones") ||
            (file.mentions("<armature ") && file.mentions("frameRate=") && file.mentions("<skin")));
  }
  if (file.mentions("\"armature\"")) {
    // The name spares a parse.
    if (name.ends_with("_ske.json")) return true;
    if (file.json()) return has_armatures(*file.json());
    return name.ends_with(".json") && !atlas_stem(name) &&
           (file.mentions("\"frameRate\"") || file.mentions("\"bone\""));
  }
  if (is_spine_export(file)) {
    file.set_why_declined("is in Spine's format; export it as DragonBones JSON");
  } else if (!name.ends_with("_ske.json") && is_cocos_wrapper(file)) {
    file.set_why_declined(
        "is Cocos Creator's wrapping of a skeleton; check the exported files, in the project's assets "
        "folder");
  }
  return false;
}

bool resembles_skeleton(Candidate& file) {
  const std::string& name = file.name();
  if (name.ends_with(".dbbin") || name.ends_with("_ske.bytes") || name.ends_with("_ske.json")) return true;
  if (!name.ends_with(".json") || atlas_stem(name) || file.mentions("\"SubTexture\"")) return false;
  return stands_beside_atlas(file) &&
         (is_empty_or_cut_short(file) || (file.mentions("\"frameRate\"") && !file.json()));
}

}  // namespace

extern const binding::Recognition recognition{"dragonbones", "DragonBones", holds_skeleton,
                                              resembles_skeleton, 1};

bool is_skeleton(Candidate& file) {
  return holds_skeleton(file) || (file.why_declined().empty() && resembles_skeleton(file));
}

std::string_view skeleton_stem(std::string_view name) {
  constexpr std::string_view mark = "_ske";
  const std::size_t at = name.rfind(mark);
  const std::string_view rest = at == std::string_view::npos ? "" : name.substr(at + mark.size());
  const bool marked = !rest.empty() && std::string_view(". -(").find(rest[0]) != std::string_view::npos;
  return name.substr(0, marked ? at : name.rfind('.'));
}

std::optional<std::string_view> atlas_stem(std::string_view name) {
  if (is_side_file(name) || !strip_suffix(name, ".json")) return std::nullopt;
  name = without_page_number(name).value_or(name);
  if (name == "texture") return std::string_view();
  if (strip_suffix(name, "_tex") || strip_suffix(name, "_texture")) return name;
  return std::nullopt;
}

std::optional<std::string_view> without_page_number(std::string_view stem) {
  const std::size_t last = stem.find_last_not_of("0123456789");
  if (last == std::string_view::npos || last + 1 == stem.size() || stem[last] != '_') return std::nullopt;
  return stem.substr(0, last);
}

}  // namespace rigproof::dragonbones
