#include "formats/openbone.h"

#include "drawing_rules.h"
#include "inspect/inspector.h"
#include "player.h"
#include "published.h"
#include "rigproof/error.h"
#include "steps.h"
#include "suite.h"

namespace rigproof::openbone::harness {
namespace {

class OpenBoneFormat final : public run::Format {
 public:
  [[nodiscard]] const run::FormatInfo& info() const override { return info_; }
  [[nodiscard]] const explore::CaseKit* kit() const override { return &formats::openbone_kit(); }
  [[nodiscard]] const run::Diagnostics* diagnostics() const override {
    return &formats::openbone_diagnostics();
  }

  [[nodiscard]] bool also_claims(Candidate& file) const override { return is_stray_expected_file(file); }

  [[nodiscard]] std::string lacking_for(const std::filesystem::path& asset) const override {
    try {
      if (!Asset::can_run_scripts()) (void)Asset::load(asset);
    } catch (const Error& error) {
      if (error.place().starts_with("scripts[")) return "script";
    }
    return {};
  }

  [[nodiscard]] std::unique_ptr<run::NativeAsset> load(const run::AssetRequest& request) const override {
    return Format::load({document_behind(request.asset), request.atlases});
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
  [[nodiscard]] std::unique_ptr<run::NativeAsset> adopt(const rigproof::Asset& asset,
                                                        const run::AssetFiles& /*files*/) const override {
    return native_asset(asset);
  }

  run::FormatInfo info_{
      .name = "openbone",
      .y_up = true,
      .steps = step_rules(),
      .features = inspection::features(),
      .cumulative_groups = {"audio", "script_errors"},
      .key_kinds = {.colors = {"colors", "dark"}},
      .how_to_get_reference =
          "OpenBone's runtime cannot be run here, so a document in fixtures/ needs its "
          "published results in expected/ beside "
          "that folder. To guard against regressions instead, run `rigproof record "
          "--reference openbone=native`",
      .drawing = &drawing_rules(),
      .dialect = {.skin_step = "skin", .stop_holds = false, .has_layers = true, .default_skin = "default"}};
};

}  // namespace
}  // namespace rigproof::openbone::harness

namespace rigproof::formats {

const run::Format& openbone() {
  static const openbone::harness::OpenBoneFormat format;
  return format;
}

}  // namespace rigproof::formats
