#include "explore/diagnostics.h"

#include <algorithm>

#include "case_files.h"
#include "explore/tree.h"

namespace rigproof::explore {
namespace {

/// `value` stands under `key`, and that under `parent`.
void change_objects(json::Value& value, std::string_view parent, std::string_view key,
                    const run::AssetEdit& edit) {
  if (value.is_array()) {
    for (json::Value& item : json::items_of(value)) change_objects(item, parent, key, edit);
  }
  if (!value.is_object()) return;
  const auto names_it = [&](std::string_view path) {
    const std::size_t slash = path.find('/');
    return path.substr(slash + 1) == key &&
           (slash == std::string_view::npos || path.substr(0, slash) == parent);
  };
  if (std::ranges::any_of(edit.under, names_it)) edit.change(value);
  for (auto& [name, child] : json::members_of(value)) change_objects(child, key, name, edit);
}

}  // namespace

KitDiagnostics::KitDiagnostics(const CaseKit& kit, std::vector<run::AssetEdit> all_edits,
                               std::vector<diff::Hint> all_hints)
    : kit_(kit) {
  edits = std::move(all_edits);
  hints = std::move(all_hints);
}

std::optional<run::AssetFiles> KitDiagnostics::write_edited(const run::AssetFiles& files,
                                                            const run::AssetEdit& edit,
                                                            const run::ScratchFolder& folder,
                                                            const std::filesystem::path& subfolder) const {
  Case one = kit_.read(files);
  one.companions.clear();
  bool is_changed = false;
  for (Document* document : documents_of(one)) {
    const json::Value before = document->tree;
    change_objects(document->tree, "", "", edit);
    is_changed = is_changed || !json::same(document->tree, before);
  }
  if (!is_changed) return std::nullopt;
  std::vector<std::filesystem::path> paths;
  for (const Document* document : documents_of(one)) {
    // Files from different folders may share a name.
    const std::filesystem::path name = subfolder / std::to_string(paths.size()) / document->name;
    folder.write(name, kit_.encode(*document, false));
    paths.push_back(folder.path() / name);
  }
  return run::AssetFiles{paths.front(), {paths.begin() + 1, paths.end()}};
}

Change erasing(std::vector<std::string_view> keys) {
  return [keys = std::move(keys)](json::Value& object) {
    for (const std::string_view key : keys) erase_member(object, key);
  };
}

Change replacing(std::string_view key, json::Value value) {
  return [key, value = std::move(value)](json::Value& object) {
    if (object.contains(key)) object[key] = value;
  };
}

Change where(std::string_view key, json::Value value, Change change) {
  return [key, value = std::move(value), change = std::move(change)](json::Value& object) {
    if (const json::Value* own = json::member(object, key); own != nullptr && *own == value) change(object);
  };
}

}  // namespace rigproof::explore
