#include "drawing_rules.h"
#include "formats/spriter.h"
#include "inspect/inspector.h"
#include "native.h"
#include "run/home.h"

namespace rigproof::formats {
namespace {

class SpriterFormat final : public run::Format {
 public:
  [[nodiscard]] const run::FormatInfo& info() const override { return info_; }
  [[nodiscard]] const explore::CaseKit* kit() const override { return &spriter_kit(); }
  [[nodiscard]] const run::Diagnostics* diagnostics() const override { return &spriter_diagnostics(); }

  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const override {
    if (!build) return std::nullopt;
    std::error_code ignored;
    const bool is_checkout = std::filesystem::is_directory(*build, ignored);
    const std::filesystem::path script = is_checkout ? *build / "Spriter/dist/spriter.js" : *build;
    return run::node_command("oracle/formats/spriter/driver/main.js", {script.string()});
  }

 private:
  [[nodiscard]] std::unique_ptr<run::NativeAsset> adopt(const rigproof::Asset& asset,
                                                        const run::AssetFiles& /*files*/) const override {
    return spriter_parts::native_asset(asset);
  }

  run::FormatInfo info_{
      .name = "spriter",
      .units_per_second = 1000,
      .steps = spriter_parts::step_rules(),
      .features = rigproof::spriter::inspection::features(),
      .defects = rigproof::spriter::inspection::defects(),
      .cumulative_groups = {"sounds"},
      .key_kinds = {.matrix_maps = {"points"}},
      .how_to_get_reference =
          "get Spriter/dist/spriter.js from https://github.com/SBCGames/Spriter-Player-for-Phaser (commit "
          "43f71bc) and pass --reference spriter=PATH; see docs/spriter.md",
      .drawing = &spriter_parts::drawing_rules(),
      .dialect = {.skin_step = "character_map"}};
};

}  // namespace

const run::Format& spriter() {
  static const SpriterFormat format;
  return format;
}

}  // namespace rigproof::formats
