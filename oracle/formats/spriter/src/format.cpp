#include "formats/spriter.h"
#include "native.h"
#include "run/home.h"
#include "traits.h"

namespace rigproof::formats {
namespace {

/// The name of the first element, past any declaration, comment or document type.
std::string_view root_element(std::string_view xml) {
  for (std::size_t at = xml.find('<'); at != std::string_view::npos; at = xml.find('<', at)) {
    const std::string_view rest = xml.substr(at + 1);
    if (!rest.starts_with('?') && !rest.starts_with('!'))
      return rest.substr(0, rest.find_first_of(" \t\r\n/>"));
    at = xml.find(rest.starts_with("!--") ? "-->" : ">", at);
  }
  return {};
}

class SpriterFormat final : public run::Format {
 public:
  [[nodiscard]] const run::FormatInfo& info() const override { return info_; }

  [[nodiscard]] bool claims(run::Candidate& file) const override {
    if (file.name().ends_with(".scml") || file.name().ends_with(".scon")) return true;
    const std::string_view text = file.text();
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    if (first == std::string_view::npos) return false;
    if (text[first] == '<') return root_element(text) == "spriter_data";
    const auto mentions = [&](std::string_view key) { return text.find(key) != std::string_view::npos; };
    // The editor sorts the keys, so a file that was cut short has lost `scon_version`.
    const bool has_animation =
        mentions("\"entity\"") && (mentions("\"mainline\"") || mentions("\"eventline\""));
    if (!has_animation && !mentions("\"scon_version\"")) return false;
    const std::optional<json::View> root = file.json();
    return !root || root->find("scon_version") || (has_animation && root->find("entity"));
  }

  /// Never `missing`: the project states each image's size, so a pose needs no atlas.
  [[nodiscard]] run::AtlasSearch find_atlases(const std::filesystem::path& asset) const override {
    return {rigproof::spriter::Asset::atlases_beside(asset)};
  }

  [[nodiscard]] std::unique_ptr<run::NativeAsset> load(const run::AssetFiles& files) const override {
    const auto asset = rigproof::spriter::Asset::load(files.asset, files.atlases);
    auto native = spriter_parts::load_native(files);
    native->blind_spots = {{asset.unread().begin(), asset.unread().end()}, asset.lacks_all_regions()};
    return native;
  }

  [[nodiscard]] std::optional<std::string> reference_command(
      const std::optional<std::filesystem::path>& build) const override {
    if (!build) return std::nullopt;
    std::error_code ignored;
    const bool is_checkout = std::filesystem::is_directory(*build, ignored);
    const std::filesystem::path script = is_checkout ? *build / "Spriter/dist/spriter.js" : *build;
    return run::node_command("oracle/formats/spriter/driver/main.js", {script.string()});
  }

 private:
  run::FormatInfo info_{
      .name = "spriter",
      .steps = spriter_parts::step_rules(),
      .features = spriter_parts::features(),
      .defects = spriter_parts::defects(),
      .cumulative_groups = {"sounds"},
      .how_to_get_reference =
          "get Spriter/dist/spriter.js from https://github.com/SBCGames/Spriter-Player-for-Phaser (commit "
          "43f71bc) and pass --reference spriter=PATH; see docs/spriter.md"};
};

}  // namespace

const run::Format& spriter() {
  static const SpriterFormat format;
  return format;
}

}  // namespace rigproof::formats
