#include "run/format.h"

#include <algorithm>

#include "formats.h"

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
