#include "run/format.h"

#include <algorithm>

#include "formats.h"
#include "rigproof/error.h"
#include "rigproof/support/text.h"
#include "scenarios/reader.h"

namespace rigproof::run {

diff::Tolerance KeyKinds::applied_to(diff::Tolerance tolerance) const {
  for (const std::string& key : colors) tolerance.key_bounds.push_back({key, tolerance.color});
  for (const std::string& key : matrix_maps) tolerance.key_bounds.push_back({key + ".*", tolerance.linear});
  return tolerance;
}

diff::Switches FormatInfo::switches_for(bool with_defects) const {
  diff::Switches flipped;
  for (const diff::Defect& defect : defects) {
    if (!with_defects && !defect.is_choice) flipped.emplace(defect.name);
  }
  return flipped;
}

std::unique_ptr<NativeAsset> Format::load(const AssetRequest& request) const {
  binding::FolderIndexes own;
  const Asset asset = binding::load(
      request.asset,
      {.atlases = request.atlases, .format = std::string(info().name), .reference_defects = true},
      request.folders != nullptr ? *request.folders : own);
  auto native = adopt(asset, {request.asset, asset.report().atlases});
  native->report = asset.report();
  return native;
}

scenarios::Scenario Format::read_scenario(json::View object, const std::filesystem::path& base,
                                          const scenarios::Catalog& catalog) const {
  return scenarios::read_scenario(object, base, info().steps, catalog);
}

void Format::require_fitting(const scenarios::Catalog& catalog) const {
  if (catalog.format.empty() || catalog.format == info().name) return;
  throw Error("it is of the format " + excerpt(catalog.format, 80) + ", whose files --assets must name");
}

std::string why_unplayable(const Format& format, const std::filesystem::path& asset,
                           std::string_view remedy) {
  if (!format.info().is_outside) return {};
  return asset.string() + ": is of a format that rigproof does not know, so our runtime cannot play it; " +
         std::string(remedy);
}

std::vector<const Format*> in_order(const std::vector<const Format*>& formats) {
  const auto ranked = binding::ranked_formats();
  std::vector<const Format*> sorted = formats;
  std::ranges::stable_sort(sorted, {}, [&](const Format* format) {
    return std::ranges::find(ranked, format->info().name, [](auto* one) { return one->recognition.name; });
  });
  return sorted;
}

const Format* format_of(Candidate& file, Formats formats) {
  const binding::Format* known = binding::recognise(file);
  const auto found = std::ranges::find_if(formats, [&](const Format* format) {
    return known != nullptr ? format->info().name == known->recognition.name : format->also_claims(file);
  });
  return found != formats.end() ? *found : nullptr;
}

}  // namespace rigproof::run
