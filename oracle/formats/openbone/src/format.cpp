#include "formats/openbone.h"

#include "feature_list.h"
#include "player.h"
#include "published.h"
#include "rigproof/error.h"
#include "steps.h"
#include "suite.h"

namespace rigproof::openbone::harness {
namespace {

bool is_document(run::Candidate& file) {
  if (file.name().ends_with(".obone") || file.name().ends_with(".obonb") || file.head().starts_with("OBNB"))
    return true;
  if (!file.name().ends_with(".json")) return false;
  const auto mentions = [&](std::string_view word) {
    return file.text().find(word) != std::string_view::npos;
  };
  // Traces and the scenarios that adapters get also say `"format": "openbone"`, but have no skeleton.
  if (!mentions("\"openbone\"") || !mentions("\"skeleton\"")) return false;
  const auto root = file.json();
  // A broken document counts, but not a trace, which is no one JSON value either.
  if (!root) return file.head().find("\"trace\"") == std::string_view::npos;
  const auto format = root->find("skeleton") ? root->find("format") : std::nullopt;
  return format && format->is(json::Type::string) && format->string() == "openbone";
}

class OpenBoneFormat final : public run::Format {
 public:
  [[nodiscard]] const run::FormatInfo& info() const override { return info_; }

  [[nodiscard]] bool claims(run::Candidate& file) const override {
    return is_document(file) || is_stray_expected_file(file);
  }

  /// A document holds its own atlas.
  [[nodiscard]] run::AtlasSearch find_atlases(const std::filesystem::path& /*asset*/) const override {
    return {};
  }

  [[nodiscard]] std::unique_ptr<run::NativeAsset> load(const run::AssetFiles& files) const override {
    if (!files.atlases.empty())
      throw Error(files.asset.string(), "an OpenBone document holds its own atlas, and takes no other");
    const Asset asset = Asset::load(document_behind(files.asset));
    auto native = native_asset(asset);
    native->blind_spots = {asset.contents().unread, asset.contents().lacks_all_regions};
    return native;
  }

  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const override {
    if (build) throw Error("OpenBone has no live reference, so --reference openbone= takes only `native`");
    return std::nullopt;
  }

  [[nodiscard]] std::vector<run::PublishedCase> published_cases(const run::AssetFiles& files) const override {
    std::vector<run::PublishedCase> cases;
    const std::filesystem::path document = document_behind(files.asset);
    for (const std::filesystem::path& expected : expected_files_of(files.asset)) {
      for (run::PublishedCase& each : read_published(expected, document)) cases.push_back(std::move(each));
    }
    return cases;
  }

 private:
  run::FormatInfo info_{.name = "openbone",
                        .y_up = true,
                        .steps = step_rules(),
                        .features = feature_list(),
                        .cumulative_groups = {"audio", "script_errors"},
                        .how_to_get_reference =
                            "OpenBone's runtime cannot be run here, so a document in fixtures/ needs its "
                            "published results in expected/ beside "
                            "that folder. To guard against regressions instead, run `rigproof record "
                            "--reference openbone=native`"};
};

}  // namespace
}  // namespace rigproof::openbone::harness

namespace rigproof::formats {

const run::Format& openbone() {
  static const openbone::harness::OpenBoneFormat format;
  return format;
}

}  // namespace rigproof::formats
