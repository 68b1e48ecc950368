#include "files.h"

#include <algorithm>
#include <array>
#include <string>

namespace rigproof::formats::dragonbones_format {
namespace {

bool strip_suffix(std::string_view& name, std::string_view suffix) {
  if (!name.ends_with(suffix)) return false;
  name.remove_suffix(suffix.size());
  return true;
}

bool mentions(std::string_view text, std::string_view word) {
  return text.find(word) != std::string_view::npos;
}

/// The editor exports Spine's format too, and names those files as it does its own.
bool is_spine_export(run::Candidate& file) {
  if (!mentions(file.text(), "\"bones\"") || mentions(file.text(), "\"armature\"")) return false;
  const auto root = file.json();
  return root && root->find("skeleton") && root->find("bones");
}

/// Cocos Creator keeps a skeleton's JSON as a string inside its `.meta` files, its library and its builds.
bool is_cocos_wrapper(run::Candidate& file) {
  return mentions(file.text(), "dragonBonesJson\"") && file.json();
}

bool has_armatures(json::View root) {
  const auto list = root.find("armature");
  if (!list) return false;
  if (root.find("frameRate")) return true;
  return list->is(json::Type::array) &&
         (list->size() == 0 || (*list->items().begin()).is(json::Type::object));
}

/// Empty, cut short, or not there to be read. JSON with comments, which tools keep beside assets, is whole.
bool is_empty_or_cut_short(run::Candidate& file) {
  const std::string_view text = file.text();
  const std::size_t last = text.find_last_not_of(" \t\r\n");
  if (last != std::string_view::npos) return text[last] != '}' && !text.starts_with('<');
  return file.head().find_first_not_of(std::string_view(" \t\r\n\0", 5)) == std::string_view::npos;
}

/// The only sign that a stump such as `Robot.json` was a skeleton.
bool stands_beside_atlas(const run::Candidate& file) {
  const std::string stem = file.path().stem().string();
  const std::array<std::string, 6> names{stem + "_tex.json",     stem + "_tex_0.json",
                                         stem + "_texture.json", stem + "_texture_1.json",
                                         "texture.json",         "texture_0.json"};
  return std::any_of(names.begin(), names.end(), [&](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::exists(file.path().parent_path() / name, ignored);
  });
}

}  // namespace

bool is_skeleton(run::Candidate& file) {
  const std::string& name = file.name();
  if (run::is_side_file(name)) return false;
  if (file.head().starts_with("DBDT") || name.ends_with(".dbbin") || name.ends_with("_ske.bytes"))
    return true;
  if (is_spine_export(file)) {
    file.set_why_declined("is in Spine's format; export it as DragonBones JSON");
    return false;
  }
  if (name.ends_with("_ske.json")) return true;
  if (is_cocos_wrapper(file)) {
    file.set_why_declined(
        "is Cocos Creator's wrapping of a skeleton; check the exported files, in the project's assets "
        "folder");
    return false;
  }
  // The text of a file that is too large, or in broken UTF-16, is empty.
  const std::string_view text = file.text().empty() ? file.head() : file.text();
  if (name.ends_with(".xml")) {
    return mentions(text, "<dragonBones") ||
           (mentions(text, "<armature ") && mentions(text, "frameRate=") && mentions(text, "<skin"));
  }
  if (mentions(text, "\"armature\"") && file.json()) return has_armatures(*file.json());
  if (!name.ends_with(".json") || atlas_stem(name)) return false;
  if (mentions(text, "\"armature\"") && (mentions(text, "\"frameRate\"") || mentions(text, "\"bone\"")))
    return true;
  if (mentions(text, "\"SubTexture\"")) return false;
  return stands_beside_atlas(file) &&
         (is_empty_or_cut_short(file) || (mentions(text, "\"frameRate\"") && !file.json()));
}

std::string_view skeleton_stem(std::string_view name) {
  constexpr std::string_view mark = "_ske";
  const std::size_t at = name.rfind(mark);
  const std::string_view rest = at == std::string_view::npos ? "" : name.substr(at + mark.size());
  const bool marked = !rest.empty() && mentions(". -(", rest.substr(0, 1));
  return name.substr(0, marked ? at : name.rfind('.'));
}

std::optional<std::string_view> atlas_stem(std::string_view name) {
  if (run::is_side_file(name) || !strip_suffix(name, ".json")) return std::nullopt;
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

}  // namespace rigproof::formats::dragonbones_format
