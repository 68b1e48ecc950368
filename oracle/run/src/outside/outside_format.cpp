#include "run/outside_format.h"

#include <algorithm>

#include "common/glob.h"
#include "outside/description.h"
#include "outside/open_steps.h"
#include "rigproof/error.h"
#include "rigproof/support/files.h"
#include "scenarios/reader.h"
#include "store/recordings.h"

namespace rigproof::run {
namespace {

/// Our runtime knows nothing of it, and cannot play it.
class UnreadAsset final : public NativeAsset {
 public:
  [[nodiscard]] scenarios::Catalog catalog() const override { return {}; }
  [[nodiscard]] trace::Fields fields() const override {
    return {"bones",   "slots", "events",       "nested_bones", "texture",      "uvs",
            "indices", "blend", "color_offset", "slot_details", "event_details"};
  }
  [[nodiscard]] std::unique_ptr<Player> start(const std::string& /*rig*/,
                                              const diff::Switches& /*flipped*/) const override {
    throw Error("our runtime cannot play this format");
  }
};

std::vector<std::string> expansions_of(const std::filesystem::path& given) {
  // On Windows a backslash divides folders, and no name has a star that it would have to make plain.
  const std::string glob = given.generic_string();
  if (glob.find('/') == glob.npos) return {glob};
  // The paths of a run have their links resolved.
  const std::filesystem::path absolute = std::filesystem::absolute(glob);
  std::error_code ignored;
  std::vector<std::string> globs{
      given.has_root_path() ? glob : "*/" + glob,
      (std::filesystem::weakly_canonical(absolute.parent_path(), ignored) / absolute.filename())
          .generic_string()};
  // As in a shell, `/**/` may stand for no folder at all.
  for (std::size_t i = 0; i < globs.size(); ++i) {
    if (const std::size_t at = globs[i].find("/**/"); at != std::string::npos)
      globs.push_back(std::string(globs[i]).erase(at, 3));
  }
  return globs;
}

bool matches_one_of(const std::vector<std::string>& globs, const std::filesystem::path& file) {
  return std::ranges::any_of(globs, [&](const std::string& glob) {
    return matches_glob(glob, (glob.find('/') == glob.npos ? file.filename() : file).generic_string());
  });
}

}  // namespace

OutsideFormat::OutsideFormat(std::vector<std::string> globs, std::string command, Formats known)
    : globs_(std::move(globs)),
      command_(std::move(command)),
      info_{.is_outside = true,
            .steps = shared_step_rules(),
            .how_to_get_reference = "pass --reference-port CMD, or --traces DIR"} {
  for (const std::string& glob : globs_) expansions_.push_back(expansions_of(glob));
  for (const Format* format : known) known_names_.emplace_back(format->info().name);
}

bool OutsideFormat::claims(const std::filesystem::path& file) const {
  return std::ranges::any_of(expansions_, [&](const auto& globs) { return matches_one_of(globs, file); });
}

std::string OutsideFormat::glob_that_claims(const std::filesystem::path& file) const {
  for (std::size_t i = 0; i < globs_.size(); ++i) {
    if (matches_one_of(expansions_[i], file)) return globs_[i];
  }
  return glob_for(file.generic_string());
}

std::vector<std::string> OutsideFormat::globs_without_a_match(
    std::span<const std::filesystem::path> files) const {
  std::vector<std::string> idle;
  for (std::size_t i = 0; i < globs_.size(); ++i) {
    if (std::ranges::none_of(files, [&](const auto& file) { return matches_one_of(expansions_[i], file); }))
      idle.push_back(globs_[i]);
  }
  return idle;
}

std::unique_ptr<NativeAsset> OutsideFormat::load(const AssetRequest& request) const {
  auto asset = std::make_unique<UnreadAsset>();
  asset->report.atlases = request.atlases.value_or(std::vector<std::filesystem::path>());
  // A file that cannot be read gets the usual words, and not whatever the driver makes of it.
  (void)read_file(request.asset);
  for (const auto& atlas : asset->report.atlases) (void)read_file(atlas);
  return asset;
}

std::unique_ptr<NativeAsset> OutsideFormat::adopt(const Asset& /*asset*/, const AssetFiles& files) const {
  return load(files);
}

scenarios::Scenario OutsideFormat::read_scenario(json::View object, const std::filesystem::path& base,
                                                 const scenarios::Catalog& catalog) const {
  return scenarios::read_scenario(object, base, rules_that_admit(object.at("steps")), catalog);
}

void OutsideFormat::require_fitting(const scenarios::Catalog& catalog) const {
  check_description(catalog, known_names_);
}

std::optional<std::string> OutsideFormat::reference_command(
    const std::optional<std::filesystem::path>& /*build*/) const {
  return command_.empty() ? std::nullopt : std::optional(command_);
}

std::vector<std::string> recorded_outside_assets(const std::filesystem::path& traces) {
  const RecordingShelf shelf(traces);
  std::vector<std::string> globs;
  for (const auto& [name, folder] : shelf.folders()) {
    try {
      const auto index = read_index(folder);
      if (index && !index->catalog.format.empty()) globs.push_back(glob_for(name));
    } catch (const Error&) {
      continue;  // It is reported if its asset is checked.
    }
  }
  return globs;
}

}  // namespace rigproof::run
