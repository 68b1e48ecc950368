#include "explore/case_kit.h"

#include "common/json_text.h"

namespace rigproof::explore {

Document read_json_document(const std::filesystem::path& path) {
  json::Document document;
  return {path.filename().string(), json::Value(document.load(path))};
}

Case CaseKit::read(const run::AssetFiles& files) const {
  Case real{.asset = read_json_document(files.asset)};
  for (const auto& atlas : files.atlases) real.atlases.push_back(read_json_document(atlas));
  return real;
}

std::string CaseKit::encode(const Document& document, bool for_people) const {
  if (document.tree.is_null()) return document.bytes;
  return for_people ? json::to_pretty_text(document.tree) : json::to_text(document.tree);
}

}  // namespace rigproof::explore
