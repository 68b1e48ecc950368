#pragma once

#include "explore/case_kit.h"
#include "run/diagnostics.h"

// For a format's tables of edits and hints.
namespace rigproof::explore {

/// Edits files as the kit reads and writes them.
class KitDiagnostics final : public run::Diagnostics {
 public:
  /// `kit` outlives it.
  KitDiagnostics(const CaseKit& kit, std::vector<run::AssetEdit> all_edits,
                 std::vector<diff::Hint> all_hints);

  [[nodiscard]] std::optional<run::AssetFiles> write_edited(
      const run::AssetFiles& files, const run::AssetEdit& edit, const run::ScratchFolder& folder,
      const std::filesystem::path& subfolder) const override;

 private:
  const CaseKit& kit_;
};

using Change = std::function<void(json::Value&)>;

Change erasing(std::vector<std::string_view> keys);
/// Only where the object has the key.
Change replacing(std::string_view key, json::Value value);
/// Only in an object whose `key` has that value.
Change where(std::string_view key, json::Value value, Change change);

inline bool of_events(const diff::Manifestation& seen) {
  return seen.finding.origin.group == "events";
}
inline bool of_presence(const diff::Manifestation& seen) {
  return seen.finding.origin.subject.is_one_sided();
}
inline bool of_anything(const diff::Manifestation& /*seen*/) {
  return true;
}

}  // namespace rigproof::explore
